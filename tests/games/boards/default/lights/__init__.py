"""A game that is an engine and nothing else."""
