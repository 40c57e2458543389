"""Changing a match that is being played. Every change goes through `gate`."""
