"""HTTP and WebSocket routes over the tables, and their limits."""
