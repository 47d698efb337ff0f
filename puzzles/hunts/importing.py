"""Making steps and hunts from JSON, which comes from the API or from an uploaded file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import IO

import pydantic
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from pydantic_core import ErrorDetails, from_json, to_json

from basednd_common.core.charsets import EncodingError, read_text
from basednd_common.core.text import one_line, printable, readable_size
from basednd_common.heavy import heavy_work
from codec.core.errors import ScrollError
from codec.core.options import ScrollOptions
from codec.saving import own_scroll
from codec.services import read_scroll
from puzzles.core.answers import comparable
from puzzles.hunts import building
from puzzles.hunts.building import StepChange
from puzzles.hunts.models import MOST_STEPS, Hunt, Step
from puzzles.hunts.schemas import NewHunt, StepIn
from translations.core.catalogue import ENGLISH
from translations.core.languages import match_language
from translations.current import current_catalogue
from translations.services.permanence import keep_names

# More than the file of a hunt with every text at its limit.
FILE_BYTES = 4 * 2**20
_MOST_PROBLEMS = 10


def read_hunt(file: IO[bytes]) -> NewHunt:
    """Read a hunt's file. Raises ValidationError."""
    data = file.read(FILE_BYTES + 1)
    if len(data) > FILE_BYTES:
        problem = _("A hunt’s file is at most %(limit)s, so this is not one.")
        raise ValidationError(problem % {"limit": readable_size(FILE_BYTES)})
    if data.startswith(b"PK"):
        raise ValidationError(_("This is a ZIP file. Unpack it, and choose the hunt.json in it."))
    try:
        content = from_json(read_text(data), allow_inf_nan=False)
    except EncodingError as error:
        raise ValidationError(f"{error} {_('Save the file as UTF-8.')}") from error
    except ValueError as error:
        problem = _("The file is not valid JSON, so it is damaged or is not a hunt: %(cause)s.")
        raise ValidationError(problem % {"cause": error}) from error
    if not isinstance(content, dict) or "steps" not in content:
        raise ValidationError(_("The file is not a hunt: it has no “steps”."))
    try:
        hunt = NewHunt.model_validate(content)
    except pydantic.ValidationError as error:
        problems = error.errors()[:_MOST_PROBLEMS]
        by_place = {".".join(map(str, each["loc"])): _in_words(each) for each in problems}
        raise ValidationError(by_place) from error
    for index, step in enumerate(hunt.steps):
        if step.scroll:
            problem = _("A file cannot name a saved scroll. Give the clue as “text”.")
            raise ValidationError({f"steps.{index}.scroll": problem})
    return hunt


def _in_words(error: ErrorDetails) -> str:
    """Say what pydantic refused in the reader's language, since its own messages are English."""
    match error["type"]:
        case "extra_forbidden":
            return _("A hunt has no such key.")
        case "string_type":
            return _("This must be text, in quotation marks.")
        case "list_type":
            return _("This must be a list, in square brackets.")
        case "string_too_long":
            return _("The limit is %(length)d characters.") % {"length": error["ctx"]["max_length"]}
        case "too_short" | "too_long":
            problem = _("A hunt has 1 to %(most)d steps, and this has %(count)d.")
            return problem % {"most": MOST_STEPS, "count": len(error["input"])}
    return _("This cannot be %(value)s.") % {
        "value": one_line(to_json(error["input"]).decode(), 40)
    }


def create_hunt(request: HttpRequest, given: NewHunt) -> Hunt:
    """Raises ValidationError or StorageFullError, and then saves nothing."""
    # The ids are those of the hunt that the file was made from.
    steps = step_changes(request, [step.model_copy(update={"id": None}) for step in given.steps])
    return building.create_hunt(request.user, title=given.title, intro=given.intro, steps=steps)


def step_changes(
    request: HttpRequest, given: Sequence[StepIn], stored: Sequence[Step] = ()
) -> list[StepChange]:
    unused = {step.code: step for step in stored}
    changes = []
    for index, wanted in enumerate(given):
        step = unused.pop(wanted.id, None) if wanted.id else building.new_step()
        if step is None:
            problem = "The hunt has no such step, or it is given twice."
            raise ValidationError({f"steps.{index}.id": problem})
        values = wanted.model_dump(exclude_unset=True)
        # A lock's keyword that is sent back as it came does not become the step's own.
        if step.keyword_from_previous and wanted.keyword == step.keyword:
            del values["keyword"]
        if wanted.scroll:
            try:
                building.copy_scroll(step, own_scroll(request, wanted.scroll))
            except ValidationError as error:
                raise ValidationError({f"steps.{index}.scroll": error.messages}) from error
        elif wanted.spells and not wanted.id:
            values["lang"] = _keep_spells(step, wanted)
        changes.append(StepChange(step, values))
    return changes


@heavy_work()
def _keep_spells(step: Step, wanted: StepIn) -> str:
    """Give a new step the scroll that came with it, if that reads as its clue on this site.

    Returns the step's language, which is English if the scroll must be written again and the site
    cannot write its own.
    """
    with suppress(ScrollError):
        options = ScrollOptions.of(step.options.values() | wanted.model_dump(exclude_unset=True))
        reading = read_scroll(
            wanted.spells, options.lang, alphabet=options.alphabet, keyword=options.keyword
        )
        text, message = printable(wanted.text), reading.data.decode(errors="replace")
        is_same = (
            _words(text) == _words(message) if options.alphabet == "letters" else text == message
        )
        if is_same and keep_names(reading.lang, reading.spells):
            step.text, step.message = text, message
            step.spells = printable(wanted.spells, " ")
            step.options = replace(options, lang=reading.lang)
            return reading.lang
    return match_language(wanted.lang or ENGLISH, current_catalogue().writable_languages) or ENGLISH


def _words(text: str) -> list[str]:
    """Leave out all marks, since a kept scroll may have dropped some that are refused today."""
    words = ("".join(filter(str.isalnum, word)) for word in text.split())
    return [comparable(word) for word in words if word]
