"""The game in a terminal: two front ends, `full` and `plain`, over a `Session` that is local or remote."""
