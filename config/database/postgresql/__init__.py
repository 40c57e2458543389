"""Django's PostgreSQL backend, with deadlines, and fit to work behind a pooler."""
