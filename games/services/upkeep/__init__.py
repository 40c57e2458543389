"""Periodic work: the sweep, pruning, and verifying what is stored."""
