"""Polls that wait for a change, and the wake-ups that end their wait."""
