"""The addresses of the pages, one module a topic."""

from games.web.urls import lobby, match, notices, site

urlpatterns = [*site.urlpatterns, *match.urlpatterns, *lobby.urlpatterns, *notices.urlpatterns]
