"""The client's address and scheme. Headers about them count only from a trusted proxy."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse

Handler = Callable[[HttpRequest], HttpResponse]


def trust_proxies(get_response: Handler) -> Handler:
    proxies = settings.TURNPOST_TRUSTED_PROXIES
    site_scheme = settings.SITE_URL.partition(":")[0]

    def is_proxy(text: str) -> bool:
        address = _parse(text) if proxies else None
        return address is not None and any(address in network for network in proxies)

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        # Taken out, so that nothing further in can believe them.
        hops = meta.pop("HTTP_X_FORWARDED_FOR", "").split(",")
        scheme = meta.pop("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip()
        if scheme in ("http", "https") and is_proxy(meta["REMOTE_ADDR"]):
            meta["wsgi.url_scheme"] = scheme
        elif site_scheme == "https":
            # `serve` speaks no TLS, so only a proxy can have brought this. Redirecting would loop.
            meta["wsgi.url_scheme"] = "https"
        # From the right: each proxy appends whom it heard, and a client can make up the rest.
        while hops and is_proxy(meta["REMOTE_ADDR"]) and (heard := _parse(hops.pop())):
            meta["REMOTE_ADDR"] = str(heard)
        return get_response(request)

    return middleware


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
