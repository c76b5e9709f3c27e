"""Pure functions from a table and an actor to the entry to append, if any."""
