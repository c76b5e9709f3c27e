"""Environments for training agents: `from skipbo.env import skipbo_v0`. See docs/environments.md."""
