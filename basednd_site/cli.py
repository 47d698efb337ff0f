"""The `basednd` command: Django's own, made to work on a new data folder."""

import os
import shlex
import shutil
import sys
from importlib.metadata import PackageNotFoundError, version

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import Error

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
  clear_expired   delete expired sign-ins and share links

`basednd COMMAND --help` gives a command's options.
Django's commands work too; `basednd help` lists them."""

# These need the database's tables, and must work with no earlier step.
_DATABASE_COMMANDS = {
    "changepassword",
    "clear_expired",
    "create_token",
    "createsuperuser",
    "decode",
    "encode",
    "export_spells",
    "import_spells",
    "runserver",
}
_HELP = {"-h", "--help"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or arguments[0] in _HELP:
        print(_USAGE)
        return
    if arguments[0] == "--version":
        print(_version())
        return
    try:
        _run(arguments)
    except ImproperlyConfigured as error:
        sys.exit(f"Bad configuration: {error}")
    except Error as error:
        reason = str(error).strip().partition("\n")[0]
        sys.exit(f"The database failed: {reason}. Check DATABASE_URL and BASEDND_DATA_DIR.")
    except OSError as error:
        sys.exit(f"Failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def invocation() -> str:
    """Return what to type to run this program again, even if it is not on the PATH."""
    program = sys.argv[0]
    if program.endswith("__main__.py"):
        return shlex.join([sys.executable, "-m", "basednd_site"])
    if program.endswith(".py"):
        return shlex.join([sys.executable, program])
    return "basednd" if shutil.which("basednd") == program else shlex.quote(program)


def _run(arguments: list[str]) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basednd_site.settings")
    django.setup()
    if arguments[0] in _DATABASE_COMMANDS and _HELP.isdisjoint(arguments):
        # It imports models, which must wait for django.setup().
        from basednd_site.preparation import prepare_database

        prepare_database()
    execute_from_command_line(["basednd", *arguments])


def _version() -> str:
    try:
        return f"basednd {version('basednd')}"
    except PackageNotFoundError:
        return "basednd, run from a checkout"
