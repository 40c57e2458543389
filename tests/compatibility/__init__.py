"""What each release offered, and the tests that it is all still there."""
