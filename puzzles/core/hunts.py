"""Where a team stands in a hunt."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Generic, Literal, NamedTuple, TypeVar

Step = TypeVar("Step")


class Record(NamedTuple):
    """What a team has done at one step."""

    solved_at: datetime | None = None
    hints_opened: int = 0
    wrong_answers: int = 0
    # If the team finished here and a step was added later, when it came back for that.
    resumed_at: datetime | None = None


@dataclass(frozen=True)
class Stage(Generic[Step]):
    """One step as a team has it. `time` is how long it took, or has taken so far."""

    step: Step
    number: int
    status: Literal["solved", "open", "locked"]
    record: Record
    time: timedelta | None


@dataclass(frozen=True)
class Standing(Generic[Step]):
    stages: list[Stage[Step]]
    time: timedelta

    @property
    def current(self) -> Stage[Step] | None:
        """The open step, or None if the team has finished."""
        return next((stage for stage in self.stages if stage.status == "open"), None)

    @property
    def solved(self) -> list[Stage[Step]]:
        return [stage for stage in self.stages if stage.status == "solved"]

    @property
    def last_solved(self) -> Stage[Step] | None:
        return max(self.solved, key=lambda stage: stage.record.solved_at or 0, default=None)

    @property
    def hints_opened(self) -> int:
        return sum(stage.record.hints_opened for stage in self.stages)

    @property
    def wrong_answers(self) -> int:
        return sum(stage.record.wrong_answers for stage in self.stages)

    @property
    def rank(self) -> tuple[int, timedelta]:
        """A sort key: the most steps solved, and then the least time spent on those."""
        return -len(self.solved), _total(stage.time for stage in self.solved)

    def stage_of(self, step: Step) -> Stage[Step]:
        return next(stage for stage in self.stages if stage.step == step)


def standing(
    steps: Sequence[Step], records: Mapping[Step, Record], started_at: datetime, now: datetime
) -> Standing[Step]:
    """Work out a team's standing. Its open step is the first that it has not solved.

    Steps may be added or reordered during play, so a step's time runs from the team's previous
    solve, whichever step that was. For a team whose clock has stopped, `now` is when it did.
    """
    solves = {step: record.solved_at for step, record in records.items() if record.solved_at}
    times, since = {}, started_at
    for step in sorted(solves, key=solves.__getitem__):
        times[step], since = solves[step] - since, records[step].resumed_at or solves[step]
    current = next((step for step in steps if step not in solves), None)
    if current is not None:
        times[current] = max(now - since, timedelta())
    stages = [
        Stage(
            step,
            number,
            "solved" if step in solves else "open" if step == current else "locked",
            records.get(step, Record()),
            times.get(step),
        )
        for number, step in enumerate(steps, start=1)
    ]
    return Standing(stages, _total(times.values()))


def as_clock(time: timedelta) -> str:
    """Return a length of time as a stopwatch shows it.

    >>> as_clock(timedelta(seconds=75)), as_clock(timedelta(hours=26, seconds=5))
    ('1:15', '26:00:05')
    """
    minutes, seconds = divmod(max(int(time.total_seconds()), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def _total(times: Iterable[timedelta | None]) -> timedelta:
    return sum(filter(None, times), timedelta())
