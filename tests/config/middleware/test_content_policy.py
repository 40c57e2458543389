import pytest


@pytest.mark.parametrize("path", ["/accounts/login/", "/admin/login/", "/no-such-page/"])
def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(db, client, path):
    policy = client.get(path).headers["Content-Security-Policy"]

    assert "default-src 'self';" in policy
    assert "unsafe" not in policy
