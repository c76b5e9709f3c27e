"""Notifications by Web Push. Only `sender` needs the extra `push`."""
