import socket
import sys
import threading
import webbrowser
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.core.management.base import CommandError, CommandParser
from django.core.management.color import supports_color
from django.utils.crypto import salted_hmac
from django.utils.termcolors import colorize

from basednd_common.commands import ToolCommand
from basednd_common.core.qr import qr_lines
from basednd_site.accounts.models import User
from basednd_site.cli import invocation
from basednd_site.network import LOOPBACK, Address, network_hosts
from basednd_site.preparation import prepare_database, prepare_files
from basednd_site.server import run_waitress


class Command(ToolCommand):
    help = "Prepare the database and the static files, then run the site."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--lan", action="store_true", help="let phones on this computer's network in")
        add("--open", action="store_true", help="open the site in the browser")
        add("--bind", default="127.0.0.1:8000", metavar="HOST:PORT", help="default: %(default)s")
        add(
            "--server",
            choices=("gunicorn", "waitress"),
            help="default: waitress on Windows, or on a network with no proxy, and else gunicorn",
        )
        add("--workers", type=int, metavar="N", help="use gunicorn, with this many processes")

    def handle(self, *, lan: bool, workers: int | None, **options: Any) -> None:
        listeners = [Address.parse(options["bind"]).listen()]
        address = Address.of(listeners[0])
        is_exposed = lan or not (address.is_loopback or settings.BASEDND_PROXIES)
        server = _choose_server(options["server"], workers, is_exposed=is_exposed)
        local = Address(LOOPBACK, address.port) if lan or address.is_every_interface else address
        url = settings.BASEDND_URL or f"http://{local}"
        if lan:
            shared = _join_network(listeners)
        elif not settings.BASEDND_URL and not address.is_loopback:
            self.answer_to_any_name()
        prepare_database()
        prepare_files()
        self.check_secret_key_is_shared()
        self.announce(url, server, listeners)
        if lan:
            self.invite_phones(shared)
        self.stdout.flush()
        if options["open"]:
            # Some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[f"{url}/"], daemon=True).start()
        if server == "waitress":
            run_waitress(listeners)
        else:
            from basednd_site.gunicorn_server import Gunicorn

            Gunicorn(listeners, workers).run()

    def answer_to_any_name(self) -> None:
        if settings.BASEDND_SENDS_MAIL:
            # A forged Host header would otherwise choose where a reset link leads.
            raise CommandError(
                "Set BASEDND_URL to the site's public address: the links in its mail need one."
            )
        settings.ALLOWED_HOSTS = ["*"]
        self.stdout.write(
            "BASEDND_URL is not set, so the site answers to any name, over plain HTTP. "
            "On a home network, --lan also gives links the right address. "
            "On the internet, set it and use an https proxy."
        )

    def check_secret_key_is_shared(self) -> None:
        fingerprint = salted_hmac("basednd.serve", "fingerprint", algorithm="sha256").hexdigest()
        previous = cache.get_or_set("secret-key", fingerprint, timeout=None)
        cache.set("secret-key", fingerprint, timeout=None)
        if previous != fingerprint:
            self.stderr.write(
                "The last server to start on this database had another secret key. Servers share "
                "sign-ins only if they share the key: give each of them the same SECRET_KEY."
            )

    def announce(self, url: str, server: str, listeners: list[socket.socket]) -> None:
        places = " and ".join(str(Address.of(listener)) for listener in listeners)
        self.stdout.write(f"basednd is at {url}/ ({server} on {places}). Ctrl-C stops it.")
        self.stdout.write(f"Its data folder is {settings.DATA_DIR}")
        command = invocation()
        if not User.objects.filter(is_superuser=True).exists():
            self.stdout.write(f"To make the first admin, run: {command} createsuperuser")
        if not settings.BASEDND_SENDS_MAIL:
            self.stdout.write(
                f"EMAIL_URL is not set. To reset a password, run: {command} changepassword USERNAME"
            )

    def invite_phones(self, shared: Address) -> None:
        write = self.stdout.write
        write(f"\nPhones on this network can open http://{shared}/\n\n")
        for line in qr_lines(f"http://{shared}/"):
            # Some terminals have a white background.
            write(colorize(line, fg="white", bg="black") if supports_color() else line)
        who = "sign up" if settings.BASEDND_SIGNUP == "open" else "open it, but not sign up"
        write(f"\nAnyone on this network can {who}. Nothing is encrypted, so use one you trust.")
        if ip_address(shared.host).is_global:
            write("This is a public address, so the whole internet may be able to reach it.")
        write("If phones cannot connect, let Python through this computer's firewall.")
        for host in network_hosts():
            if host != shared.host:
                write(f"To use its address {host} instead, add: --bind {host}:{shared.port}")


def _choose_server(named: str | None, workers: int | None, *, is_exposed: bool) -> str:
    if workers is not None and workers < 1:
        raise CommandError("--workers must be 1 or more.")
    if workers and named == "waitress":
        raise CommandError("--workers is for gunicorn. waitress runs in one process.")
    if workers or named == "gunicorn":
        if sys.platform == "win32":
            raise CommandError("gunicorn does not run on Windows. Give no --server or --workers.")
        return "gunicorn"
    # A slow client holds one of gunicorn's threads, unless a proxy buffers for it.
    return named or ("waitress" if is_exposed or sys.platform == "win32" else "gunicorn")


def _join_network(listeners: list[socket.socket]) -> Address:
    """Listen on loopback and on one network, and make the address there the site's own."""
    if settings.BASEDND_URL or settings.BASEDND_PROXIES:
        raise CommandError(
            "--lan chooses the site's address, and has no proxy in front. "
            "Unset BASEDND_URL and BASEDND_PROXIES, or leave out --lan."
        )
    bound = Address.of(listeners[0])
    hosts = network_hosts() if bound.is_loopback or bound.is_every_interface else [bound.host]
    if not hosts:
        raise CommandError("This computer is on no network. Join the players' Wi-Fi, and retry.")
    shared = Address(hosts[0], bound.port)
    if bound.host != "0.0.0.0":
        wanted = {shared, Address(LOOPBACK, bound.port)} - {bound}
        listeners += [address.listen() for address in wanted]
    settings.BASEDND_URL = f"http://{shared}"
    settings.ALLOWED_HOSTS += [str(shared).rpartition(":")[0]]
    return shared
