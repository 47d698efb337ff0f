"""The folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock


def default_data_dir(base_dir: Path) -> Path:
    """Return `data/` in a checkout, and the user's data folder for an installed copy."""
    if (base_dir / "manage.py").exists():
        return base_dir / "data"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "basednd"


def made_data_dir(path: Path) -> Path:
    """Return the folder, made if need be, and readable by its owner alone if new."""
    folder = path.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}). "
            "Set BASEDND_DATA_DIR to a folder that this user can write to."
        ) from error
    return folder


def stored_secret_key(data_dir: Path) -> str:
    """Return the folder's key, which the first process to ask makes for all of them."""
    path = data_dir / "secret_key"
    with FileLock(data_dir / "secret_key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
