"""No sequence of changes breaks a scroll, and whatever no scroll holds can be undone."""

from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from unittest import mock

import pytest
from django.db import OperationalError, transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import codec
from tests.translations.helpers import (
    database,
    editing,
    import_file,
    revert_latest,
    sheet,
    translate,
    write_scroll,
)
from translations import models
from translations.core.bundled import Bundle, BundledSpell
from translations.core.letters import fold
from translations.core.rules import edits
from translations.core.rules.problems import RefusedError
from translations.core.rules.upgrading import upgrade
from translations.current import current_catalogue, current_records
from translations.services import revisions
from translations.services.permanence import records_for_database
from translations.services.revisions import revert, revising

# So few letters that names clash, come back and run together all the time.
names = st.text("aÁb '", min_size=1, max_size=4)
languages = st.sampled_from(["fr", "de", "it"])
levels = st.integers(0, 9)
actions = st.sampled_from(["withdraw", "publish", "delete"])
picks = st.integers(0, 1000)

SPELLS = [
    BundledSpell(f"Spell {letter}", n % 10, "", frozenset(), "", True)
    for n, letter in enumerate("cdefghijklmnop")
]
BUNDLE = {lang: {each.name: f"{lang} {each.name}" for each in SPELLS} for lang in ("fr", "de")}
EVERY_BYTE = bytes(range(256))


