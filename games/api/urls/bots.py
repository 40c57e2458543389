from django.urls import path

from games.api.views import bots

urlpatterns = [path("bots/", bots.Opponents.as_view())]
