"""The history page of a user with 10,000 entries, against that of a user with 20.

    python -m benchmarks.history [--requests 30] [--rounds 7]

One client asks gunicorn on loopback. The two users take turns, and each keeps their best time.
"""

import argparse
import time
from contextlib import closing

from benchmarks.installations import new_site, stores
from tests.servers import Site, exchange

FEW, MANY = 20, 10_000
VIEWS = {
    "first page": "/history/",
    "last page": "/history/?page=9999",
    "one kind": "/history/?kind=scroll",
    "search": "/history/?q=flagstone",
}

# One scroll is saved as the site saves it, and the others are copies of its rows.
_FILL = """
import codec
from django.test import Client
from codec.history.scrolls import Scroll, save_scroll

def fields(row, *but):
    names = (field.attname for field in row._meta.fields if field.name not in but)
    return dict((name, getattr(row, name)) for name in names)

user = User.objects.create_user("user{count}")
data = b"The key is under the third flagstone."
first = save_scroll(user, Scroll(data=data, text=codec.encode(data), lang="en"))
head, body = fields(first.entry, "id", "code"), fields(first, "entry")
entries = Entry.objects.bulk_create([Entry(**head) for _ in range({count} - 1)])
SavedScroll.objects.bulk_create([SavedScroll(entry=entry, **body) for entry in entries], 500)
ShareLink.objects.bulk_create([ShareLink(entry=entry, mode="scroll") for entry in entries[::20]])
client = Client()
client.force_login(user)
print(client.cookies.output(attrs=[], header="").strip())
"""


def best_seconds(site: Site, path: str, cookie: str, requests: int) -> float:
    times = []
    with closing(site.connect()) as connection:
        for _ in range(requests):
            started = time.perf_counter()
            response = exchange(connection, "GET", path, headers={"Cookie": cookie})
            times.append(time.perf_counter() - started)
            assert response.body.count(b'name="entry"') == FEW
    return min(times)


def compare(store: str, site: Site, requests: int, rounds: int) -> None:
    with site.serving(workers=1):
        cookies = [site.python(_FILL.format(count=count)) for count in (FEW, MANY)]
        for name, path in VIEWS.items():
            samples = [
                [best_seconds(site, path, cookie, requests) for cookie in cookies]
                for _ in range(rounds)
            ]
            few, many = map(min, zip(*samples, strict=True))
            print(
                f"{store:11} {name:11} {few * 1000:5.1f} ms with {FEW},"
                f" {many * 1000:5.1f} ms with {MANY:,}: ratio {many / few:.2f}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=30)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    with stores() as found:
        for store, settings in found.items():
            with new_site(**settings) as site:
                compare(store, site, options.requests, options.rounds)


if __name__ == "__main__":
    main()
