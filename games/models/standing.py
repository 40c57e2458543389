from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.match import Match


class RatingQuerySet(models.QuerySet["Rating"]):
    def ranked(self, game: str) -> "RatingQuerySet":
        """The ratings that a leaderboard may show, the best first."""
        sure = self.filter(game=game, provisional=False, matches__gt=0, user__is_active=True)
        return sure.order_by("-points", "id")


class Rating(models.Model):
    """A user's skill at one game, as openskill's mean and spread."""

    OPPONENTS_NEEDED = 3

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="ratings", db_index=False
    )
    game = models.CharField(max_length=40)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    matches = models.PositiveIntegerField(default=0)
    # Set while it rests on too few different opponents to be ranked.
    provisional = models.BooleanField(default=False)

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "game"], name="one_rating")]
        indexes = [
            models.Index(
                fields=["game", "-points"], condition=models.Q(provisional=False), name="ranked"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.points}"


class RatingChange(models.Model):
    """What one match did to one rating, kept so that it counts once and can be taken back."""

    rating = models.ForeignKey(Rating, models.CASCADE, related_name="changes", db_index=False)
    match = models.ForeignKey(Match, models.CASCADE, related_name="rating_changes", db_index=False)
    mu = models.FloatField()
    sigma = models.FloatField()
    points = models.IntegerField()
    points_after = models.IntegerField()
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "rating"], name="rated_once")]
        indexes = [models.Index(fields=["rating", "-id"], name="rating_history")]

    def __str__(self) -> str:
        return f"{self.points:+}"
