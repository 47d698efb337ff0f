import io
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from openpyxl import Workbook

from tests.translations.helpers import (
    database,
    editing,
    import_file,
    name_of,
    readable,
    sheet,
    translate,
)
from translations.core.files.reports import Outcome
from translations.core.rules import edits
from translations.core.rules.problems import RefusedError
from translations.current import current_catalogue, current_records
from translations.services import imports
from translations.services.revisions import catalogue_lock

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def test_a_three_row_sheet_changes_three_rows(run_import):
    before = current_records().translations
    output = run_import(sheet("fr,Wish,Désir", "FR,hunter’s mark,Marque", "de,Light,Schein"))
    changed = dict(current_records().translations.items() - before.items())
    assert changed.keys() == {("fr", "wish"), ("fr", "huntersmark"), ("de", "light")}
    assert not any(record.model_translated for record in changed.values())
    assert output == "Translations: 0 added, 3 changed, 0 kept, 0 unmatched.\n"


def test_a_dry_run_lists_the_changes_and_makes_none(run_import):
    before, old = current_catalogue(), name_of("fr", "wish")
    assert f"row 2: [fr] Wish: {old} -> Désir" in run_import(sheet("fr,Wish,Désir"), "--dry-run")
    assert current_catalogue() is before
    with pytest.raises(CommandError, match=r"row 2: .*no letters"):
        run_import(sheet("fr,Wish,12"), "--dry-run")


def test_a_curators_edit_stays_unless_overwritten(run_import):
    translate("fr", "wish", "Grand vœu")
    assert "Wish: Grand vœu, not Désir" in run_import(sheet("fr,Wish,Désir"))
    assert name_of("fr", "wish") == "Grand vœu"
    assert "Désir" not in readable("fr")
    run_import(sheet("fr,Wish,Désir"), "--overwrite")
    assert name_of("fr", "wish") == "Désir"


def test_every_name_that_a_database_could_write_becomes_readable():
    translate("fr", "gate", "Grande porte")
    rows = [("fr", "Wish", "Désir"), ("fr", "Wish", "Envie"), ("fr", "Gate", "Huis")]
    import_file(database([], rows))
    assert (name_of("fr", "wish"), name_of("fr", "gate")) == ("Désir", "Grande porte")
    assert readable("fr")["Envie"] == readable("fr")["Huis"] == 9


def test_a_database_without_schools_leaves_the_known_ones():
    import_file(database([("Wish", 9, None), ("Gate", 9, ""), ("Tidy Up", 1, None)]))
    schools = [current_records().spells[key].school for key in ("wish", "gate", "tidyup")]
    assert schools == ["Conjuration", "Conjuration", ""]


def test_a_sheet_may_repeat_a_row_but_not_contradict_it():
    import_file(sheet("fr,Wish,Désir", "fr,Wish,Désir"))
    with pytest.raises(RefusedError, match=r"row 3: .*“Envie” here, but “Désir” in row 2"):
        import_file(sheet("fr,Wish,Désir", "fr,WISH,Envie"))


def test_an_apostrophe_that_a_spreadsheet_curled_is_no_change():
    translate("fr", "wish", "Vœu d'or")
    assert import_file(sheet("fr,Wish,Vœu d’or"), overwrite=True).lines(Outcome.KEPT)


def test_a_database_that_is_still_being_written_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "open.db")) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE spell (name);")
        with pytest.raises(CommandError, match="Close the program"):
            call_command("import_spells", tmp_path / "open.db")


