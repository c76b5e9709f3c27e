"""Rules of thumb: the two simple levels, and the cost of a discard."""
