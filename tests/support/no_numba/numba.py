"""Stands first on the path of a quick run, which then plays as an install without Numba does."""

raise ImportError("a quick run compiles nothing")
