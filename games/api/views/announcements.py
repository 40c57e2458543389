"""What the admins announce."""

from django.db.models import QuerySet
from rest_framework.permissions import IsAuthenticatedOrReadOnly

from games.api.serializers.announcements import SiteAnnouncementSerializer
from games.api.views.base import ListEndpoint
from games.models import Announcement
from games.selectors import announcements


class SiteAnnouncements(ListEndpoint):
    """List the admins' present announcements"""

    permission_classes = [IsAuthenticatedOrReadOnly]
    serializer_class = SiteAnnouncementSerializer

    def get_queryset(self) -> QuerySet[Announcement]:
        return announcements.current()
