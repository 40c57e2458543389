"""Log lines that give away no token, password or secret, whichever library wrote them."""

import copy
import logging
import re

from django.core.exceptions import SuspiciousOperation

from config.serving.error_views import is_outage

HIDDEN = "[hidden]"
URL_CREDENTIALS = re.compile(r"(?<=://)[^\s/]+(?=@)")
QUERY = re.compile(r"(?<=\?)[\w.%-]+=[^\s'\"]+")
ADDRESS_TAG = re.compile(r"(?<=\+)[\w.=-]+(?=@)")
# Every token and secret of the site is a random run of at least this length.
LONG_RUN = re.compile(r"[\w:-]{20,}", re.ASCII)
ERROR_NAME = re.compile(r"[A-Z][A-Za-z]+(Error|Exception|Exist|Refused|Disconnected|Warning):?")
SEPARATORS = re.compile(r"[_:-]|(?<=[a-z]{3})(?=[A-Z])")
WORD = re.compile(r"[A-Z]?[a-z]{0,14}|[A-Z]{1,14}|\d{1,6}")
# Modules are matched by name, so that a short command need not import Celery to set up logging.
BROKER_ERRORS = ("celery.beat", "kombu.exceptions", "redis.exceptions")
CODE_LINE = ("  File ", "    ")


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        record.msg, record.args, record.exc_text = redact(record.getMessage()), None, None
        error = record.exc_info[1] if record.exc_info else None
        if _comes_from_outside(error):
            # An outage or a bad request is not a bug and tends to repeat, so log it without a
            # traceback.
            cause = redact(str(error).partition("\n")[0])
            record.msg = record.msg.partition("\n")[0]
            record.msg += "" if cause in record.msg else f" ({cause})"
            record.exc_info = None
        elif record.exc_info:
            lines = self.formatException(record.exc_info).splitlines()
            record.exc_text = "\n".join(
                line if line.startswith(CODE_LINE) else redact(line) for line in lines
            )
        return super().format(record)


def _comes_from_outside(error: BaseException | None) -> bool:
    from_broker = type(error).__module__ in BROKER_ERRORS
    return from_broker or is_outage(error) or isinstance(error, SuspiciousOperation)


def redact(text: str) -> str:
    for pattern in (URL_CREDENTIALS, QUERY, ADDRESS_TAG):
        text = pattern.sub(HIDDEN, text)
    return LONG_RUN.sub(lambda run: run[0] if _reads_as_words(run[0]) else HIDDEN, text)


def _reads_as_words(run: str) -> bool:
    """True of `way-of-the-dragon` and `ImproperlyConfigured`, but not of random letters."""
    words = SEPARATORS.split(run)
    return bool(ERROR_NAME.fullmatch(run)) or all(WORD.fullmatch(word) for word in words)
