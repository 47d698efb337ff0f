"""The folder that holds the database and the secret key.

The command looks here before it decides to start Django, so Django is not imported.
"""

import os
import secrets
import sys
from pathlib import Path

DATABASE_FILE = "basednd.sqlite3"
KEY_FILE = "secret_key"


def load_env_file() -> None:
    """Add the working folder's `.env` to the environment, whose own values win."""
    if Path(".env").is_file():
        from dotenv import load_dotenv

        try:
            load_dotenv(".env", interpolate=False, encoding="utf-8-sig")
        except ValueError:
            sys.exit("Bad configuration: .env is not UTF-8 text. Save it as UTF-8.")


def data_dir() -> Path:
    """Return the chosen folder, or `data/` in a checkout, or the user's data folder."""
    if chosen := os.environ.get("BASEDND_DATA_DIR", "").strip():
        return Path(chosen).expanduser().resolve()
    checkout = Path(__file__).resolve().parents[1]
    if (checkout / "manage.py").exists():
        return checkout / "data"
    # The usual place on Linux, which older sites on macOS also have.
    unix = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "basednd"
    if unix.exists():
        return unix
    from platformdirs import user_data_path

    return user_data_path("basednd", appauthor=False)


def has_database() -> bool:
    """Whether a database is named or is in the data folder. It may not hold a site."""
    return bool(os.environ.get("DATABASE_URL", "").strip()) or (data_dir() / DATABASE_FILE).exists()


def make_data_dir() -> Path:
    """Return the folder, made if need be, and readable by its owner alone if new."""
    folder = data_dir()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise OSError(
            f"The data folder {folder} cannot be made ({error.strerror}). "
            "Set BASEDND_DATA_DIR to a folder that this user can write to."
        ) from error
    return folder


def stored_secret_key() -> str:
    """Return the folder's key, which the first process to ask makes for all of them."""
    from filelock import FileLock

    path = make_data_dir() / KEY_FILE
    with FileLock(f"{path}.lock"):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(secrets.token_urlsafe(50))
        return path.read_text().strip()
