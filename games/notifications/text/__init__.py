"""What a notice says, as plain text for any channel."""
