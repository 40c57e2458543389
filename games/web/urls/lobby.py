from django.urls import path

from games.web.lobby import refusing

urlpatterns = [
    path("invitations/refuse/<str:token>/", refusing.refuse_invitations, name="refuse_invitations"),
]
