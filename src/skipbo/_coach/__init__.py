"""Hints, reviews and puzzles, built on the bots' evaluation."""
