"""Crawl a sample site as its admin, and send every form awkward values, one field at a time.

    python -m benchmarks.fuzz_pages [--postgres] [--seconds 300]

Each request is rolled back. Any exception is a finding, and makes the exit status 1.
"""

import argparse
import logging
import os
import re
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import ExitStack
from html.parser import HTMLParser
from random import Random
from urllib.parse import parse_qsl, urljoin, urlsplit

import django
from django.conf import settings
from django.db import connection, transaction
from django.test import Client

from benchmarks.installations import new_site
from tests.servers import postgres_server
from tests.site import sample_site

AWKWARD = ["", "a\0b", "-1", "9" * 30, "9" * 5000, "²", "<'\"%s{0}\\\r\n", "ß🐉" * 120]
MOST_FIELDS = 14

Request = tuple[str, str, dict[str, str]]


class Page(HTMLParser):
    """The requests that a page offers: its links, and its forms as they are filled in."""

    def __init__(self, url: str, html: str) -> None:
        super().__init__()
        self.url, self.requests, self.fields = url, [], {}
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag == "a":
            target = urlsplit(urljoin(self.url, attributes.get("href", "")))
            self.requests.append(("get", target.path, dict(parse_qsl(target.query))))
        elif tag == "form":
            self.fields, self.method = {}, attributes.get("method", "get").lower()
        if tag == "form" or "formaction" in attributes:
            action = urljoin(self.url, attributes.get("action") or attributes.get("formaction", ""))
            self.requests.append((self.method, urlsplit(action).path, self.fields))
        name = attributes.get("name", "csrfmiddlewaretoken")
        if tag in ("input", "select", "textarea", "button") and name != "csrfmiddlewaretoken":
            filler = "Light" if tag == "textarea" or "required" in attributes else ""
            self.fields.setdefault(name, attributes.get("value") or filler)


def variants(fields: dict[str, str]) -> Iterator[dict[str, str]]:
    for name in list(fields)[:MOST_FIELDS]:
        for value in AWKWARD:
            yield fields | {name: value}


def crawl(seconds: float) -> int:
    from basednd_site.accounts.models import User

    User.objects.update(is_superuser=True)
    client = Client(headers={"Host": "localhost"})
    client.force_login(User.objects.get(username="gary"))
    findings, sent = set(), 0

    def send(method: str, path: str, fields: dict[str, str]) -> list[Request]:
        nonlocal sent
        sent += 1
        cookies = client.cookies["sessionid"].value
        try:
            with transaction.atomic():
                response = getattr(client, method)(path, fields)
                transaction.set_rollback(True)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            if (finding := (path, type(error), place.lineno)) not in findings:
                findings.add(finding)
                sample = {name: value[:12] for name, value in list(fields.items())[:MOST_FIELDS]}
                print(f"{method} {path} {sample}: {error!r:.100}", flush=True)
            return []
        finally:
            client.cookies["sessionid"] = cookies
        is_page = response.get("Content-Type", "").startswith("text/html")
        return Page(path, response.text).requests if is_page else []

    links = (sample_site.PUZZLE_LINK, sample_site.DUNGEON_LINK)
    waiting, seen = [("get", path, {}) for path in ("/", *(f"/s/{link}/" for link in links))], set()
    trials, deadline = [], time.monotonic() + seconds
    while waiting and time.monotonic() < deadline:
        method, path, fields = waiting.pop(0)
        shape = (method, re.sub(r"[^/]*\d[^/]*", "#", path), *sorted(fields)[:3])
        if shape not in seen:
            seen.add(shape)
            waiting += send(method, path, fields)
            trials += [(method, path, variant) for variant in variants(fields)]
    # Shuffled, so that a short run samples the whole site.
    Random(1).shuffle(trials)
    while trials and time.monotonic() < deadline:
        send(*trials.pop())
    print(f"{sent} requests to {len(seen)} pages and forms, {len(findings)} findings")
    print(f"Left when the time ran out: {len(waiting)} links, {len(trials)} trials")
    return len(findings)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--postgres", action="store_true", help="instead of SQLite")
    parser.add_argument("--seconds", type=float, default=300, help="stop after so long")
    options = parser.parse_args()
    with ExitStack() as stack:
        database_url = stack.enter_context(postgres_server())() if options.postgres else ""
        site = stack.enter_context(new_site(DATABASE_URL=database_url, BASEDND_RATE_LIMIT="0"))
        sample_site.fill(site)
        os.environ.update(
            site.process_options["env"], DJANGO_SETTINGS_MODULE="basednd_site.settings"
        )
        django.setup()
        logging.disable()
        settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
        stack.callback(connection.close)
        sys.exit(1 if crawl(options.seconds) else 0)


if __name__ == "__main__":
    main()
