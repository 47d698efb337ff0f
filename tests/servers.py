"""Private servers on loopback, for the tests and the benchmarks: the site and what it runs on."""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
_OUR_VARIABLES = ("BASEDND_", "DJANGO_", "DATABASE_URL", "CACHE_URL", "EMAIL_URL", "SECRET_KEY")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix")


class MissingProgramError(Exception):
    pass


def find_program(name):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [*sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True), "/usr/sbin"]
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    if not found:
        raise MissingProgramError(f"{name} is not installed")
    return found


def default_environment(folder):
    """Return the environment for default settings, with the data folder inside `folder`."""
    # Without cached bytecode, each of hundreds of commands would compile the project again.
    dropped = ("DEBUG", "PYTHONDONTWRITEBYTECODE")
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(_OUR_VARIABLES) and name not in dropped
    }
    return inherited | {"BASEDND_DATA_DIR": str(folder / "data")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(command, is_ready, log, stop_signal=signal.SIGTERM, **options):
    """Run a server in a process group of its own, and leave none of the group behind."""
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        deadline = time.monotonic() + 120
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"{command} did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield process
    finally:
        if process.poll() is None:
            process.send_signal(stop_signal)
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                process.wait()


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def postgres_server():
    """Yield a function that makes an empty database and returns its URL."""
    programs = Path(find_program("initdb")).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port, numbers = free_port(), count()
    client = ["-h", "127.0.0.1", "-p", str(port), "-U", "basednd"]

    def is_ready():
        return not subprocess.run([programs / "pg_isready", "-q", *client]).returncode

    def new_database():
        name = f"site{next(numbers)}"
        subprocess.run([programs / "createdb", *client, name], check=True)
        return f"postgres://basednd@127.0.0.1:{port}/{name}"

    with tempfile.TemporaryDirectory(prefix="basednd-postgres-") as folder:
        if user:
            shutil.chown(folder, user)
        options = {"user": user, "cwd": folder}
        initdb = [programs / "initdb", "data", "-U", "basednd", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(initdb, check=True, capture_output=True, **options)
        command = [programs / "postgres", "-D", "data", "-k", folder, *client[:4]]
        with running(command, is_ready, Path(folder, "log"), signal.SIGINT, **options):
            yield new_database


@contextmanager
def redis_server():
    """Yield the URL of an empty Redis."""
    port = free_port()
    command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", str(port)]
    with (
        tempfile.TemporaryDirectory(prefix="basednd-redis-") as folder,
        running(command, lambda: is_listening(port), Path(folder, "log"), cwd=folder),
    ):
        yield f"redis://127.0.0.1:{port}/0"


@dataclass
class Answer:
    status: int
    headers: object
    body: bytes

    def json(self):
        return json.loads(self.body)


def exchange(connection, method, path, body=None, *, token=None, headers=()):
    """Send one request. A dictionary goes as JSON."""
    headers = dict(headers)
    if isinstance(body, dict):
        body = json.dumps(body, ensure_ascii=False).encode()
        headers["Content-Type"] = "application/json"
    if token:
        headers["Authorization"] = f"Bearer {token}"
    connection.request(method, path, body, headers)
    response = connection.getresponse()
    return Answer(response.status, response.headers, response.read())


@dataclass
class Site:
    """One installation: a data folder and its settings, driven through the real command."""

    folder: Path
    settings: dict = field(default_factory=dict)
    host: str = "127.0.0.1"
    port: int = field(default_factory=free_port)

    def __post_init__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.log = self.folder / "log"

    @property
    def process_options(self):
        return {"cwd": self.folder, "env": default_environment(self.folder) | self.settings}

    def command(self, *arguments):
        return [sys.executable, ROOT / "manage.py", *arguments]

    def attempt(self, *arguments):
        """Run a command, and return the finished process."""
        return subprocess.run(
            self.command(*arguments), capture_output=True, text=True, **self.process_options
        )

    def run(self, *arguments):
        """Run a command that must succeed, and return what it printed."""
        finished = self.attempt(*arguments)
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def python(self, code):
        return self.run("shell", "-v", "0", "-c", code)

    def add_user(self, name, password=None):
        """Make a user in a prepared database, and return an API token of theirs."""
        return self.python(
            f"user = User.objects.create_user({name!r}, password={password!r});"
            "print(ApiToken.objects.issue(user, 'tests'))"
        )

    def serving(self, *arguments, workers=2, **options):
        """Run `serve` with the arguments, or else under gunicorn where there is one."""
        if not arguments and sys.platform != "win32":
            arguments = [f"--workers={workers}"]
        command = self.command("serve", f"--bind={self.host}:{self.port}", *arguments)
        return running(command, self.answers, self.log, **self.process_options, **options)

    def answers(self):
        with suppress(OSError):
            return bool(self.request("GET", "/healthz"))
        return False

    def connect(self):
        return HTTPConnection(self.host, self.port, timeout=120)

    def request(self, *arguments, **options):
        connection = self.connect()
        try:
            return exchange(connection, *arguments, **options)
        finally:
            connection.close()
