"""Building a notice's mail, and the tokens and IDs by which replies and bounces find it."""
