"""Who is who, and what their rounds add up to. Pure functions: the SQL behind them is in the store."""
