"""Trains the network of the `strong` and `expert` bots by self-play. See docs/bots.md."""
