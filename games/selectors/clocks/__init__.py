"""What a clock shows, for the services that set it and the notices that name it."""