def test_the_commands_work_on_a_new_data_folder_and_an_import_outlives_the_process(
    basednd, tmp_path
):
    missing = basednd("import_spells", "nowhere.db")
    assert missing.returncode == 1
    assert missing.stderr.endswith(b"nowhere.db: No such file or directory\n")
    assert not (tmp_path / "nowhere.db").exists()

    (tmp_path / "in.csv").write_bytes(sheet("fr,Wish,Désir", "fr,Wsh,Vœu"))
    imported = basednd("import_spells", "in.csv", PYTHONIOENCODING="ascii")
    assert (imported.returncode, imported.stderr) == (0, b"")
    assert rb"Wsh: V\u0153u" in imported.stdout
    assert basednd("export_spells", "out.csv").returncode == 0
    assert "fr,Wish,Désir,9,Conjuration,unreviewed" in (tmp_path / "out.csv").read_text("utf-8")


def test_a_workbook_says_why_a_formula_may_have_been_skipped(run_import):
    book, file = Workbook(), io.BytesIO()
    for row in (["English", "French"], ["Wish", "=A2"], ["Gate", "#N/A"], ["Light", "Lueur"]):
        book.active.append(row)
    book.save(file)
    assert "skipped: 2.\nA formula with an error" in run_import(file.getvalue())
    assert "formula" not in run_import(b"English,French\nWish,\nLight,Lueur")


def test_a_database_may_use_the_srds_short_names():
    report = import_file(database([("Acid Arrow", 2, "")], [("fr", "Acid Arrow", "Flèche")]))
    assert [line.outcome for line in report.spells] == [Outcome.KEPT]
    assert name_of("en", "melfsacidarrow") == "Melf's Acid Arrow"
    assert name_of("fr", "melfsacidarrow") == "Flèche"


def test_a_database_corrects_the_level_of_a_spell_that_no_scroll_holds():
    with editing() as draft:
        edits.add_spell(draft, "Tidy Up", 2, "")
    import_file(database([("Tidy Up", 3, "")]), overwrite=True)
    assert readable("en")["Tidy Up"] == 3
    with pytest.raises(RefusedError, match="spell row 2"):
        import_file(database([("Tidy Up", 3, ""), ("TIDY UP", 4, "")]))


def test_a_name_whose_language_is_a_failed_formula_is_not_filed_unnoticed(run_import):
    book, file = Workbook(), io.BytesIO()
    for row in (["lang", "orig", "tran"], ["fr", "Wish", "Désir"], ["#REF!", "Light", "Schein"]):
        book.active.append(row)
    book.save(file)
    with pytest.raises(CommandError, match="“Schein” has no language"):
        run_import(file.getvalue())
    assert "got the chosen one: “Schein”." in run_import(file.getvalue(), "--lang", "fr")


def test_a_failed_formula_beside_a_name_removes_nothing_and_is_mentioned(run_import):
    book, file = Workbook(), io.BytesIO()
    for row in (["English", "French", "German"], ["Wish", "#N/A", "Hoffnung"]):
        book.active.append(row)
    book.save(file)
    assert "A formula with an error" in run_import(file.getvalue(), "--overwrite")
    assert (name_of("fr", "wish"), name_of("de", "wish")) == ("Souhait", "Hoffnung")


def test_an_import_is_checked_again_if_the_catalogue_changes_before_it_gets_the_lock(monkeypatch):
    def overtaken():
        translate("fr", "light", "Désir")
        return catalogue_lock()

    monkeypatch.setattr(imports, "catalogue_lock", overtaken)
    with pytest.raises(RefusedError, match="“Désir” is the name of Light"):
        import_file(sheet("fr,Wish,Désir"))


@pytest.mark.parametrize(
    ("lang", "name", "encoding"),
    [("fr", "Œil", "mac-roman"), ("fr", "Désir", "cp1252"), ("zh-hant", "枯萎之術", "big5")],
)
def test_a_sheet_that_is_not_utf8_is_refused_until_its_encoding_is_given(
    run_import, lang, name, encoding
):
    data, before = f"English,{lang}\nWish,{name}".encode(encoding), current_records()
    with pytest.raises(CommandError, match=r"Line 2 .* UTF-8 or XLSX, or give --encoding"):
        run_import(data)
    assert current_records() is before
    run_import(data, "--encoding", encoding)
    assert name_of(lang, "wish") == name
