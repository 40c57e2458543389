"""Deadlines, reminders, vacations and outages."""
