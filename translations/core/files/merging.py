"""Merging a file's rows into a draft."""

from dataclasses import dataclass, field

from basednd_common.core.translation import gettext as _
from translations.core.bundled import find_bundled_spell, is_default
from translations.core.catalogue import ENGLISH
from translations.core.files.contents import Contents, SpellRow, TranslationRow
from translations.core.files.exporting import Baseline
from translations.core.files.reports import Line, Outcome, Report
from translations.core.language_names import Languages, unknown_code_warning
from translations.core.letters import fold
from translations.core.rules.draft import Draft
from translations.core.rules.problems import Problem, quote
from translations.core.rules.records import Source, SpellRecord, TranslationRecord, UsedName
from translations.core.rules.spelling import same_spelling, tidy, tidy_code


def merge(
    draft: Draft, contents: Contents, languages: Languages, site: str, *, overwrite: bool
) -> Report:
    """Apply a file's rows. Rows that it does not mention stay as they are.

    `site` is what `export_contents` was given, by which this site's own exports are recognised.
    """
    draft.problems += contents.problems
    draft.warnings += contents.warnings
    codes = {
        name: languages.find(name) or tidy_code(name)
        for name in dict.fromkeys(row.lang for row in contents.translations)
    }
    merger = _Merger(draft, overwrite, contents.is_database, site)
    spells = [merger.spell(row) for row in contents.spells]
    translations = [merger.translation(codes[row.lang], row) for row in contents.translations]
    # Other programs write scrolls straight from a spells.db, even with names that are not applied.
    if contents.is_database and not draft.problems:
        for name, place in merger.names.items():
            live = name._replace(text=draft.records.live_name(name.lang, name.key))
            draft.make_permanent(live if same_spelling(live.text, name.text) else name, place)
    return Report(
        list(filter(None, spells)),
        list(filter(None, translations)),
        contents.blank_rows,
        contents.is_workbook,
        permanent=len(draft.records.names) - len(draft.base.names),
        new_languages=sorted(draft.records.languages.keys() - draft.base.languages.keys()),
        matched_languages={name: code for name, code in codes.items() if tidy_code(name) != code},
    )


