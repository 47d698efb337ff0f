"""The `basednd` command. It starts Django only for commands that need the site."""

import io
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from basednd_site import datadir

_USAGE = """\
usage: basednd COMMAND [options]

Tools
  encode          write a message as a scroll of spell names
  decode          read a scroll
  mantra          encode or decode a Faxanadu password
  dungeon         roll an AD&D dungeon

Catalogue
  import_spells   add spells and translations from spells.db or a sheet
  export_spells   write the catalogue as .db, .csv or .xlsx

Hosting
  serve           prepare everything, then run the site
  prepare         only prepare, for use with another WSGI server
  createsuperuser make an admin
  changepassword  set a user's password
  create_token    print a new API token for a user
  backup          write everything stored to one file
  restore         bring a backup back
  clear_expired   delete expired sign-ins and visitors' old scrolls

`basednd COMMAND --help` gives a command's options.
Django's commands work too; `basednd help` lists them."""

# These need the database's tables, and must work with no earlier step.
_DATABASE_COMMANDS = {
    "changepassword",
    "clear_expired",
    "create_token",
    "createsuperuser",
    "export_spells",
    "import_spells",
    "runserver",
}
# The modules of the commands that need no site.
_TOOLS = {
    "encode": "codec.cli",
    "decode": "codec.cli",
    "mantra": "faxanadu.cli",
    "dungeon": "dungeons.cli",
}
_HELP = {"-h", "--help"}


def main() -> None:
    arguments = sys.argv[1:]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe an old code page, which has few of the spells' letters.
            encoding = "utf-8" if sys.platform == "win32" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        if not arguments or arguments[0] in _HELP:
            print(_USAGE)
        elif arguments[0] == "--version":
            from importlib.metadata import version

            print("basednd", version("basednd"))
        elif arguments[0] not in _TOOLS:
            _run_management_command(arguments)
        elif _may_use_site(arguments):
            _run_on_site_catalogue(arguments)
        else:
            import_module(_TOOLS[arguments[0]]).main(arguments)
    except OSError as error:
        sys.exit(f"Failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def invocation() -> str:
    """Return what to type to run this program again, even if it is not on the PATH."""
    if "UV_RUN_RECURSION_DEPTH" in os.environ:
        # It is on the PATH only while uv runs it.
        return "uv run basednd"
    if shutil.which("basednd") == sys.argv[0]:
        return "basednd"
    return (subprocess.list2cmdline if sys.platform == "win32" else shlex.join)(_this_program())


def _this_program() -> list[str]:
    program = sys.argv[0]
    if program.endswith("__main__.py"):
        return [sys.executable, "-m", "basednd_site"]
    return [sys.executable, program] if program.endswith(".py") else [program]


def _may_use_site(arguments: list[str]) -> bool:
    options = {argument.partition("=")[0] for argument in arguments}
    if arguments[0] not in ("encode", "decode") or options & {"--spells", *_HELP}:
        return False
    datadir.load_env_file()
    return datadir.has_database()


def _run_on_site_catalogue(arguments: list[str]) -> None:
    environment = os.environ.copy()
    with _django("basednd_site.catalogue_settings"):
        from basednd_common.database import has_unapplied_migrations
        from basednd_site import preparation
        from codec import cli
        from translations.current import current_catalogue
        from translations.services.permanence import catalogue_for_writing

        if not preparation.site_exists():
            cli.main(arguments)
            return
        # The backup before an upgrade needs every app, and this process has only a few.
        prepare = [*_this_program(), "prepare"]
        if has_unapplied_migrations() and subprocess.call(prepare, env=environment):
            sys.exit(1)
        preparation.prepare_database()
        cli.main(arguments, current_catalogue, catalogue_for_writing)


def _run_management_command(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    datadir.load_env_file()
    with _django("basednd_site.settings"):
        if _HELP.isdisjoint(arguments):
            _prepare_for(arguments[0])
        execute_from_command_line(["basednd", *arguments])


@contextmanager
def _django(settings: str) -> Iterator[None]:
    """Start Django, after which models can be imported, and report its failures in one line."""
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.db import Error

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", settings)
    try:
        django.setup()
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"Bad configuration: {error}")
    except Error as error:
        reason = str(error).strip().partition("\n")[0]
        advice = "Check DATABASE_URL and BASEDND_DATA_DIR, and that the disk has room."
        sys.exit(f"The database failed: {reason}. {advice}")


def _prepare_for(command: str) -> None:
    from basednd_site import preparation

    if command == "backup":
        return
    if command in (*_DATABASE_COMMANDS, "migrate", "prepare", "restore", "serve"):
        preparation.refuse_foreign_database()
    if not preparation.is_read_only():
        datadir.make_data_dir()
    if command in _DATABASE_COMMANDS:
        preparation.prepare_database()
    if command == "runserver":
        preparation.prepare_files()
