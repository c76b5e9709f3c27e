"""Trains the network of the bots that search, by self-play. See docs/develop/bots.md."""
