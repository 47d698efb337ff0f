"""Making and changing a hunt."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from basednd_common.core.text import printable
from codec.core.display import as_visible_text
from codec.core.errors import ScrollError
from codec.core.format import keyword_shifts
from codec.core.options import ScrollOptions
from codec.core.solving import as_read
from codec.models import SavedScroll
from codec.services import write_scroll
from history.entries import Owner, describe_entry, editing, new_entry, rename_entry, resize_entry
from history.links.services import LinkError, check_length
from puzzles.hunts.models import CLUE_LENGTH, KIND, MOST_STEPS, Hunt, Step
from puzzles.texts import TextsIn, check_answerable, checked_texts

# What a step's scroll is written with.
OPTIONS = ("lang", "alphabet", "keyword", "vocabulary", "books")
_CLUE_FIELDS = ("text", *OPTIONS, "keyword_from_previous")


class Problem(NamedTuple):
    """`step` counts from 0, and is None for a field of the hunt itself."""

    step: int | None
    field: str | None
    message: str


class HuntError(ValueError):
    def __init__(self, *problems: Problem) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems


class StepChange(NamedTuple):
    """A stored or a new step, and the values to give it."""

    step: Step
    values: Mapping[str, Any]


def new_step() -> Step:
    """Return a step for a typed clue, with the options that suit a pencil."""
    return Step(lang="en", alphabet="letters", vocabulary=1)


def copy_scroll(step: Step, saved: SavedScroll) -> None:
    """Give a step a saved scroll, spell for spell. Raises LinkError."""
    text = as_visible_text(saved.message)
    if not text or len(text) > CLUE_LENGTH:
        problem = _("A step's scroll must hold text, of at most %(length)d characters.")
        raise LinkError(problem % {"length": CLUE_LENGTH}, "scroll")
    step.text = step.message = text
    step.spells = printable(saved.scroll, " ")
    step.keyword_from_previous = False
    for option in OPTIONS:
        setattr(step, option, getattr(saved, option))


def step_values(step: Step) -> dict[str, Any]:
    """Return what a game master can set in a step."""
    return {name: getattr(step, name) for name in (*_CLUE_FIELDS, *TextsIn.model_fields)}


@transaction.atomic
def create_hunt(owner: Owner, *, title: str, intro: str = "", steps: Sequence[StepChange]) -> Hunt:
    """Raises HuntError or StorageFullError, and then saves nothing."""
    with new_entry(owner, KIND, size=0, title=title) as entry:
        hunt = Hunt.objects.create(entry=entry)
        update_hunt(hunt, intro=intro, steps=steps)
    return hunt


def update_hunt(
    hunt: Hunt,
    *,
    title: str | None = None,
    intro: str | None = None,
    steps: Sequence[StepChange] | None = None,
) -> list[int]:
    """Change what is given, all or nothing. Raises HuntError or StorageFullError.

    `steps` is the whole new list. Returns the numbers of the stored steps whose scrolls changed.
    """
    rewritten = []
    with editing(hunt.entry):
        if title is not None:
            rename_entry(hunt.entry, title)
        if intro is not None:
            hunt.intro = _checked_intro(intro)
        if steps is not None:
            rewritten = _replace_steps(hunt, steps)
        hunt.save()
        _update_entry(hunt)
    return rewritten


def _checked_intro(intro: str) -> str:
    try:
        return str(checked_texts({"intro": intro})["intro"])
    except LinkError as error:
        raise HuntError(Problem(None, error.field, str(error))) from error


def _replace_steps(hunt: Hunt, changes: Sequence[StepChange]) -> list[int]:
    if not 1 <= len(changes) <= MOST_STEPS:
        problem = _("A hunt has 1 to %(most)d steps, and this has %(count)d.")
        raise HuntError(
            Problem(None, "steps", problem % {"most": MOST_STEPS, "count": len(changes)})
        )
    steps = [change.step for change in changes]
    problems = []
    for position, (step, values) in enumerate(changes):
        step.hunt, step.position = hunt, position
        try:
            _change_step(step, values, steps[position - 1] if position else None)
        except LinkError as error:
            problems.append(Problem(position, error.field, str(error)))
    if problems:
        raise HuntError(*problems)
    before = dict(hunt.steps.values_list("code", "spells"))
    hunt.steps.exclude(code__in=[step.code for step in steps]).delete()
    for step in steps:
        step.save()
    return [
        step.position + 1 for step in steps if before.get(step.code, step.spells) != step.spells
    ]


def _change_step(step: Step, values: Mapping[str, Any], previous: Step | None) -> None:
    written_from = _recipe(step)
    text = _plain(values.get("text", step.text))
    # A form trims a saved scroll's message and changes its line ends, which is no edit.
    is_retyped = text != _plain(step.text)
    changes = {name: values[name] for name in _CLUE_FIELDS if name in values}
    for name, value in (changes | {"text": text if is_retyped else step.text}).items():
        setattr(step, name, value)
    for name, value in checked_texts(values).items():
        setattr(step, name, value)
    if step.keyword_from_previous:
        step.keyword = _keyword_from(previous)
    step.keyword = printable(step.keyword)
    _write(step, written_from)
    check_answerable(step.answers, step.message.encode())


def _keyword_from(previous: Step | None) -> str:
    if previous is None:
        problem = _("The first step has no step before it to give it a keyword.")
        raise LinkError(problem, "keyword_from_previous")
    try:
        keyword_shifts(previous.answer)
    except ScrollError as error:
        problem = _("The answer to the step before has no letter from A to Z to make a keyword.")
        raise LinkError(problem, "keyword_from_previous") from error
    return previous.answer


def _write(step: Step, written_from: list[object]) -> None:
    """Write the step's scroll if it must change. Otherwise it stays, since it may be in print."""
    check_length(step.text, CLUE_LENGTH, "text")
    try:
        step.message = as_read(step.text.encode(), step.alphabet).decode()
        if not step.message:
            raise LinkError(_("Type a clue, or remove this step."), "text")
        if _recipe(step) != written_from:
            options = {option: getattr(step, option) for option in OPTIONS}
            scroll = write_scroll(step.message.encode(), ScrollOptions.of(options))
            step.spells, step.lang = scroll.text, scroll.options.lang
    except ScrollError as error:
        raise LinkError(str(error)) from error


def _recipe(step: Step) -> list[object]:
    return [step.message, step.lang, step.alphabet, step.keyword, step.vocabulary, set(step.books)]


def _plain(text: str) -> str:
    return printable("\n".join(text.strip().splitlines()))


def _update_entry(hunt: Hunt) -> None:
    steps = list(hunt.steps.all())
    content = [hunt.intro, *([step_values(step), step.message, step.spells] for step in steps)]
    resize_entry(hunt.entry, len(json.dumps(content, ensure_ascii=False).encode()))
    clues = [step.text for step in steps]
    answers = [answer for step in steps for answer in step.answers]
    describe_entry(hunt.entry, " → ".join(clues), " ".join([*clues, *answers, hunt.intro]))
