"""Fills Numba's cache with the compiled search."""

import os

from skipbo._bots.compiled.loader import compiled_search

if hasattr(os, "nice"):
    os.nice(5)
compiled_search()
