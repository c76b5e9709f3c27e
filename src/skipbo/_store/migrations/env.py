"""Alembic's entry point. `Store` supplies the connection, already locked and inside a transaction."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
