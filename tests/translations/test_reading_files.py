import io
import re
import sys
import zipfile

import pytest
from openpyxl import Workbook

from basednd_common.core.charsets import EncodingError
from tests.translations.helpers import LOOSE_SCHEMA, database, sheet
from translations.core.files.contents import FileError, Limits
from translations.core.files.formats import read_contents
from translations.core.language_names import Languages

LIMITS = Limits(size=1 << 20, rows=1000)
FRENCH = [("fr", "Light", "Lumière"), ("fr", "Hunter’s Mark", "Marque, dit-on")]
CLEAN = 'lang,orig,tran\nfr,Light,Lumière\nfr,Hunter’s Mark,"Marque, dit-on"\n'


def rows(data, **options):
    contents = read_contents(data, LIMITS, **options)
    assert contents.problems == []
    return [row[:3] for row in contents.translations]


def problems(data):
    return [str(problem) for problem in read_contents(data, LIMITS).problems]


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for index, lines in enumerate(sheets):
        page = book.create_sheet() if index else book.active
        for line in lines:
            page.append(line)
    book.save(file)
    return file.getvalue()


def tampered(data, part, change):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return file.getvalue()


def repacked(data, rename):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            new.writestr(rename(name), old.read(name))
    return file.getvalue()


def with_stray_cell(column, row):
    end = f'<row r="{row}"><c r="{column}{row}"><v>1</v></c></row></sheetData>'.encode()
    return tampered(SMALL, "sheet1", lambda xml: xml.replace(b"</sheetData>", end))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_read_without_being_named(encoding):
    assert rows(CLEAN.encode(encoding)) == FRENCH


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",,\n,,,,\n\n"),
        CLEAN + "\x1a",
        CLEAN.replace("è", "e\u0300").replace(", ", ",\u00a0"),
        CLEAN.replace("lang,orig,tran", '"Language", "English", "Translation"'),
        "Spells; for Tuesday,,\n\n" + CLEAN,
        CLEAN.replace("fr,H", "lang,orig,tran\nfr,Wish,\nfr,H"),
        CLEAN.replace("fr,H", "Language,English,Translation\nfr,H"),
        CLEAN.replace("fr,H", '"Level 1, at last, and so on"\nfr,H'),
        '"lang,orig,tran"\nfr,Light,Lumière\n"fr,Hunter’s Mark,""Marque, dit-on"""\n',
        "sep=;\nlang;orig;tran\nfr;Light;Lumière\nfr;Hunter’s Mark;Marque, dit-on",
        "TRAN\tNote\t Orig \tLang\nLumière\t\tLight\tfr\nMarque, dit-on \tok\tHunter’s Mark\tfr",
    ],
)
def test_sheets_are_read_as_people_save_them(text):
    assert rows(text.encode()) == FRENCH


@pytest.mark.parametrize(
    "text",
    [
        "en,fr,de\nLight,Lueur,Schein\nWish,,Wunsch",
        "ID;German;Level;Notes;English;French\n1;Schein;Cantrip;x;Light;Lueur\n2;Wunsch;9th;;Wish;",
        "Spell\tFrançais\tDeutsch\nLight\tLueur\tSchein\nWish\t\tWunsch\nGate",
        "My list\n\nName,name_fr,German name\nLight,Lueur,Schein\nName,fr,de\nWish,,Wunsch",
        "Anglais,Source,Français,Allemand\nLight,PHB,Lueur,Schein\nWish,PHB,,Wunsch",
    ],
)
def test_a_sheet_may_have_a_column_for_each_language(text):
    languages = Languages(["en", "de", "fr"], {"Deutsch": "de"})
    found = rows(text.encode(), languages=languages)
    assert {(languages.find(lang), *names) for lang, *names in found} == {
        ("fr", "Light", "Lueur"),
        ("de", "Light", "Schein"),
        ("de", "Wish", "Wunsch"),
    }


def test_a_header_in_another_encoding_is_read_once_that_is_given():
    data = "Spell;Español\nCure Wounds;Curación".encode("mac-roman")
    with pytest.raises(EncodingError, match="Line 1 is not valid UTF-8"):
        rows(data)
    assert rows(data, encoding="mac-roman") == [("Español", "Cure Wounds", "Curación")]


def test_a_title_that_names_languages_is_not_the_header():
    assert rows(f"English,French\n{CLEAN}".encode()) == FRENCH


