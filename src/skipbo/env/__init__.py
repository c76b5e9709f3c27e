"""Environments for training agents: `from skipbo.env import skipbo_v0`. See docs/build/environments.md."""
