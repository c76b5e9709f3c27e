"""The game in English sentences, and drawn for notebooks."""
