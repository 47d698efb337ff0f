"""/healthz, and the check that the site can still save."""

import logging
import shutil
import uuid
from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache, caches
from django.core.exceptions import ImproperlyConfigured
from django.http import JsonResponse

from basednd_site.accounts.models import User
from translations.core.catalogue import ENGLISH
from translations.current import current_catalogue

logger = logging.getLogger(__name__)

_LEAST_FREE_BYTES = 2**20


def health_report() -> JsonResponse:
    results = {name: _outcome(name, check) for name, check in _CHECKS.items()}
    healthy = all(result == "ok" for result in results.values())
    return JsonResponse(
        {"status": "ok" if healthy else "failing", **results},
        status=200 if healthy else 503,
        headers={"Cache-Control": "no-store"},
    )


def can_save() -> bool:
    # SQLite can reuse its log for a small write when the disk has no room for a larger one.
    if shutil.disk_usage(settings.DATA_DIR).free < _LEAST_FREE_BYTES:
        return False
    # The default cache is a table of the database.
    key = f"probe:{uuid.uuid4()}"
    return cache.add(key, True) and cache.delete(key)


def _outcome(name: str, check: Callable[[], object]) -> str:
    try:
        check()
    except Exception:
        # Whatever went wrong belongs in the log, since anyone may read the answer.
        logger.exception("The health check of the %s failed", name)
        return "failing"
    return "ok"


def _check_catalogue() -> None:
    if missing := current_catalogue().missing_levels(ENGLISH):
        raise ImproperlyConfigured(f"The catalogue has no spells of these levels: {missing}")


def _check_storage() -> None:
    if not can_save():
        raise OSError("The disk is full, or the database refuses to write.")


_CHECKS: dict[str, Callable[[], object]] = {
    "database": lambda: User.objects.exists(),
    "catalogue": _check_catalogue,
    "cache": lambda: caches["request_counts"].get("health"),
    "storage": _check_storage,
}
