"""Logs that hold no message, token, mail address or share link."""

import logging
import re
import traceback
from smtplib import SMTPException
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError

_HIDDEN = "[hidden]"
_SECRETS = re.compile(
    r"""
      (?<=/s/) [^\s/]+             # a share link, even one cut short
    | (?<=/key/) [^\s/]+           # a password reset link
    | (?<=/) [^\s/]*[\w-]{20}\S*   # either of them at a mistyped path
    | (?<=\?) \S+                  # a query, such as a search of someone's history
    | bdnd_[\w-]+                  # an API token
    """,
    re.VERBOSE | re.IGNORECASE,
)
# These describe the server's state. Any other exception may quote what a user sent.
_SAFE_TO_QUOTE = (ImportError, ImproperlyConfigured, InterfaceError, OperationalError, OSError)


class RedactingFormatter(logging.Formatter):
    """Hides secrets in paths, and gives exceptions by type and place unless `verbose`."""

    def __init__(self, *, verbose: bool = False) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")
        self.verbose = verbose

    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        record.message = _SECRETS.sub(_HIDDEN, record.message)
        return super().formatMessage(record)

    def formatException(self, ei: Any) -> str:  # noqa: N802
        if self.verbose:
            return super().formatException(ei)
        chain: list[BaseException] = []
        error = ei[1]
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\nwhich led to:\n".join(map(_describe, reversed(chain)))


def _describe(error: BaseException) -> str:
    frames = "".join(traceback.format_tb(error.__traceback__))
    # A mail server's answer is an OSError too, and may name the recipient.
    is_safe = isinstance(error, _SAFE_TO_QUOTE) and not isinstance(error, SMTPException)
    words = error if is_safe else _HIDDEN
    return f"Traceback (most recent call last):\n{frames}{type(error).__qualname__}: {words}"
