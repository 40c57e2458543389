import pytest
from django.contrib.auth.models import Permission
from django.test import Client

from tests.cast import make_user


@pytest.fixture
def clerk(db):
    """`clerk("view_match")` is the browser of a member of staff with just those permissions."""

    def log_in(*permissions):
        user = make_user("clerk", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=permissions))
        client = Client()
        client.force_login(user)
        return client

    return log_in
