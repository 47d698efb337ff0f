"""The size and time of one refresh of a full board: 100 teams, spread over a hunt of 30 steps.

    python -m benchmarks.hunt_board [--repeats 15]

Each team has 20 wrong answers. A time is the median processor time of the server. Linux only.
"""

import argparse
import json
import statistics
from collections import defaultdict

from benchmarks.installations import cpu_seconds, new_site

FILL = """
import json
from django.conf import settings
from django.test import Client
from django.utils import timezone
hunt, link = Hunt.objects.get(), ShareLink.objects.get()
steps, now = list(hunt.steps.all()), timezone.now()
teams = Team.objects.bulk_create(Team(hunt=hunt, link=link, name=f"Team {n}") for n in range(100))
for number, team in enumerate(teams):
    *solved, current = steps[: 1 + number % len(steps)]
    Progress.objects.bulk_create(Progress(team=team, step=s, solved_at=now) for s in solved)
    Miss.objects.bulk_create(Miss(team=team, step=current, guess=f"mill {n}") for n in range(20))
client = Client()
client.force_login(hunt.entry.owner)
name = settings.SESSION_COOKIE_NAME
print(json.dumps([f"{name}={client.cookies[name].value}", [str(team.code) for team in teams]]))
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=15)
    repeats = parser.parse_args().repeats
    times, sizes = defaultdict(list), {}
    with new_site() as site, site.serving(workers=1) as server:
        token = site.add_user("gary")
        steps = {"steps": [{"text": f"Door {number}"} for number in range(30)]}
        hunt = site.request("POST", "/api/v1/hunts", steps, token=token).json()["id"]
        link = site.request("POST", f"/api/v1/hunts/{hunt}/links", {}, token=token).json()["id"]
        cookie, teams = json.loads(site.python(FILL))
        for _ in range(repeats):
            for count in (0, 1, 50):
                opened = "".join(f"&open={team}" for team in teams[:count])
                path = f"/hunts/{hunt}/board/?link={link}{opened}"
                started = cpu_seconds(server.pid)
                answer = site.request("GET", path, headers={"Cookie": cookie})
                times[count].append(cpu_seconds(server.pid) - started)
                if answer.status != 200:
                    raise SystemExit(f"The board answered {answer.status}")
                sizes[count] = len(answer.body)
    medians = {count: statistics.median(seconds) for count, seconds in times.items()}
    for count, seconds in medians.items():
        print(
            f"{count} teams opened: {sizes[count] / 1000:.0f} KB, {seconds * 1000:.0f} ms "
            f"({seconds / medians[0]:.1f}x)"
        )


if __name__ == "__main__":
    main()
