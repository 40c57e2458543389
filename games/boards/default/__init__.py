"""The parts of `BaseBoard`, which shows any game from its engine alone."""