@dataclass
class _Merger:
    draft: Draft
    overwrite: bool
    is_database: bool
    site: str
    # The first text and place that the file gives for each language and key.
    seen: dict[tuple[str, str], tuple[str, str]] = field(default_factory=dict)
    # Every name that the file gives a spell, with its place.
    names: dict[UsedName, str] = field(default_factory=dict)

    def spell(self, row: SpellRow) -> Line | None:
        draft, name, school = self.draft, tidy(row.name), tidy(row.school)
        key = draft.records.key_for(name)
        current = draft.records.spells.get(key)
        is_repeat = (ENGLISH, key) in self.seen
        check_level = draft.level_error if is_repeat else draft.level_change_error
        if error := check_level(key, row.level):
            if current and current.name != name:
                message = _("%(name)s has the letters of %(spell)s.")
                error = f"{message % {'name': quote(name), 'spell': current.name}} {error}"
            draft.refuse(error, ENGLISH, key, row.place)
            return None
        if current and _is_srd_name(name, key, current):
            name = current.name
        record = SpellRecord(
            name, row.level, school or (current.school if current else ""), Source.IMPORT
        )
        if current is None:
            outcome = Outcome.ADDED
        elif is_repeat:
            outcome = Outcome.ALTERNATIVE
        elif _is_same_spell(current, record):
            outcome = Outcome.KEPT
        else:
            outcome = self._changed_or_protected(current)
        self.seen[ENGLISH, key] = (name, row.place)
        self.names[UsedName(ENGLISH, name, key)] = row.place

        if current is None or outcome == Outcome.CHANGED:
            draft.put_spell(key, record, row.place)
        # Importing the site's own export must not add to the spells that it writes by default.
        elif (
            outcome == Outcome.KEPT
            and self._becomes_imported(ENGLISH, current)
            and is_default(key, current.level, own=False)
        ):
            draft.put_spell(key, current._replace(source=Source.IMPORT), row.place)
        return Line(outcome, row.place, ENGLISH, name, _describe(current), _describe(record))

    def translation(self, lang: str, row: TranslationRow) -> Line | None:
        draft, records = self.draft, self.draft.records
        orig, tran = tidy(row.orig), tidy(row.tran)
        key = records.key_for(orig)
        spell = records.spells.get(key)
        if row.level is not None and (error := draft.level_error(key, row.level)):
            draft.refuse(error, lang, key, row.place)
            return None
        if lang == ENGLISH and spell and records.key_for(tran) == key:
            return Line(Outcome.KEPT, row.place, lang, spell.name, spell.name, tran)
        if lang not in records.languages and not self._start_language(lang, row.place):
            return None

        row = row._replace(lang=lang, orig=spell.name if spell else orig, tran=tran)
        old = self._present_name(lang, key)
        if (lang, key) in self.seen:
            outcome = self._repeated(key, row)
        else:
            self.seen[lang, key] = (tran, row.place)
            outcome = self._put(key, row)
        if spell:
            self.names[UsedName(lang, tran, key)] = row.place
        elif records.translation(lang, key) and outcome != Outcome.PROTECTED:
            outcome = Outcome.UNMATCHED
        return Line(outcome, row.place, lang, row.orig, old, tran)

    def _start_language(self, lang: str, place: str) -> bool:
        started = self.draft.start_language(lang, place)
        if started and (warning := unknown_code_warning(lang, self.draft.base.languages)):
            self.draft.warnings.append(Problem(warning, lang, place=place))
        return started

    def _put(self, key: str, row: TranslationRow) -> Outcome:
        draft, current = self.draft, self.draft.records.translations.get((row.lang, key))
        baseline = Baseline.parse(row.based_on, self.site, row.lang, key)
        # An unmatched row that has been linked or dismissed needs nothing more.
        is_matched = key in draft.records.spells
        if current and same_spelling(current.tran, row.tran):
            if not is_matched:
                return Outcome.KEPT
            if not current.retired:
                return self._review(key, row, current, baseline)
        if baseline and baseline.has_name(row.tran):
            return Outcome.OUTDATED

        outcome = self._changed_or_protected(current) if current else Outcome.ADDED
        if baseline and not baseline.has_name(present := self._present_name(row.lang, key)):
            if not self.overwrite:
                return Outcome.CONFLICT
            message = _("%(name)s replaces %(other)s, which was set after the export.")
            names = {"name": quote(row.tran), "other": quote(present)}
            draft.warnings.append(Problem(message % names, row.lang, (key,), row.place))
        if outcome != Outcome.PROTECTED:
            reviewed = is_matched and bool(row.reviewed)
            source = Source.CURATOR if reviewed else Source.IMPORT
            record = TranslationRecord(row.orig, row.tran, source, reviewed=reviewed)
            draft.put_translation(row.lang, key, record, row.place)
        return outcome

    def _review(
        self, key: str, row: TranslationRow, current: TranslationRecord, baseline: Baseline | None
    ) -> Outcome:
        """Apply the status of a row whose name is the catalogue's."""
        # Without a baseline, "unreviewed" may only mean that the sheet is older than the review.
        exported = baseline.reviewed if baseline else False
        if row.reviewed is not None and row.reviewed not in (exported, current.reviewed):
            record = current._replace(reviewed=row.reviewed, source=Source.CURATOR)
            self.draft.put_translation(row.lang, key, record, row.place)
            return Outcome.REVIEWED if row.reviewed else Outcome.UNREVIEWED
        if baseline is None and self._becomes_imported(row.lang, current):
            record = current._replace(source=Source.IMPORT)
            self.draft.put_translation(row.lang, key, record, row.place)
        return Outcome.KEPT

    def _repeated(self, key: str, row: TranslationRow) -> Outcome:
        first, first_place = self.seen[row.lang, key]
        if same_spelling(first, row.tran):
            return Outcome.KEPT
        if not self.is_database:
            message = _("%(spell)s is %(name)s here, but %(other)s in %(place)s. Keep one of them.")
            names = {"spell": quote(row.orig), "name": quote(row.tran), "other": quote(first)}
            self.draft.refuse(message % {**names, "place": first_place}, row.lang, key, row.place)
        return Outcome.ALTERNATIVE

    def _present_name(self, lang: str, key: str) -> str:
        record = self.draft.records.translation(lang, key)
        return record.tran if record else ""

    def _changed_or_protected(self, current: SpellRecord | TranslationRecord) -> Outcome:
        protected = current.source == Source.CURATOR and not self.overwrite
        return Outcome.PROTECTED if protected else Outcome.CHANGED

    def _becomes_imported(self, lang: str, current: SpellRecord | TranslationRecord) -> bool:
        """Say whether a bundled row that the file agrees with becomes an imported one.

        Upgrades then leave it as the file has it.
        """
        return current.source == Source.BUNDLE and self.draft.may_edit(lang)


def _is_srd_name(name: str, key: str, spell: SpellRecord) -> bool:
    bundled = find_bundled_spell(key, spell.level)
    return bundled is not None and fold(bundled.srd_name) == fold(name)


def _is_same_spell(current: SpellRecord, imported: SpellRecord) -> bool:
    return (
        same_spelling(current.name, imported.name)
        and current.level == imported.level
        and current.school.casefold() == imported.school.casefold()
        and not current.retired
    )


def _describe(spell: SpellRecord | None) -> str:
    if spell is None or spell.retired:
        return ""
    text = _("%(name)s (level %(level)d %(school)s)") % spell._asdict()
    return text.replace(" )", ")")
