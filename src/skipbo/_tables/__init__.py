"""Seats, matches, timers, bot turns, and their store. Knows no transport."""
