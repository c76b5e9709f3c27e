"""The coach and the history, over the tables of one store."""
