"""The search of one turn, for `strong`, `expert` and the coach."""
