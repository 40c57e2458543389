"""Invitations by mail, so that an admin can see who sent one that is complained of."""

from django.contrib import admin

from games.admin.base import ReadOnlyAdmin
from games.models import MailInvitation


@admin.register(MailInvitation)
class MailInvitationAdmin(ReadOnlyAdmin[MailInvitation]):
    # Never `key`, which opens a private match.
    list_display = fields = ("address", "sender", "mailed", "created_at")
    list_select_related = ("sender",)
    search_fields = ("address", "sender__username")
