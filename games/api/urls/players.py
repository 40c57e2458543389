from django.urls import path

from games.api.views import announcements, players

urlpatterns = [
    path("announcements/", announcements.SiteAnnouncements.as_view()),
    path("players/", players.Players.as_view()),
    path("players/<str:username>/", players.Player.as_view()),
    path("players/<str:username>/matches/", players.PlayerMatches.as_view()),
    path("leaderboards/<str:game>/", players.Leaderboard.as_view()),
]
