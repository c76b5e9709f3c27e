"""Where tables are kept: SQLite or PostgreSQL. Each query is a plain function of a connection."""
