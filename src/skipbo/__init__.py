"""The card game Skip-Bo."""

__version__ = "1.0.0"
