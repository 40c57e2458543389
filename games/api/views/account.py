"""The account that the token belongs to."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request

from accounts.models import User
from accounts.services import set_preferences
from config.caching import rates
from games import errors
from games.api import failures, wire
from games.api.endpoint import Endpoint
from games.api.fields import Choice, Input, Moment, Shape, Text, Whole
from games.selectors import export, matches, people
from games.services.clocks import vacations
from games.services.players import account_deletion

PASSWORD_ATTEMPTS = {"limit": 5, "seconds": 300}
EXPORTS = {"limit": 10, "seconds": 3600}


class Account(Shape):
    username = serializers.CharField()
    email = serializers.CharField()
    email_confirmed = serializers.BooleanField()
    language = serializers.CharField()
    time_zone = serializers.CharField()
    turns_waiting = serializers.IntegerField()
    away_until = Moment(allow_null=True)
    vacation_days_left = serializers.IntegerField()


class Preferences(Input):
    language = Choice([code for code, _name in settings.LANGUAGES], required=False)
    time_zone = Text(required=False, help_text="A name such as `Europe/Berlin`.")


class Password(Input):
    password = Text()


class Days(Input):
    days = Whole(min_value=1, max_value=people.YEARLY_ALLOWANCE.days)


def _account(user: User) -> HttpResponse:
    account = {
        "username": user.username,
        "email": user.email,
        "email_confirmed": EmailAddress.objects.filter(user=user, verified=True).exists(),
        "language": user.language,
        "time_zone": user.time_zone,
        "turns_waiting": matches.seats_to_move(user).count(),
        "away_until": people.away_until(user),
        "vacation_days_left": people.vacation_days_left(user),
    }
    return wire.answer(Account(account).data)


class Me(Endpoint):
    @extend_schema(responses=Account)
    def get(self, request: Request) -> HttpResponse:
        """Read your account"""
        return _account(self.user)

    @extend_schema(request=Preferences, responses=Account)
    def patch(self, request: Request) -> HttpResponse:
        """Change your preferences"""
        try:
            set_preferences(user=self.user, **self.given(Preferences))
        except ValidationError as error:
            raise errors.Invalid(error.messages[0]) from error
        return _account(self.user)

    @extend_schema(request=Password, responses={204: None})
    def delete(self, request: Request) -> HttpResponse:
        """Delete your account

        Running seats are forfeited. Your name, address, tokens, notes and chat go for good.
        """
        password = self.given(Password)["password"]
        if wait := rates.hit(f"api-password:{self.user.pk}", **PASSWORD_ATTEMPTS):
            raise failures.OverRate(wait)
        if not self.user.check_password(password):
            raise errors.Invalid(_("That is not your password."))
        account_deletion.delete_account(user=self.user)
        return wire.nothing()


class Vacation(Endpoint):
    @extend_schema(request=Days, responses=Account)
    def post(self, request: Request) -> HttpResponse:
        """Go on vacation

        All of your clocks stop, for days from a yearly allowance.
        """
        vacations.begin(user=self.user, **self.given(Days))
        return _account(self.user)

    @extend_schema(request=None, responses={200: Account})
    def delete(self, request: Request) -> HttpResponse:
        """Come back early"""
        vacations.end(user=self.user)
        return _account(self.user)


class Export(Endpoint):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request) -> StreamingHttpResponse:
        """Download all of your data"""
        if wait := rates.hit(f"api-export:{self.user.pk}", **EXPORTS):
            raise failures.OverRate(wait)
        return StreamingHttpResponse(export.as_json(self.user), content_type="application/json")
