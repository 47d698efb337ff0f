"""What a game master sees of a hunt and its teams: on the board, in the API and in the export."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse

from basednd_common.downloads import attachment
from history.export import json_file
from history.models import Entry
from puzzles.core.hunts import Stage, Standing
from puzzles.hunts.models import Hunt, Miss, Step, Team
from puzzles.hunts.schemas import HuntOut


class Row(NamedTuple):
    team: Team
    standing: Standing[Step]
    # Each stage with its wrong answers, the newest first.
    stages: list[tuple[Stage[Step], list[str]]]

    @property
    def current_guesses(self) -> list[str]:
        return next((guesses for stage, guesses in self.stages if stage.status == "open"), [])


def board(teams: QuerySet[Team], steps: list[Step], *, guesses: int | None = None) -> list[Row]:
    """Return the teams, the furthest first, each with its latest `guesses` or with all."""
    misses = Prefetch("misses", Miss.objects.all()[:guesses], to_attr="latest_misses")
    teams = teams.exclude(link=None).select_related("link").prefetch_related("progress", misses)
    rows = []
    for team in teams.order_by("id"):
        standing, tried = team.standing(steps), defaultdict(list)
        for miss in team.latest_misses:
            tried[miss.step_id].append(miss.guess)
        rows.append(Row(team, standing, [(each, tried[each.step.pk]) for each in standing.stages]))
    return sorted(rows, key=lambda row: row.standing.rank)


def hunt_download(hunt: Hunt) -> HttpResponse:
    """Return the hunt's file. It has no ids, since a step's is in its QR code."""
    left_out: dict[str, Any] = {"id": True, "created_at": True, "steps": {"__all__": {"id"}}}
    content = json_file(HuntOut.from_orm(hunt).model_dump(exclude=left_out))
    return attachment(content, f"{hunt.entry.title or 'hunt'}.json", "application/json")


def described_team(row: Row) -> dict[str, Any]:
    team, standing = row.team, row.standing
    return {
        "id": team.code,
        "name": team.name,
        "link": team.link and team.link.code,
        "created_at": team.created_at,
        "step": standing.current and standing.current.number,
        "seconds": int(standing.time.total_seconds()),
        "steps": [
            {"id": stage.step.code, **stage.record._asdict(), "guesses": guesses}
            for stage, guesses in row.stages
        ],
    }


def export_hunt(entry: Entry) -> Iterator[tuple[str, bytes]]:
    for hunt in Hunt.objects.filter(entry=entry).select_related("entry"):
        yield "hunt.json", json_file(HuntOut.from_orm(hunt).model_dump())
        steps = list(hunt.steps.all())
        rows = board(hunt.teams.all(), steps)
        yield "teams.json", json_file([described_team(row) for row in rows])
        for number, step in enumerate(steps, start=1):
            yield f"step-{number:02}.txt", step.spells.encode()
