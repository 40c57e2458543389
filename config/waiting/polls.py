"""What a view uses to let a poll wait.

The view never waits itself. It answers 304 and says which topics could change that answer. The
gateway then holds the answer back, and runs the view again whenever one of them is woken.
"""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import blake2b

from django.http import HttpRequest, HttpResponseNotModified

from config.middleware.proxy import network_of

MAX_SECONDS = 50
RETRY_AFTER_SECONDS = 3
# Keys in the WSGI environment. No header can have such a name.
WAIT = "turnpost.wait"
RECHECK = "turnpost.recheck"


@dataclass(frozen=True, slots=True)
class Wait:
    seconds: int
    topics: Collection[str]
    address: str
    account: int | None = None


def etag_of(content: object) -> str:
    return f'"{blake2b(repr(content).encode(), digest_size=12).hexdigest()}"'


def holds(request: HttpRequest, etag: str) -> bool:
    """Whether the client has this ETag, which a proxy that compresses may have made weak."""
    return etag in request.META.get("HTTP_IF_NONE_MATCH", "")


def is_recheck(request: HttpRequest) -> bool:
    """Whether the gateway is running the view again for a request that waits."""
    return RECHECK in request.META


def not_modified(
    request: HttpRequest,
    etag: str,
    *,
    wait: int,
    topics: Collection[str],
    account: int | None = None,
) -> HttpResponseNotModified:
    """A 304 that the gateway holds back for up to `wait` seconds, unless the answer changes."""
    response = HttpResponseNotModified(headers={"ETag": etag})
    if wait:
        request.META[WAIT] = Wait(min(wait, MAX_SECONDS), topics, network_of(request), account)
        # The gateway removes this from an answer that has waited. Under another server it stays.
        response["Retry-After"] = RETRY_AFTER_SECONDS
    return response
