from django.urls import include, path

from games.api.views import (
    agreements,
    chat,
    copies,
    finding,
    history,
    matches,
    plans,
    play,
    seats,
)

# Routes are tried in order, so the busiest come first.
of_a_match = [
    path("actions/", play.Actions.as_view()),
    path("", matches.OneMatch.as_view()),
    path("undo/", play.Undo.as_view()),
    path("resign/", play.Resign.as_view()),
    path("hint/", play.Hint.as_view()),
    path("plan/", plans.NextTurn.as_view()),
    path("take-back/", play.TakeBack.as_view()),
    path("autoplay/", play.Autoplay.as_view()),
    path("join/", seats.Join.as_view()),
    path("leave/", seats.Leave.as_view()),
    path("cancel/", seats.Cancel.as_view()),
    path("invite/", seats.Invite.as_view()),
    path("keep-seats/", seats.KeepSeats.as_view()),
    path("decline/", seats.Decline.as_view()),
    path("bots/", seats.Bots.as_view()),
    path("agree/", agreements.Agree.as_view()),
    path("disagree/", agreements.Disagree.as_view()),
    path("resume/", agreements.Resume.as_view()),
    path("give-time/", agreements.GiveTime.as_view()),
    path("nudge/", finding.Nudge.as_view()),
    path("record/", history.Record.as_view()),
    path("log/", history.Log.as_view()),
    path("positions/<int:number>/", history.Position.as_view()),
    path("events/", history.Events.as_view()),
    path("review/", history.Review.as_view()),
    path("rematch/", copies.Rematch.as_view()),
    path("play-on/", copies.PlayOn.as_view()),
    path("messages/", chat.Chat.as_view()),
    path("messages/<int:message>/read/", chat.MarkRead.as_view()),
    path("messages/<int:message>/report/", chat.Report.as_view()),
    path("note/", chat.Note.as_view()),
    path("mute/", chat.Mute.as_view()),
]

urlpatterns = [
    path("matches/<str:slug>/", include(of_a_match)),
    path("matches/", matches.Matches.as_view()),
    path("quick-match/", finding.QuickMatch.as_view()),
    path("imports/", copies.Import.as_view()),
]
