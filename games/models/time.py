"""What stops the clocks."""

from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _


class Vacation(models.Model):
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="vacations")
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.user}: {self.starts_at:%F} – {self.ends_at:%F}"


class Heartbeat(models.Model):
    """When a part of the site was last known to work."""

    SWEEP = "sweep"
    WEB = "web"
    INBOX = "inbox"
    # Since when the hosts' clocks have agreed again, while an outage for that lasts.
    CLOCKS_AGREE = "clocks"

    name = models.CharField(max_length=10, primary_key=True)
    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class Outage(models.Model):
    """Time in which players could not move, or could not be told to."""

    class Cause(models.TextChoices):
        SWEEP = "sweep", _("the site was not running")
        WEB = "web", _("the web server was failing")
        MAIL = "mail", _("outgoing mail was failing")
        INBOX = "inbox", _("incoming mail was failing")
        CLOCK = "clock", _("a server's clock was wrong")

    SHORTEST = timedelta(seconds=10)

    cause = models.CharField(_("cause"), max_length=10, choices=Cause)
    detail = models.CharField(_("last error"), max_length=300, blank=True, default="")
    starts_at = models.DateTimeField(_("from"))
    ends_at = models.DateTimeField(_("until"), null=True)
    given_back = models.BooleanField(_("given back"), default=False, db_index=True)

    class Meta:
        verbose_name = _("outage")
        verbose_name_plural = _("outages")

    def __str__(self) -> str:
        return self.get_cause_display()
