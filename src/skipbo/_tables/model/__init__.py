"""A table as a value, the entries of its log, and the state that a client is sent."""
