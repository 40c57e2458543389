from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from games.models.match import Match


class Plan(models.Model):
    """A player's next turn, made while waiting. Nobody else sees it, and it goes with that turn."""

    class Status(models.TextChoices):
        DRAFT = "draft", _("unfinished")
        READY = "ready", _("ready to be played")
        FAILED = "failed", _("not played")

    # What `Match.automatic` holds between the opening of a planned turn and its playing.
    AUTOMATIC = "plan"

    match = models.ForeignKey(Match, models.CASCADE, related_name="plans", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="plans")
    # Lists of actions. Those of one bulk order share a list, and are taken back together.
    orders = models.JSONField(default=list)
    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT)
    # The position in which its player expected the turn to open, if the game can tell.
    expected = models.BinaryField(null=True)
    # Why it was not played, in its player's language.
    failure = models.TextField(blank=True)
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "user"], name="one_plan")]

    def __str__(self) -> str:
        return f"{self.match}: {self.user}"

    @property
    def actions(self) -> list[str]:
        return [action for order in self.orders for action in order]
