import pytest
from django.core.management import CommandError

from tests.translations.helpers import name_of, sheet

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.mark.parametrize("name", ["French", "FRANÇAIS", "French (français)", "fr-FR", "fr_CA"])
def test_a_name_or_variant_is_matched_to_the_language_that_exists(run_import, name):
    output = run_import(sheet(f"{name},Wish,Désir"))
    assert f"“{name}” is taken as the language fr" in output
    assert ("--keep-variants" in output) == name.startswith("fr")
    assert "New languages" not in output
    assert name_of("fr", "wish") == "Désir"


def test_chinese_variants_are_matched_by_script(run_import):
    run_import(sheet("zh-CN,Wish,许愿", "zh-Hans,Gate,大门", "zh-TW,Wish,許願"))
    assert (name_of("zh", "wish"), name_of("zh", "gate")) == ("许愿", "大门")
    assert name_of("zh-hant", "wish") == "許願"


def test_a_variant_that_was_started_on_purpose_keeps_its_rows(run_import):
    run_import("English,Português\nWish,Desejo".encode())
    run_import(sheet("pt-BR,Wish,Pedido"), "--keep-variants")
    run_import(sheet("pt_BR,Gate,Portal", "pt-PT,Gate,Portão"))
    assert [name_of("pt", "wish"), name_of("pt", "gate")] == ["Desejo", "Portão"]
    assert [name_of("pt-br", "wish"), name_of("pt-br", "gate")] == ["Pedido", "Portal"]


def test_a_refusal_says_which_variants_were_taken_as_one_language(run_import):
    with pytest.raises(CommandError, match=r"(?s)Keep one.*“fr-CA” is taken.*--keep-variants"):
        run_import("en,fr,fr-CA\nWish,Désir,Envie".encode())


def test_an_unknown_code_is_warned_of_once_and_then_keeps_working(run_import):
    data = sheet("sp,Wish,Anhelo")
    assert "Did you mean es (Spanish)?" in run_import(data)
    assert "Did you mean" not in run_import(data)
    assert name_of("sp", "wish") == "Anhelo"


def test_an_invented_language_may_head_a_column(run_import):
    assert "invented" in run_import(b"Spell,Draconic\nWish,Majak", "--lang", "draconic")
    run_import(b"Spell,Draconic\nGate,Nif")
    assert (name_of("draconic", "wish"), name_of("draconic", "gate")) == ("Majak", "Nif")


def test_a_code_heads_a_new_language_only_when_it_is_given(run_import):
    with pytest.raises(CommandError, match="headed by its name"):
        run_import(b"Spell,it\nWish,Desiderio")
    run_import(b"Spell,it\nWish,Desiderio", "--lang", "it")
    assert name_of("it", "wish") == "Desiderio"


@pytest.mark.parametrize(
    "cell",
    [
        "#N/A",
        "#NOM?",
        "#NV",
        "#¡VALOR!",
        "#ERROR!",
        "Fehler:502",
        "N/A",
        "n/a",
        "TODO",
        "(to do)",
        "TBD",
        "NULL",
    ],
)
def test_a_placeholder_never_replaces_a_name(run_import, cell):
    with pytest.raises(CommandError, match=r"row 2: .*(not a name|missing name)"):
        run_import(f"Name,French\nWish,{cell}".encode())
    assert name_of("fr", "wish") == "Souhait"


@pytest.mark.parametrize("name", ["source-column", "srd-column", "target-column"])
def test_only_the_french_column_of_the_sample_sheets_is_read(run_import, shared, name):
    output = run_import((shared / f"basednd/sheets/{name}.csv").read_bytes())
    assert name_of("fr", "wish") == "Grand souhait"
    assert "New languages" not in output
    assert f"not read: “{name.partition('-')[0]}”".lower() in output.lower()
