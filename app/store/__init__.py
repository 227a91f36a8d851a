"""What outlives a worker: sessions and uploaded datasets, in SQLite or PostgreSQL."""
