import csv
import io
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from tests.translations.helpers import editing, import_file, readable, sheet, translate
from translations.core.files.reports import Outcome
from translations.core.rules import edits
from translations.current import current_catalogue, current_records
from translations.models import Revision

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


AWKWARD = {
    "wish": "=HYPERLINK(A1)",
    "gate": "+Porte",
    "light": "'@Lueur",
    "fly": 'Vol;=cmd|"x", haut',
    "shield": "'Écu",
    "aid": "Translation",
    "bane": "Fl_x0041_au",
    "jump": "<r>Saut & bond</r>",
    "heal": "{=Soin}",
    "harm": "http://exemple.invalid/mal",
}


def use_awkward_names():
    with editing() as draft:
        for key, text in AWKWARD.items():
            edits.translate(draft, "fr", key, text)


@pytest.mark.parametrize(
    ("suffix", "lang"), [("db", ""), ("csv", ""), ("xlsx", "fr"), ("db", "en"), ("csv", "en")]
)
def test_an_export_imports_again_unchanged(export, suffix, lang):
    use_awkward_names()
    import_file(sheet("fr,-Wsh,=Vœu"))
    revisions = Revision.objects.count()
    report = import_file(export(suffix, "--lang", lang).read_bytes(), overwrite=True)
    assert len(report.lines(Outcome.KEPT)) > 300
    assert Revision.objects.exclude(kind="export").count() == revisions
    assert current_records().translation("de", "wish").model_translated


def test_exported_sheets_hold_no_formulas(export):
    use_awkward_names()
    text = export("csv", "--lang", "fr").read_text("utf-8")
    assert text.startswith("\ufefflang,orig,tran")
    for separator in ",;":
        cells = (cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row)
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)
    names = load_workbook(export("xlsx", "--lang", "fr")).active["C"]
    assert {cell.data_type for cell in names if cell.value} == {"s"}
    assert AWKWARD["wish"] in {cell.value for cell in names}


def test_an_exported_database_has_the_reference_schema_and_only_live_names(export):
    translate("fr", "wish", "Grand vœu")
    translate("fr", "gate", "")
    with closing(sqlite3.connect(export("db", "--lang", "fr"))) as connection:
        spells = connection.execute("SELECT * FROM spell WHERE name = 'Wish'")
        assert [column[0] for column in spells.description] == ["id", "name", "level", "school"]
        assert spells.fetchone()[1:] == ("Wish", 9, "Conjuration")
        rows = connection.execute("SELECT * FROM i18n WHERE orig IN ('Wish', 'Gate')").fetchall()
    assert rows == [("fr", "Wish", "Grand vœu")]


def test_a_failed_export_leaves_the_file_alone(export, tmp_path):
    (tmp_path / "spells.csv").write_text("mine")
    with pytest.raises(CommandError, match="no language “xx”"):
        export("csv", "--lang", "xx")
    with pytest.raises(CommandError, match=r"must end in \.db"):
        export("txt")
    assert (tmp_path / "spells.csv").read_text() == "mine"


def test_an_exported_database_makes_its_names_permanent_and_a_sheet_does_not(export):
    translate("fr", "wish", "Premier")
    export("csv", "--lang", "fr")
    translate("fr", "wish", "Second")
    export("db", "--lang", "fr-FR")
    translate("fr", "wish", "Dernier")
    assert readable("fr").keys() & {"Premier", "Second"} == {"Second"}


def test_importing_the_sites_own_database_leaves_the_default_names(export):
    before = current_catalogue().written_names("en")
    import_file(export("db", "--lang", "en").read_bytes())
    assert current_catalogue().written_names("en") == before
