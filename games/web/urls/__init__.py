"""The addresses of the pages, one module a topic."""

from games.web.urls import clubs, community, lobby, match, notices, site, tournaments

urlpatterns = [
    *community.urlpatterns,
    *site.urlpatterns,
    *match.urlpatterns,
    *lobby.urlpatterns,
    *notices.urlpatterns,
    *clubs.urlpatterns,
    *tournaments.urlpatterns,
]
