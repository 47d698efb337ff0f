"""Static files: compressed, and named by their content so that browsers keep them for good."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.management import call_command
from filelock import FileLock
from whitenoise.storage import CompressedManifestStaticFilesStorage

_UNUSED = ["*.map", "redoc.*"]


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Uses the collected files while they are current, and their sources otherwise."""

    # Django's own patterns also follow source maps, which we leave out.
    patterns = (("*.css", (r"""(?P<matched>url\(['"]?\s*(?P<url>.*?)["']?\))""",)),)

    def load_manifest(self) -> tuple[dict[str, str], str]:
        paths, digest = super().load_manifest() if _collection_is_current() else ({}, "")
        return paths, digest

    def stored_name(self, name: str) -> str:
        return str(self.hashed_files.get(name, name))


def collect_static_files() -> None:
    """Collect and compress, unless nothing has changed since the last time."""
    with FileLock(settings.DATA_DIR / "static.lock"):
        if not _collection_is_current():
            call_command(
                "collectstatic", interactive=False, clear=True, ignore=_UNUSED, verbosity=0
            )
            _stamp_file().write_text(_stamp_of_sources())


def _stamp_file() -> Path:
    return Path(settings.STATIC_ROOT) / ".stamp"


def _collection_is_current() -> bool:
    return _stamp_file().exists() and _stamp_file().read_text() == _stamp_of_sources()


def _stamp_of_sources() -> str:
    sources = sorted(
        (name, storage.size(name), storage.get_modified_time(name).timestamp())
        for finder in finders.get_finders()
        for name, storage in finder.list(_UNUSED)
    )
    return hashlib.sha256(repr(sources).encode()).hexdigest()
