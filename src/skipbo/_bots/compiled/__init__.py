"""Running the bots under Numba, which is optional."""
