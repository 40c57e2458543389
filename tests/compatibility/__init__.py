"""What release 0.1.0 offered, and the tests that it is all still there."""
