"""Rules of thumb: the three simple levels, and the cost of a discard."""
