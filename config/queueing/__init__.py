"""Handing tasks to Celery's broker, and the broker on disk."""
