"""A hunt as it stands on the builder's page, before it is saved.

This is not a formset, which matches forms to rows by position: another tab may have moved the
steps. Each form's prefix is its step's code, and the page's hidden `step` fields give the order.
"""

import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl
from zlib import crc32

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from codec.saving import own_scroll
from history.entries import StorageFullError
from puzzles.hunts import building
from puzzles.hunts.forms import HuntForm, StepForm
from puzzles.hunts.models import MOST_STEPS, Hunt, Step
from puzzles.models import Worksheet

_KEY = re.compile("[0-9a-f]{32}")
_NOT_REMOVED = gettext_lazy(
    "A step that you removed has been changed elsewhere, so it is still here. "
    "Look at it, and remove it again if you still want to."
)


class Draft:
    def __init__(
        self, request: HttpRequest, hunt: Hunt | None, data: QueryDict | None = None, **initial: str
    ) -> None:
        self.request, self.hunt = request, hunt
        self.stored = {step.code.hex: step for step in hunt.steps.all()} if hunt else {}
        # The page sends these back, so that what another tab has saved is not lost unseen.
        self.versions = {key: _version(step) for key, step in self.stored.items()}
        self._loaded = dict(parse_qsl(data.get("versions", ""))) if data else {}
        self.errors: list[str] = []
        self.outcome = building.Outcome([], {})
        # The losses that the page named, and that its user has agreed to.
        self._accepted = set(data.get("accepted", "").split() if data else [])
        if hunt:
            initial = {"title": hunt.entry.title, "intro": hunt.intro}
        self.form = HuntForm(data, initial=initial)
        if data is None:
            self.steps = [StepForm(step, prefix=key) for key, step in self.stored.items()]
        else:
            self.steps = self._posted_steps(data)
        # Validating also merges in what was saved elsewhere, so it comes before any rendering.
        self._invalid_forms = [form for form in (self.form, *self.steps) if not form.is_valid()]

    def add_clue(self, **values: Any) -> None:
        """Add a step that is written like the last one."""
        if self.steps:
            values = {name: self.steps[-1][name].value() for name in ("lang", "books")} | values
        self._add(building.new_step(), **values)

    def add_scroll(self, code: str) -> None:
        step = building.new_step()
        try:
            building.copy_scroll(step, own_scroll(self.request, code))
        except Http404:
            self.errors.append(_("Choose one of your saved scrolls to add."))
        except ValidationError as error:
            self.errors += error.messages
        else:
            self._add(step, scroll=code)

    def move(self, key: str, places: int) -> None:
        for index, form in enumerate(list(self.steps)):
            if form.prefix == key:
                self.steps.insert(max(index + places, 0), self.steps.pop(index))

    def remove(self, key: str) -> None:
        if self._is_changed_elsewhere(key):
            self.errors.append(str(_NOT_REMOVED))
        else:
            self.steps = [form for form in self.steps if form.prefix != key]

    def put_back(self, key: str) -> None:
        if (step := self.stored.get(key)) and all(form.prefix != key for form in self.steps):
            self.steps.insert(step.position, StepForm(step, prefix=key))

    def save(self) -> Hunt | None:
        """Save the hunt, or record why not: in the errors, or as losses to agree to first."""
        if self.errors or self._invalid_forms:
            return None
        values = self.form.cleaned_data
        steps = [form.change(is_first=form is self.steps[0]) for form in self.steps]
        try:
            if self.hunt is None:
                return building.create_hunt(self.request.user, **values, steps=steps)
            with transaction.atomic():
                self.outcome = building.update_hunt(self.hunt, **values, steps=steps)
                if self.outcome.losses.keys() - self._accepted:
                    transaction.set_rollback(True)
                    return None
        except StorageFullError as error:
            self.errors.append(str(error))
        except ValidationError as error:
            for place, problems in error.update_error_dict({}).items():
                self._add_problems(place, problems)
        else:
            return self.hunt
        return None

    def _add_problems(self, place: str, problems: Any) -> None:
        match place.split("."):
            case ["steps", index, field]:
                self.steps[int(index)].add_error(field, problems)
            case ["steps", index]:
                self.steps[int(index)].add_error(None, problems)
            case ["steps"]:
                self.form.add_error(None, problems)
            case _:
                self.form.add_error(place, problems)

    def _add(self, step: Step, **values: Any) -> None:
        step.method_hints, step.worksheet = True, Worksheet.HINT
        self.steps.append(StepForm(step, prefix=step.code.hex, **values))

    def _posted_steps(self, data: QueryDict) -> list[StepForm]:
        # Steps added elsewhere can take a page past the limit, which saving then refuses.
        keys = list(dict.fromkeys(filter(_KEY.fullmatch, data.getlist("step"))))[: 2 * MOST_STEPS]
        forms = [
            StepForm(self.stored.get(key) or self._new_step(data, key), data, prefix=key)
            for key in keys
        ]
        if list(self._loaded) != list(self.stored):
            self.errors.append(
                _(
                    "Steps were added, removed or moved elsewhere while you were editing. "
                    "Any new ones are now at the end. Saving again keeps the list as it is here."
                )
            )
            seen = {*self._loaded, *keys}
            forms += [StepForm(step, prefix=k) for k, step in self.stored.items() if k not in seen]
        for key in self._loaded:
            if key not in keys and self._is_changed_elsewhere(key):
                self.errors.append(str(_NOT_REMOVED))
                forms.append(StepForm(self.stored[key], prefix=key))
        return forms

    def _is_changed_elsewhere(self, key: str) -> bool:
        return key in self.versions and self.versions[key] != self._loaded.get(key)

    def _new_step(self, data: QueryDict, key: str) -> Step:
        step = building.new_step()
        if code := data.get(f"{key}-scroll"):
            # If the scroll has been deleted since, the clue on the page is written afresh.
            with suppress(Http404, ValidationError):
                building.copy_scroll(step, own_scroll(self.request, code))
        return step


def _version(step: Step) -> str:
    return str(crc32(repr(building.step_values(step)).encode()))
