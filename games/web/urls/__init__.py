"""The addresses of the pages, one module a topic."""

from games.web.urls import clubs, community, lessons, lobby, match, notices, site, tournaments

urlpatterns = [
    *community.urlpatterns,
    *site.urlpatterns,
    *lessons.urlpatterns,
    *match.urlpatterns,
    *lobby.urlpatterns,
    *notices.urlpatterns,
    *clubs.urlpatterns,
    *tournaments.urlpatterns,
]
