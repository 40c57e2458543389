"""The pages before a match starts: creating it, and its waiting room."""
