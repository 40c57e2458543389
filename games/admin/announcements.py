"""Announcements to everyone on the site."""

from typing import Any

from django import forms
from django.contrib import admin
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import text
from games.models import Announcement
from games.models.announcement import in_a_week


class AnnouncementForm(forms.ModelForm[Announcement]):
    # One field, since the admin's own pair for a date and a time has no labels.
    ends_at = forms.DateTimeField(
        label=_("Shown until"),
        initial=in_a_week,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
    )

    class Meta:
        model = Announcement
        fields = ("text", "language", "ends_at")
        widgets = {"text": forms.Textarea({"rows": 4})}

    def clean_text(self) -> str:
        line = text.line(self.cleaned_data["text"], limit=Announcement.MAX_LENGTH)
        if not line:
            raise forms.ValidationError(self.fields["text"].error_messages["required"])
        return line

    def clean_ends_at(self) -> Any:
        ends_at = self.cleaned_data["ends_at"]
        if self.instance.pk is None and ends_at <= timezone.now():
            raise forms.ValidationError(_("That time has passed, so nobody would see it."))
        return ends_at


@admin.register(Announcement)
class AnnouncementAdmin(admin.ModelAdmin[Announcement]):
    form = AnnouncementForm
    list_display = ("text", "language", "ends_at")
    ordering = ("-id",)
