"""The client's address and scheme. Headers about them count only from a trusted proxy."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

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
        # Remove the headers, so that no later code can trust a forged one.
        hops = meta.pop("HTTP_X_FORWARDED_FOR", "").split(",")
        scheme = meta.pop("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip()
        if scheme in ("http", "https") and is_proxy(meta["REMOTE_ADDR"]):
            meta["wsgi.url_scheme"] = scheme
        elif site_scheme == "https":
            # `serve` has no TLS, so this request came through a proxy. A redirect to HTTPS would
            # loop.
            meta["wsgi.url_scheme"] = "https"
        # Read from the right: each proxy appends its peer's address, and a client can forge the
        # rest.
        while hops and is_proxy(meta["REMOTE_ADDR"]) and (peer := _parse(hops.pop())):
            meta["REMOTE_ADDR"] = str(peer)
        return get_response(request)

    return middleware


def network_of(request: HttpRequest) -> str:
    """The client's address, for a limit. An IPv6 connection comes with a whole /64 of them."""
    address: str = request.META["REMOTE_ADDR"]
    is_v6 = ":" in address and "." not in address
    return str(ip_network(f"{address}/64", strict=False)) if is_v6 else address


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
