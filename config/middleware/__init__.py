"""Middleware that knows no game."""
