"""The views for a match's chat and a player's private notes."""

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.models import Match
from games.services.players import chat
from games.web.match.decorators import match_form_view
from games.web.match.match_page import requested_match
from games.web.match.responses import done, from_script
from games.web.requests import UserRequest, required_number


@match_form_view
def say(request: UserRequest, match: Match) -> HttpResponse:
    message = chat.say(match=match, user=request.user, words=request.POST.get("message", ""))
    chat.mark_read(match=match, user=request.user, up_to=message.pk)
    return done(request, requested_match(request, match.slug), anchor="#chat")


@match_form_view
def read(request: UserRequest, match: Match) -> HttpResponse:
    chat.mark_read(match=match, user=request.user, up_to=required_number(request.POST.get("up_to")))
    if from_script(request):
        return HttpResponse(status=204)
    return redirect(match.get_absolute_url() + "#chat")


@match_form_view
def report(request: UserRequest, match: Match) -> HttpResponse:
    chat.report(
        match=match,
        user=request.user,
        message_id=required_number(request.POST.get("about")),
        reason=request.POST.get("reason", ""),
    )
    return _confirmed(request, match, _("The message is reported. An admin will look at it."))


@match_form_view
def note(request: UserRequest, match: Match) -> HttpResponse:
    chat.save_note(match=match, user=request.user, words=request.POST.get("note", ""))
    return _confirmed(request, match, _("Your notes are saved."))


def _confirmed(request: UserRequest, match: Match, sentence: str) -> HttpResponse:
    if from_script(request):
        return JsonResponse({"success": sentence})
    messages.success(request, sentence)
    return redirect(match)
