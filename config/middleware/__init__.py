"""Middleware that does not depend on the games app."""
