"""The forms that edit a saved dungeon. They ask before a button destroys anything."""

from hashlib import sha256
from typing import Any, Generic, TypeVar

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from basednd_common.forms import EditForm
from dungeons.core.edits import wandering_field
from dungeons.core.model import Contents, DungeonError
from dungeons.editors import AreaEditor, Editor, clean_note
from dungeons.models import CLUE_LENGTH, LARGEST_FIGURE, NAME_LENGTH
from history.entries import StorageFullError

E = TypeVar("E", bound=Editor)


class NoteField(forms.CharField):
    def __init__(self, rows: int = 4, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(required=False, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        try:
            return clean_note(value or "")
        except DungeonError as error:
            raise forms.ValidationError(str(error)) from error


def _figure(label: StrOrPromise) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=LARGEST_FIGURE)


class _EditorForm(EditForm, Generic[E]):
    """Saves what was typed, and does what its button says.

    If that would destroy anything, it saves nothing and lists the `losses`. The button that agrees
    to them names them by a digest, so that it agrees to no others.
    """

    def __init__(self, editor: E, data: QueryDict | None = None) -> None:
        super().__init__(data, initial=editor.fields())
        self.editor, self.is_rewritten = editor, bool(editor.note.edits)
        self.action = self.data.get("action", "").partition(":")[0]
        self.losses: list[tuple[object, object]] = []

    @property
    def agreed_action(self) -> str:
        losses = ascii([text for _label, text in self.losses])
        return f"{self.action}:{sha256(losses.encode()).hexdigest()[:16]}"

    def save(self) -> bool:
        if not self.is_valid():
            return False
        try:
            with transaction.atomic():
                self._save()
                must_ask = bool(self.losses) and self.data.get("action") != self.agreed_action
                transaction.set_rollback(must_ask)
        except (DungeonError, StorageFullError) as error:
            self.add_error(None, str(error))
            return False
        return not must_ask

    def _save(self) -> None:
        editor = self.editor
        # What the user types over is no loss, so it is replaced before the count.
        editor.change(self._changes())
        before = editor.written()
        self._act()
        after, taken_back = editor.written(), editor.save()
        self.losses = [
            (self[name].label, value) for name, value in before if (name, value) not in after
        ]
        scroll = _("The scroll from %(area)s, which you handed out, is taken from the players.")
        self.losses += [(_("Clue"), scroll % {"area": area_id}) for area_id in taken_back]

    def _act(self) -> None:
        """What was typed goes on top of a reset."""
        if self.action == "reset":
            self.editor.change(dict.fromkeys(self.editor.rolled()))
            self.editor.change(self._changes())

    def _changes(self) -> dict[str, Any]:
        """The stored fields that the user changed. A blank figure is 0."""
        values = {key: self.cleaned_data[key] for key in self.changed_data if key in self.initial}
        return {name: 0 if value is None else value for name, value in values.items()}


class DungeonForm(_EditorForm[Editor]):
    # Translators: The opening of an adventure, which draws the party in.
    hook = NoteField(
        label=_("Hook"),
        help_text=_("Who was here, what went wrong, and why the party comes. It heads your key."),
    )

    def __init__(self, editor: Editor, data: QueryDict | None = None) -> None:
        super().__init__(editor, data)
        for level in editor.dungeon.levels:
            self.fields[wandering_field(level.depth)] = NoteField(
                label=_("Wandering monsters on level %(depth)s") % {"depth": level.depth},
                help_text=_("One encounter on each line. The die has a side for each."),
                rows=16,
            )


class AreaForm(_EditorForm[AreaEditor]):
    name = forms.CharField(
        label=_("Name"),
        required=False,
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
    )
    description = NoteField(label=_("Description"), rows=2)
    monsters = NoteField(label=_("Monsters"))
    treasure = NoteField(label=_("Treasure"))
    traps = NoteField(label=_("Traps"), rows=2)
    # Translators: What an adventure puts in a room: someone to talk to, something to meddle with.
    story = NoteField(label=_("Story"), rows=6)
    monster_count = _figure(pgettext_lazy("of monsters", "Number"))
    monster_xp = _figure(_("XP"))
    carried_gp = _figure(_("Carried gp"))
    carried_magic_items = _figure(_("Carried magic"))
    treasure_gp = _figure(_("Value in gp"))
    magic_items = _figure(_("Magic items"))
    clue = forms.CharField(
        label=_("Clue"),
        required=False,
        max_length=CLUE_LENGTH,
        widget=forms.TextInput({"dir": "auto"}),
        help_text=_("A few words, which the party finds here as a scroll of spell names."),
    )
    read_aloud = NoteField(
        label=_("Read-aloud text"),
        help_text=_("Players can read it once the area is on their map."),
    )
    private = NoteField(
        label=_("GM’s notes"), help_text=_("Only you, and anyone with a GM’s link, can see these.")
    )
    contents = forms.TypedChoiceField(
        label=_("Restock with"),
        choices=[
            ("", _("Whatever the dice say")),
            (Contents.MONSTER.value, _("A monster")),
            (Contents.MONSTER_AND_TREASURE.value, _("A monster and treasure")),
            (Contents.TREASURE.value, _("Treasure")),
            (Contents.EMPTY.value, _("Nothing")),
        ],
        coerce=Contents,
        empty_value=None,
        required=False,
    )

    def __init__(self, editor: AreaEditor, data: QueryDict | None = None) -> None:
        super().__init__(editor, data)
        if not editor.area.story and "story" not in editor.note.edits:
            del self.fields["story"]
        # Validation puts in one that another tab has saved since, which the user has not read.
        self.shown_description = self.data.get("description", "")

    def _act(self) -> None:
        """What was typed goes on top of an undo, and into the undo of a restock."""
        super()._act()
        if self.action == "undo":
            self.editor.undo_restock()
            self.editor.change(self._changes())
        elif self.action == "restock":
            self.editor.restock(self.cleaned_data["contents"])
        elif self.action == "describe":
            self.editor.add_read_aloud(self.shown_description)
