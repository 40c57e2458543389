"""What lets a browser install the site and receive pushes."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ICON_SIZES = (192, 512)


@require_safe
@cache_control(max_age=86400)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"notices/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in ICON_SIZES
    ]
    described = {
        "id": "/",
        "name": "Turnpost",
        "short_name": "Turnpost",
        "description": _("Board games by correspondence"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#f1e6d0",
        "theme_color": "#1f4a3c",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a service worker controls only the pages below its own URL."""
    return render(request, "notices/service-worker.js", content_type="text/javascript")