@pytest.mark.parametrize(
    ("text", "unread"),
    [
        ("Name,Level,Target,French\nWish,9,Self,Vœu", "“Target”"),
        ("Name,Source,French\nWish,PHB,Vœu", "“Source”"),
        ("Source,Spell,Target,French\nPHB,Wish,Self,Vœu", "“Source”, “Target”"),
        ("Name,SRD,Som,ID,it,jp,French\nWish,yes,yes,a,b,c,Vœu", "“SRD”, “Som”, “ID”, “it”, “jp”"),
        ("Name,SRD name,School,French\nWish,Wish,Conjuration,Vœu", "“SRD name”, “School”"),
        ("lang,orig,tran,German\nFrench,Wish,Vœu,Wunsch", "“German”"),
        ("Language,Source,Target,Notes\nFrench,Wish,Vœu,ok", "“Notes”"),
        ("Name,Language,French\nWish,de,Vœu", "“Language”"),
        ("Name,French\nName,French,Range\nWish,Vœu,Self", "“Range”"),
        ("Name,,,French\nWish,,Wunsch,Vœu", "“3”"),
    ],
)
def test_a_table_of_spells_gives_its_names_and_says_what_was_not_read(text, unread):
    assert rows(text.encode()) == [("French", "Wish", "Vœu")]
    [warning] = read_contents(text.encode(), LIMITS).warnings
    assert f"not read: {unread}." in warning.message


def test_columns_and_statuses_that_are_not_read_are_named():
    text = b"English,French,Draconic,No,Status\nLight,Lueur,Mitne,1,done"
    columns, statuses = map(str, read_contents(text, LIMITS).warnings)
    assert "“Draconic”, “No”" in columns
    assert "“done”" in statuses


@pytest.mark.parametrize(
    ("text", "level"),
    [
        *[(text, 0) for text in ("Cantrip", "cantrips", "Evocation cantrip", "0", "Truco", "戏法")],
        *[(text, 9) for text in ("9th", "9th-level", "Level 9", "9th level conjuration", "9环")],
    ],
)
def test_a_level_may_be_written_in_words(text, level):
    data = f"lang,orig,tran,level\nfr,Light,Lueur,{text}".encode()
    assert read_contents(data, LIMITS).translations[0].level == level


def test_a_sheet_without_a_language_needs_one_given():
    with pytest.raises(FileError, match="no lang column"):
        rows(b"orig,tran\nLight,Lueur")
    assert rows(b"orig,tran\nLight,Lueur", lang="fr") == [("fr", "Light", "Lueur")]


def test_unreadable_rows_are_listed_by_number():
    found = problems(sheet("fr,Light,Lueur, vive", "", "fr,Wish,Voeu", "fr,,Porte", ",Fly,Vol"))
    expected = ["row 2: .*without a heading", "row 5: .*English", "row 6: .*lang"]
    assert all(re.match(*pair) for pair in zip(expected, found, strict=True))


@pytest.mark.parametrize(
    "data",
    [
        sheet("fr;Wish;Voeu"),
        b"lang;orig;tran\nfr,Wish,Voeu",
        workbook([["lang", "orig", "tran"], ["fr,Wish,Voeu"]]),
    ],
    ids=["semicolons", "commas", "workbook"],
)
def test_a_row_with_another_separator_is_not_taken_for_a_blank(data):
    [problem] = problems(data)
    assert re.match("row 2: .*all in one cell", problem)


def test_every_sheet_of_a_workbook_with_the_header_is_read():
    data = workbook(
        [["Read me"]],
        [["My spells"], [], [None, "Tran", "LANG", "orig"], [None, "Lumière", "fr", "Light"]],
        [["lang", "orig", "tran", "level"], [], [*FRENCH[1], 1.0]],
    )
    assert rows(data) == FRENCH


def test_a_workbook_that_understates_its_size_is_read_whole():
    data = workbook([["lang", "orig", "tran"], *FRENCH])
    assert rows(tampered(data, "sheet1", lambda xml: xml.replace(b"A1:C3", b"A1:A1"))) == FRENCH


def test_cells_are_read_as_other_programs_write_them():
    cells = """
        <row><c t="inlineStr"><is><t>fr</t></is></c>
        <c t="str"><f>A1</f><v>Light</v></c>
        <c t="inlineStr"><is><r><rPr><b/></rPr><t>Lu</t></r><r><t>mi_x00E8_re</t></r>
        <rPh sb="0" eb="1"><t>ルミ</t></rPh><phoneticPr fontId="1"/></is></c><c s="1"/></row>
        <row r="9"><c r="B9"><v>1</v></c><c r="C9" t="str"><f>""</f><v/></c><c r="XFD9"/></row>
        </sheetData>
    """.encode()
    data = workbook([["lang", "orig", "tran"]])
    data = tampered(data, "sheet1", lambda xml: xml.replace(b"</sheetData>", cells))
    assert rows(data) == FRENCH[:1]


@pytest.mark.parametrize(
    "rename",
    [
        lambda name: name.replace("/", "\\"),
        lambda name: name.replace("sheet1", "Sheet1").replace("workbook", "Workbook"),
    ],
    ids=["backslashes", "case"],
)
def test_a_workbook_may_spell_the_names_of_its_parts_otherwise(rename):
    assert rows(repacked(SMALL, rename)) == FRENCH


def test_a_workbook_may_be_outside_the_usual_folder():
    data = tampered(SMALL, "", lambda xml: xml.replace(b"xl/", b"book/"))
    assert rows(repacked(data, lambda name: name.replace("xl/", "book/"))) == FRENCH


