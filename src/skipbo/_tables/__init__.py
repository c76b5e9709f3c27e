"""Seats, matches and chat as unchanging values, and the commands that lead from one to the next."""