class Curation(RuleBasedStateMachine):
    outcomes = Counter()

    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)
        self.scrolls, self.catalogue = [], None
        # The test's own account of the names that scrolls may hold, by language and text.
        self.promised = {(name.lang, name.text) for name in current_records().used}
        # The names of imported spells.db files, which may be read without being written.
        self.imported = set()

    def teardown(self):
        self.cleanup.close()

    @contextmanager
    def attempt(self, kind, *, must_pass=False):
        before = current_catalogue()
        try:
            yield
        except RefusedError:
            assert not must_pass
            assert current_catalogue() is before
            self.outcomes[kind, "refused"] += 1
        else:
            self.outcomes[kind, "saved"] += current_catalogue() is not before

    def spell(self, pick):
        spells = sorted(current_records().spells.items())
        # Half of the picks go to the few spells that were added along the way.
        if pick % 2:
            spells = [item for item in spells if not item[0].startswith("spell")] or spells
        return spells[pick // 2 % len(spells)]

    def promise(self, records, *languages):
        live = filter(records.is_live, records.used)
        self.promised |= {(name.lang, name.text) for name in live if name.lang in languages}

    @rule(lang=languages | st.just("en"))
    def write(self, lang):
        if lang in current_catalogue().writable_languages:
            self.promise(current_records(), lang)
            self.scrolls.append((lang, write_scroll(lang, EVERY_BYTE, len(self.scrolls))))
            self.outcomes["write", "saved"] += 1

    @rule(lang=languages | st.just("en"))
    def write_on_a_full_disk(self, lang):
        full = mock.patch.object(revisions, "write_rows", side_effect=OperationalError)
        with full, suppress(codec.OptionError):
            self.scrolls.append((lang, write_scroll(lang, EVERY_BYTE, len(self.scrolls))))

    @rule()
    def export(self):
        records = records_for_database()
        self.promise(records, "en", *records.languages)

    @rule(lang=languages, pick=picks, other=picks, text=names)
    def slip_and_put_right(self, lang, pick, other, text):
        records, before = current_records(), current_catalogue()
        taken = {letters for name, letters in records.used.items() if name.lang == lang}
        if lang not in records.languages or not fold(text) or fold(text) in taken or "  " in text:
            return
        translate(lang, self.spell(pick)[0], text)
        revert_latest()
        assert all(
            current_catalogue().names(each) == before.names(each) for each in before.languages
        )
        translate(lang, self.spell(other)[0], text)
        self.outcomes["slip", "saved"] += 1

    @rule(name=names, wrong=levels, right=levels)
    def add_at_the_wrong_level_and_put_right(self, name, wrong, right):
        key = current_records().key_for(name)
        try:
            with editing() as draft:
                edits.add_spell(draft, name, wrong, "")
        except RefusedError:
            return
        # Unless an unmatched row has just become its translation, and clashes at the new level.
        is_alone = not any(row[1] == key for row in current_records().translations)
        with self.attempt("level", must_pass=is_alone), editing() as draft:
            edits.edit_spell(draft, key, name=name, school="", retired=False, level=right)

    @rule(shift=st.integers(0, 2), then=st.none() | actions)
    def import_a_language(self, shift, then):
        rows = (f"it,{spell.name},it {SPELLS[n - shift].name}" for n, spell in enumerate(SPELLS))
        is_unused = not any(lang == "it" for lang, _ in self.promised)
        with self.attempt("language", must_pass=is_unused):
            import_file(sheet(*rows), overwrite=True)
        if then:
            self.change_language("it", then)

    @rule(lang=languages, action=actions)
    def change_language(self, lang, action):
        if lang not in current_records().languages:
            return
        is_unused = not any(code == lang for code, _ in self.promised)
        must_pass = action == "withdraw" or (action == "delete" and is_unused)
        with self.attempt(action, must_pass=must_pass), editing() as draft:
            if action == "delete":
                draft.put_language(lang, None)
            else:
                getattr(edits, action)(draft, lang)

    @rule(pick=picks, level=st.none() | levels)
    def move_or_delete_spell(self, pick, level):
        key, spell = self.spell(pick)
        with self.attempt("level"), editing() as draft:
            if level is None:
                edits.delete_spell(draft, key)
            else:
                edits.edit_spell(draft, key, name=spell.name, school="", retired=False, level=level)

    @rule(pick=picks)
    def hide(self, pick):
        records = current_records()
        if retired := [name for name in records.names if not records.is_live(name)]:
            with self.attempt("hide", must_pass=True), editing() as draft:
                edits.hide_name(draft, retired[pick % len(retired)])

    @rule(lang=languages, pick=picks, text=names | st.just(""))
    def edit_or_delete(self, lang, pick, text):
        with self.attempt("edit"):
            translate(lang, self.spell(pick)[0], text)

    @rule(name=names, level=levels)
    def add_spell(self, name, level):
        with self.attempt("add"), editing() as draft:
            edits.add_spell(draft, name, level, "")

    @rule(pick=picks, name=st.none() | names, retired=st.booleans())
    def rename_or_retire_spell(self, pick, name, retired):
        key, spell = self.spell(pick)
        with self.attempt("spell"), editing() as draft:
            edits.edit_spell(
                draft, key, name=name or spell.name, level=spell.level, school="", retired=retired
            )

    @rule(
        spells=st.lists(st.tuples(names, levels, st.just("")), max_size=2),
        rows=st.lists(st.tuples(languages, picks | names, names), min_size=1, max_size=3),
        overwrite=st.booleans(),
    )
    def import_rows(self, spells, rows, overwrite):
        rows = [
            (lang, self.spell(orig)[1].name if isinstance(orig, int) else orig, tran)
            for lang, orig, tran in rows
        ]
        data = database(spells, rows) if spells else sheet(*map(",".join, rows))
        if spells:
            self.imported |= {
                text.strip() for text in (*(row[0] for row in spells), *(row[2] for row in rows))
            }
        with self.attempt("import"):
            import_file(data, overwrite=overwrite)

    @rule(row=picks, pick=picks)
    def link(self, row, pick):
        if unmatched := sorted(current_records().unmatched()):
            with self.attempt("link"), editing() as draft:
                edits.link(draft, *unmatched[row % len(unmatched)], self.spell(pick)[1].name)

    @rule(dropped=st.sampled_from(SPELLS), renamed=st.sampled_from(SPELLS), text=names)
    def upgrade_bundle(self, dropped, renamed, text):
        french = {**BUNDLE["fr"], renamed.name: text}
        del french[dropped.name]
        before = current_catalogue()
        with revising(models.Revision.Kind.BUNDLE) as draft:
            upgrade(draft, Bundle(SPELLS, {"fr": french}))
        self.promised.add(("fr", text))
        self.outcomes["upgrade", "saved"] += current_catalogue() is not before

    @rule(pick=picks)
    def revert_any(self, pick):
        logged = list(models.Revision.objects.filter(changes__isnull=False).distinct())
        if logged:
            with self.attempt("revert"):
                revert(logged[pick % len(logged)].changes.all())

    @invariant()
    def every_scroll_so_far_decodes(self):
        catalogue = current_catalogue()
        if catalogue is self.catalogue:
            return
        self.catalogue = catalogue
        assert "en" in catalogue.writable_languages
        for lang, scroll in self.scrolls:
            assert codec.decode(scroll, lang, catalogue=catalogue) == EVERY_BYTE

    @invariant()
    def only_promised_names_outlive_their_rows(self):
        records = current_records()
        for lang, text, key in records.used:
            row = records.translation(lang, key)
            present = records.spells[key].name if lang == "en" else row and row.tran
            assert text == present or (lang, text) in self.promised or text in self.imported


@pytest.mark.slow
@pytest.mark.django_db
def test_every_scroll_written_along_the_way_still_decodes():
    for model in (models.Translation, models.UsedName, models.Spell, models.CatalogueState):
        model.objects.all().delete()
    with revising(models.Revision.Kind.BUNDLE) as draft:
        upgrade(draft, Bundle(SPELLS, BUNDLE))

    run_state_machine_as_test(Curation, settings=settings(max_examples=40, stateful_step_count=40))

    # Only the frequent outcomes: Hypothesis draws other steps whenever the source changes.
    both = ("edit", "add", "import", "level")
    for kind in (*both, "spell", "language", "upgrade", "revert", "write", "slip", "withdraw"):
        assert Curation.outcomes[kind, "saved"], kind
    for kind in (*both, "delete"):
        assert Curation.outcomes[kind, "refused"], kind
