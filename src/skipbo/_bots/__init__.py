"""Computer players. Each decides from a view alone."""
