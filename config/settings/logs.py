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
        # A refused request is everyday business, though Django calls it a warning.
        "django.request": {"level": "ERROR" if _level == "WARNING" else _level},
        # It advises ALLOWED_HOSTS. `bad_request` names the setting that an operator has.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # Its statements would show every value that is stored.
        "django.db.backends": {"level": "WARNING"},
    },
}
