from django.urls import include, path

from games.api.views import tournaments

of_a_tournament = [
    path("", tournaments.OneTournament.as_view()),
    path("matches/", tournaments.TournamentMatches.as_view()),
    path("pairings/", tournaments.TournamentPairings.as_view()),
    path("events/", tournaments.TournamentEvents.as_view()),
    path("join/", tournaments.JoinTournament.as_view()),
    path("withdraw/", tournaments.WithdrawFromTournament.as_view()),
    path("start/", tournaments.StartTournament.as_view()),
    path("cancel/", tournaments.CancelTournament.as_view()),
    path("extend/", tournaments.ExtendTournament.as_view()),
    path("remove/", tournaments.RemoveEntrant.as_view()),
    path("pairings/<int:pairing_id>/result/", tournaments.SetResult.as_view()),
]

urlpatterns = [
    path("tournaments/", tournaments.Tournaments.as_view()),
    path("tournaments/<str:slug>/", include(of_a_tournament)),
]
