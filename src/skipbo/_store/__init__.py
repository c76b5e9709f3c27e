"""SQL for SQLite and PostgreSQL. Each named operation is a plain function of a transaction."""