def test_hidden_and_empty_sheets_are_left_out():
    data = workbook([["lang", "orig", "tran"], *FRENCH], [["lang", "orig", "tran"], FRENCH[0]], [])
    hide = (b'sheetId="2" state="visible"', b'sheetId="2" state="hidden"')
    assert rows(tampered(data, "workbook.xml", lambda xml: xml.replace(*hide))) == FRENCH


def test_a_formula_without_a_value_is_counted_as_a_skipped_row():
    data = workbook([["lang", "orig", "tran"], ["fr", "Light", "=A1"], ["fr", "Wish", "#N/A"]])
    assert read_contents(data, LIMITS).blank_rows == 2


def test_a_stray_cell_beside_the_table_is_ignored():
    assert rows(with_stray_cell("XFD", 9)) == FRENCH


def test_a_database_may_have_other_case_extra_columns_and_a_write_ahead_log():
    schema = "CREATE TABLE Spell (NAME, Level, school, page); CREATE TABLE I18N (lang, orig, tran);"
    data = database([("Light", "０E+00", "Evocation"), ("Wish", 9.0, "")], FRENCH, schema)
    contents = read_contents(data[:18] + b"\2\2" + data[20:], LIMITS)
    assert [row[:2] for row in contents.spells] == [("Light", 0), ("Wish", 9)]
    assert [row[:3] for row in contents.translations] == FRENCH


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("Light", None, ""), "level “”"),
        (("Light", 10, ""), "level “10”"),
        (("Light", 1.5, ""), "level “1.5”"),
        (("Light", "NaN", ""), "level “NaN”"),
        (("Light", "one", ""), "level “one”"),
        (("Light", "10th", ""), "level “10th”"),
        (("Light", "-1", ""), "level “-1”"),
    ],
)
def test_wrong_types_in_a_database_are_listed_by_row(row, message):
    [problem] = problems(database([("Wish", 9, ""), row]))
    assert problem.startswith("spell row 2: ")
    assert message in problem


SMALL = workbook([["lang", "orig", "tran"], *FRENCH])
ENDLESS_VIEW = """
    CREATE TABLE i18n (lang, orig, tran);
    CREATE VIEW spell (name, level, school) AS
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i, i, i FROM n;
"""
REFUSALS = {
    "empty": (b"", "empty"),
    "too large": (b"x" * (LIMITS.size + 1), "limit of 1 MiB"),
    "no header": (b"fr,Light,Lueur", "No header"),
    "binary": (b"%PDF-1.7\n1 0 obj", "not a spells.db"),
    "two tran columns": (b"lang,orig,tran,tran\n", "more than one column"),
    "open quote": (sheet('fr,Light,"Lueur', "fr,Wish,Voeu"), "Line 2 .*quotation mark"),
    "long sheet": (sheet(*["fr,Light,Lueur"] * 1001), "limit of 1,000 rows"),
    "long database": (database([("a", 1, "")] * 600, FRENCH * 300), "limit of 1,000 rows"),
    "cut database": (database([("a", 1, "")] * 900)[:-5000], "damaged"),
    "garbled database": (database()[:100] + b"\xff" * 9000, "damaged"),
    "huge value": (database([("a" * 100_000, 1, "")]), "cannot be read"),
    "not UTF-8": (database([(b"D\xe9sir", 1, "")]), "Could not decode to UTF-8 .*D.sir"),
    "other tables": (database(schema="CREATE TABLE cats (name)"), "no plain table “spell”"),
    "other columns": (database(schema=LOOSE_SCHEMA.replace("tran", "x")), "column “tran”"),
    "view": (database(schema=ENDLESS_VIEW), "no plain table “spell”"),
    "computed": (database(schema=LOOSE_SCHEMA.replace("tran", "tran AS (1)")), "column “tran”"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(100), "has a password"),
    "cut workbook": (SMALL[:-100], "damaged"),
    "bad xml": (tampered(SMALL, "sheet1", lambda xml: xml[:-200]), "damaged"),
    "unpacks large": (
        tampered(SMALL, "sheet1", lambda xml: xml.replace(b">fr<", b">" + b"r" * (2 << 20) + b"<")),
        "unpacks to more than the limit of 2 MiB",
    ),
    "far cell": (with_stray_cell("XFD", 5000), "stray cell"),
    "farthest cell": (with_stray_cell("XFD", 1 << 20), "stray cell"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(case):
    if case == "far cell" and sys.platform != "linux":
        pytest.skip("only Linux limits the memory")
    data, message = REFUSALS[case]
    with pytest.raises(FileError, match=message):
        read_contents(data, LIMITS)


def test_rows_under_a_second_header_are_in_its_language():
    sheet = "English,French\nWish,Souhait\nEnglish,German\nLight,Licht\n"
    assert rows(sheet.encode()) == [("French", "Wish", "Souhait"), ("German", "Light", "Licht")]


def test_a_numbered_name_is_not_taken_for_a_header():
    assert rows(b"lang,orig,tran\neo,Spell 1,Sorto 1\n") == [("eo", "Spell 1", "Sorto 1")]
