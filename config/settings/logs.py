"""Logs go to standard error, where a terminal, systemd or a container collects them."""

from . import environment

_level = environment.choice("TURNPOST_LOG_LEVEL", "warning", "debug", "info", "error").upper()

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "config.serving.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": _level},
    "loggers": {
        "django": {"handlers": [], "level": _level},
        # Django logs every 4xx response as a warning, but those are routine.
        "django.request": {"level": "ERROR" if _level == "WARNING" else _level},
        # Django's message advises ALLOWED_HOSTS. `bad_request` logs one that names SITE_URL
        # instead.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # At debug level this would log every SQL statement with its values.
        "django.db.backends": {"level": "WARNING"},
    },
}
