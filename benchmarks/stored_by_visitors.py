"""A form's time after visitors have left 30,000 records and scrolls, against an empty site.

    python -m benchmarks.stored_by_visitors

Exits with 1 if a form takes more than one and a half times as long.
"""

import statistics
import sys
import time

from benchmarks.installations import new_site
from tests.servers import Site
from tests.site.visitor import Visitor

ROWS, ROUNDS, MOST_RATIO = 30_000, 60, 1.5
LINK = """
from codec.saving import save_scroll
from codec.core.options import ScrollOptions
from codec.services import write_scroll
from history.links.services import create_link
saved = save_scroll(User.objects.create_user('gm'), write_scroll(b'West', ScrollOptions()))
print(create_link(saved.entry, 'puzzle').get_absolute_url())
"""
# The first form prunes the records to the number that the site keeps. The pool ends up full.
FILL = f"""
from django.conf import settings
from django.db import connection
from basednd_common.models import Submission
from basednd_common.submissions.once import LONGEST_LOCATION
from codec.holding import MOST_IN_POOL
from codec.models import HeldScroll
Submission.objects.bulk_create(
    Submission(digest=n, location='/' * LONGEST_LOCATION) for n in range({ROWS})
)
size = settings.BASEDND_STORAGE_BYTES // MOST_IN_POOL
HeldScroll.objects.bulk_create(
    HeldScroll(size=size, message_size=0, is_long=False) for _ in range(MOST_IN_POOL - {2 * ROUNDS})
)
"""


def seconds(site: Site, path: str, fields: dict[str, str]) -> float:
    """Return how long a new visitor takes to load a form and send it."""
    started = time.perf_counter()
    if (status := Visitor().submit(site, path, fields).status) != 302:
        sys.exit(f"A form was answered with {status}.")
    return time.perf_counter() - started


def main() -> None:
    with new_site() as empty, new_site() as full:
        links = {}
        for site in (empty, full):
            site.run("prepare")
            links[site.port] = site.python(LINK).strip()
        full.python(FILL)
        ratios = []
        with empty.serving(workers=1), full.serving(workers=1):
            for name, fields in (("a guess", {"answer": "East"}), ("a scroll", {"text": "West"})):
                # In turn, so that other work on the machine slows both alike.
                pairs = [
                    [
                        seconds(site, links[site.port] if "answer" in fields else "/", fields)
                        for site in (empty, full)
                    ]
                    for _ in range(ROUNDS)
                ]
                before, after = map(statistics.median, zip(*pairs, strict=True))
                ratios.append(after / before)
                print(
                    f"{name}: {before * 1000:.0f} ms, then {after * 1000:.0f} ms, {ratios[-1]:.2f}x"
                )
    sys.exit(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    main()
