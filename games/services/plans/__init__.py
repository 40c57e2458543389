"""Planned turns: trying them out, editing them, and deciding whether they are played."""
