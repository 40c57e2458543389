"""What clubs announce, so that tournaments need no place inside them."""

from django.dispatch import Signal

member_left = Signal()
"""Sent with `club` and `user` when a member leaves or is removed, in the same transaction."""
