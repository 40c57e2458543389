from django.urls import path

from games.web.lessons import views
from games.web.lessons.lesson_page import SLUG_PREFIX

urlpatterns = [
    path("learn/<slug:game>/", views.lesson, name="lesson"),
    path("learn/<slug:game>/ask/", views.ask, name="lesson_ask"),
    path("learn/<slug:game>/restart/", views.restart, name="lesson_restart"),
    # Any board's forms post to `match_act` and `match_undo`, so these come before a match's routes.
    path(f"matches/{SLUG_PREFIX}<slug:game>/act/", views.act, name="lesson_act"),
    path(f"matches/{SLUG_PREFIX}<slug:game>/undo/", views.undo, name="lesson_undo"),
]
