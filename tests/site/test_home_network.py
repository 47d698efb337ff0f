"""`basednd serve --lan`, in a network namespace that nothing else can reach."""

import ctypes
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from basednd_site.network import likeliest_first
from tests.conftest import PASSWORD
from tests.servers import is_listening, needs_linux
from tests.site.visitor import Visitor

HOME, VPN, PUBLIC = "192.168.7.20", "10.8.0.6", "203.0.113.9"
_CLONE_NEWNET = 0x40000000


@pytest.mark.parametrize(
    "hosts",
    [
        [HOME, VPN, "172.20.10.2", PUBLIC],
        ["10.0.0.23", "192.168.56.1", "172.17.0.1", "100.64.0.7"],
    ],
)
def test_a_home_networks_address_is_preferred(hosts):
    assert likeliest_first(["127.0.0.1", "169.254.3.4", *reversed(hosts)]) == hosts


@pytest.fixture
def connect():
    """Move this thread and what it starts to an empty network. Call it to add addresses."""
    if not (shutil.which("ip") and shutil.which("zbarimg")):
        pytest.skip("iproute2 or zbar-tools is not installed")

    def add(*hosts):
        for host in hosts:
            subprocess.run(["ip", "address", "add", f"{host}/24", "dev", "lo"], check=True)

    libc = ctypes.CDLL(None)
    with Path("/proc/thread-self/ns/net").open() as original:
        if libc.unshare(_CLONE_NEWNET):
            pytest.skip("only root may make a network namespace")
        try:
            subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
            yield add
        finally:
            assert libc.setns(original.fileno(), _CLONE_NEWNET) == 0


def scan_terminal(text, folder):
    """Read the QR code in `text`, drawn as a dark terminal shows it."""
    lines = re.findall(r"^[█▀▄ ]{20,}$", text, re.MULTILINE)
    pixels = [255 * (mark in lit) for line in lines for lit in ("█▀", "█▄") for mark in line]
    image = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), bytes(pixels))
    image.resize((8 * image.width, 8 * image.height), Image.NEAREST).save(folder / "screen.png")
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", folder / "screen.png"]
    return subprocess.check_output(command, text=True).strip()


@needs_linux
@pytest.mark.slow
def test_a_link_made_at_loopback_opens_on_a_phone(prepared_site, connect):
    connect(PUBLIC, VPN, HOME)
    laptop = prepared_site()
    phone, url = replace(laptop, host=HOME), f"http://{HOME}:{laptop.port}"
    with laptop.serving("--lan"), ExitStack() as stack:
        post = {"token": laptop.add_user("gary")}
        saved = laptop.request("POST", "/api/v1/scrolls", {"text": "north"}, **post).json()
        link = laptop.request("POST", f"/api/v1/scrolls/{saved['id']}/links", {}, **post).json()
        assert (link["url"].startswith(f"{url}/s/"), link["warning"]) == (True, "")

        # More than gunicorn has threads, and than waitress takes by default.
        for _ in range(120):
            stalled = stack.enter_context(socket.create_connection((HOME, laptop.port)))
            stalled.sendall(b"POST /decode/ HTTP/1.1\r\nContent-Length: 99\r\n\r\nscroll=")
        assert phone.request("GET", urlsplit(link["url"]).path).status == 200

        for server, name in ((laptop, "host"), (phone, "guest")):
            visitor, origin = Visitor(), f"http://{server.host}:{server.port}"
            form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
            assert visitor.submit(server, "/accounts/signup/", form, origin).status == 302
            assert not visitor.cookies["basednd_session"]["secure"]
        assert phone.request("GET", "/", headers={"Host": "other.example"}).status == 400
        assert not replace(laptop, host=PUBLIC).answers()
    log = laptop.log.read_text()
    assert scan_terminal(log, laptop.folder) == f"{url}/"
    assert "Anyone on this network can sign up" in log
    assert f"--bind {VPN}:{laptop.port}" in log
    assert "connection limit" not in log


@needs_linux
@pytest.mark.slow
def test_another_address_can_be_chosen(prepared_site, connect):
    connect(VPN, HOME)
    site = replace(prepared_site(), host=VPN)
    with site.serving("--lan"):
        assert site.request("GET", "/").status == 200
        assert is_listening(site.port)
    assert f"can open http://{VPN}:{site.port}/" in site.log.read_text()


@needs_linux
def test_with_no_network_it_says_so(new_site, connect):
    [line] = new_site().attempt("serve", "--lan").stderr.splitlines()
    assert "on no network" in line
