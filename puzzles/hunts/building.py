"""Finding, making and changing a hunt.

A ValidationError names the place of a step's problem as `steps.1` or `steps.1.text`, from 0.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from basednd_common.core.text import printable
from codec.core.display import as_visible_text
from codec.core.errors import ScrollError
from codec.core.format import keyword_shifts
from codec.core.options import OPTION_NAMES, ScrollOptions
from codec.core.solving import as_read
from codec.forms import PUZZLE_VOCABULARY
from codec.models import SavedScroll
from codec.services import write_scroll
from history.access import own_entry
from history.entries import Owner, describe_entry, editing, new_entry, rename_entry, resize_entry
from history.links.services import check_length
from puzzles.hunts.consequences import update_teams
from puzzles.hunts.models import CLUE_LENGTH, KIND, MOST_STEPS, Hunt, Step
from puzzles.texts import TEXT_FIELDS, check_answerable, checked_texts, plain_text


class StepChange(NamedTuple):
    """A stored or a new step, and the values to give it."""

    step: Step
    values: Mapping[str, Any]


class Outcome(NamedTuple):
    """The numbers of the stored steps whose scrolls changed, and what `update_teams` returned."""

    rewritten: list[int]
    losses: dict[str, str]


def own_hunt(request: HttpRequest, code: UUID | str) -> Hunt:
    hunts = Hunt.objects.select_related("entry")
    return get_object_or_404(hunts, entry=own_entry(request, code, KIND))


def new_step() -> Step:
    # The options that are easiest to solve with a pencil.
    return Step(**ScrollOptions(alphabet="letters", vocabulary=PUZZLE_VOCABULARY).values())


def copy_scroll(step: Step, saved: SavedScroll) -> None:
    """Give a step a saved scroll, spell for spell. Raises ValidationError."""
    text = as_visible_text(saved.message)
    if not text or len(text) > CLUE_LENGTH:
        problem = _("A step's scroll must hold text, of at most %(length)d characters.")
        raise ValidationError(problem % {"length": CLUE_LENGTH})
    step.text = step.message = text
    step.spells = printable(saved.scroll, " ")
    step.options = saved.options
    step.keyword_from_previous = False


def step_values(step: Step) -> dict[str, Any]:
    """Return what a game master can set in a step."""
    return model_to_dict(
        step, ["text", *OPTION_NAMES, "keyword_from_previous", "look", *TEXT_FIELDS]
    )


def create_hunt(owner: Owner, *, title: str, intro: str = "", steps: Sequence[StepChange]) -> Hunt:
    """Raises ValidationError or StorageFullError, and then saves nothing."""
    with new_entry(owner, KIND, size=0, title=title) as entry:
        hunt = Hunt.objects.create(entry=entry)
        update_hunt(hunt, intro=intro, steps=steps)
    return hunt


def duplicate_hunt(owner: Owner, hunt: Hunt) -> Hunt:
    """Copy a hunt's steps, spell for spell, and none of its links or teams."""
    steps = [
        StepChange(Step(**step_values(step), message=step.message, spells=step.spells), {})
        for step in hunt.steps.all()
    ]
    title = _("Copy of %(name)s") % {"name": hunt.entry.name}
    return create_hunt(owner, title=title, intro=hunt.intro, steps=steps)


def update_hunt(
    hunt: Hunt,
    *,
    title: str | None = None,
    intro: str | None = None,
    steps: Sequence[StepChange] | None = None,
) -> Outcome:
    """Change what is given, all or nothing. Raises ValidationError or StorageFullError.

    `steps` is the whole new list.
    """
    outcome = Outcome([], {})
    with editing(hunt.entry):
        if title is not None:
            rename_entry(hunt.entry, title)
        if intro is not None:
            hunt.intro = checked_texts({"intro": intro})["intro"]
        if steps is not None:
            outcome = _replace_steps(hunt, steps)
        hunt.save()
        _update_entry(hunt)
    return outcome


def _replace_steps(hunt: Hunt, changes: Sequence[StepChange]) -> Outcome:
    if not 1 <= len(changes) <= MOST_STEPS:
        problem = _("A hunt has 1 to %(most)d steps, and this has %(count)d.")
        raise ValidationError({"steps": problem % {"most": MOST_STEPS, "count": len(changes)}})
    steps = [change.step for change in changes]
    problems = {}
    for position, (step, values) in enumerate(changes):
        step.hunt, step.position = hunt, position
        try:
            _change_step(step, values, steps[position - 1] if position else None)
        except ScrollError as error:
            problems[f"steps.{position}"] = [str(error)]
        except ValidationError as error:
            for field, messages in error.message_dict.items():
                problems[f"steps.{position}.{field}"] = messages
    if problems:
        raise ValidationError(problems)
    before = list(hunt.steps.all())
    for step in steps:
        step.save()
    losses = update_teams(hunt, before, steps)
    hunt.steps.exclude(code__in=[step.code for step in steps]).delete()
    spells = {step: step.spells for step in before}
    return Outcome([s.position + 1 for s in steps if spells.get(s, s.spells) != s.spells], losses)


def _change_step(step: Step, values: Mapping[str, Any], previous: Step | None) -> None:
    written_from, read_from = (step.message, step.options), (step.text, step.alphabet)
    text = plain_text(values.get("text", step.text))
    # A form trims a saved scroll's message and changes its line ends, which is no edit.
    if text != plain_text(step.text):
        step.text = text
    for name, value in checked_texts(values).items():
        setattr(step, name, value)
    step.look = values.get("look", step.look)
    step.options = ScrollOptions.of(
        {**step.options.values(), "keyword": step.own_keyword, **values}
    )
    # A step that is moved to the top has nothing to be locked with.
    stays_locked = step.keyword_from_previous and previous is not None
    step.keyword_from_previous = values.get("keyword_from_previous", stays_locked)
    if step.keyword_from_previous:
        step.keyword = _keyword_from(previous)
    check_length(step.text, CLUE_LENGTH, "text")
    if (step.text, step.alphabet) != read_from:
        step.message = as_read(step.text.encode(), step.alphabet).decode()
    if not step.message:
        raise ValidationError({"text": _("Type a clue, or remove this step.")})
    # A scroll that need not change is kept, since it may have been printed.
    if (step.message, step.options) != written_from:
        scroll = write_scroll(step.message.encode(), step.options)
        step.spells, step.options = scroll.text, scroll.options
    check_answerable(step.answers, step.message.encode())


def _keyword_from(previous: Step | None) -> str:
    if previous is None:
        problem = _("The first step has no step before it to give it a keyword.")
        raise ValidationError({"keyword_from_previous": problem})
    try:
        keyword_shifts(previous.answer)
    except ScrollError as error:
        problem = _("The answer to the step before has no letter from A to Z to make a keyword.")
        raise ValidationError({"keyword_from_previous": problem}) from error
    return printable(previous.answer)


def _update_entry(hunt: Hunt) -> None:
    steps = list(hunt.steps.all())
    content = [hunt.intro, *([step_values(step), step.message, step.spells] for step in steps)]
    resize_entry(hunt.entry, len(json.dumps(content, ensure_ascii=False).encode()))
    clues = [step.text for step in steps]
    answers = [answer for step in steps for answer in step.answers]
    describe_entry(hunt.entry, " → ".join(clues), " ".join([*clues, *answers, hunt.intro]))
