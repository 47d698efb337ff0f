import pytest

from basednd_common.core.charsets import EncodingError
from tests.translations.helpers import (
    database,
    editing,
    import_file,
    italian,
    name_of,
    sheet,
    translate,
    write_scroll,
)
from translations.core.rules import edits
from translations.core.rules.problems import CatalogueError, RefusedError, UnconfirmedError
from translations.current import current_catalogue
from translations.models import Revision
from translations.services import suggestions

pytestmark = pytest.mark.django_db

PATHS = {
    "edit": lambda text, user: translate("fr", "wish", text),
    "sheet": lambda text, user: import_file(sheet(f'fr,Wish,"{text}"')),
    "database": lambda text, user: import_file(database([], [("fr", "Wish", text)])),
    "suggestion": lambda text, user: suggestions.suggest(user, "fr", "wish", text),
}


def warnings_for(lang, key, text):
    with pytest.raises(UnconfirmedError) as caught:
        translate(lang, key, text, confirmation="")
    return caught.value


REFUSED = {
    "Petite lueur": r"Wish \(level 9\).*is the name of Light \(level 0\)",
    "PÉTITE-ＬUEUR!": r"Wish \(level 9\).*is the name of Light \(level 0\)",
    "Vieille lueur": r"Wish \(level 9\).*was once the name of Light \(level 0\)",
    "123 ?": "no letters",
    "#N/A": "spreadsheet's error",
    "Grand  vœu": "double space",
    "Grand \u00a0vœu": "double space",
    "Grand\nvœu": "line break",
    "Grand\0vœu": "control character|Line 2 is not valid",
    "V\ufffdu": "damaged character",
    "a" * 101: "limit of 100 characters",
}


@pytest.mark.parametrize("path", PATHS)
def test_every_path_refuses_the_same_names(path, owner):
    translate("fr", "light", "Vieille lueur")
    write_scroll("fr")
    translate("fr", "light", "Petite lueur")
    before = current_catalogue()
    for text, message in REFUSED.items():
        with pytest.raises((CatalogueError, EncodingError), match=message):
            PATHS[path](text, owner)
        assert current_catalogue() is before


def test_a_name_may_move_within_its_level():
    light = name_of("fr", "light")
    translate("fr", "light", "Petite lueur")
    translate("fr", "mending", light, confirmation="")
    assert name_of("fr", "mending") == light


def test_one_refused_row_stops_the_whole_change():
    before, revisions = name_of("fr", "light"), Revision.objects.count()
    with pytest.raises(RefusedError, match="row 3: “Lueur” cannot name Wish"):
        import_file(sheet("fr,Light,Lueur", "fr,Wish,Lueur"))
    assert name_of("fr", "light") == before
    assert Revision.objects.count() == revisions


@pytest.mark.parametrize(
    "data", [database([("WISH", 8, "Conjuration")]), b"lang,orig,tran,level\nfr,Wish,Voeu,8"]
)
def test_a_level_cannot_change(data):
    with pytest.raises(RefusedError, match="Wish is level 9 and cannot become level 8"):
        import_file(data, overwrite=True)


def test_a_new_spell_cannot_take_a_former_english_name():
    with editing() as draft:
        edits.edit_spell(draft, "wish", name="Desire", level=9, school="", retired=True)
    with pytest.raises(RefusedError, match=r"Desire \(level 9\)"), editing() as draft:
        edits.add_spell(draft, "Wish", 1, "")


def test_a_renamed_spell_keeps_its_translations_and_answers_to_both_names():
    with editing() as draft:
        edits.edit_spell(draft, "wish", name="Desire", level=9, school="", retired=False)
    import_file(sheet("fr,Wish,Désir", "de,Desire,Begehren"))
    assert (name_of("fr", "wish"), name_of("de", "wish")) == ("Désir", "Begehren")


def test_a_new_spell_takes_over_its_unmatched_rows_only_if_they_pass():
    import_file(sheet("fr,Tidy Up,Rangement", f"fr,Nap Time,{name_of('fr', 'wish')}"))
    with editing() as draft:
        edits.add_spell(draft, "Tidy Up", 1, "")
    assert "Rangement" in {name.text for name in current_catalogue().names("fr") if name.live}
    with pytest.raises(RefusedError, match="is the name of Wish"), editing() as draft:
        edits.add_spell(draft, "Nap Time", 1, "")


def test_a_live_language_cannot_lose_a_level():
    import_file(italian())
    with pytest.raises(RefusedError, match=r"it would have no spell of level 4.*withdrawn first"):
        translate("it", "blight", "")
    with pytest.raises(RefusedError, match="it would have no spell of level 4"), editing() as draft:
        edits.edit_spell(draft, "blight", name="Gone", level=4, school="", retired=True)
    assert "it" in current_catalogue().writable_languages


def test_a_spell_that_only_a_chosen_book_writes_does_not_fill_a_level():
    import_file(italian())
    translate("it", "bladeofdisaster", "Lama del disastro")
    with pytest.raises(RefusedError, match="Without Wish"):
        translate("it", "wish", "")


def test_an_unfinished_language_is_not_offered_and_may_lose_a_level():
    import_file(sheet("it,Wish,Desiderio", "it,Light,Luce"))
    translate("it", "wish", "")
    assert "it" not in current_catalogue().writable_languages
    assert current_catalogue().missing_levels("it") == tuple(range(1, 10))


def test_names_that_run_together_are_warned_of_with_an_example():
    translate("fr", "light", "Zig")
    write_scroll("fr")
    translate("fr", "light", "Petite lueur")
    translate("fr", "shield", "Zag")
    error = warnings_for("fr", "wish", "Zigzag")
    assert "“Zigzag” (level 9), or “Zig” (level 0, retired) + “Zag” (level 1)" in str(error)
    assert name_of("fr", "wish") != "Zigzag"

    translate("fr", "wish", "Zigzag", confirmation=error.confirmation)
    assert name_of("fr", "wish") == "Zigzag"
    translate("fr", "gate", "Grande porte", confirmation="")


def test_a_confirmation_covers_only_the_warnings_that_were_shown():
    confirmation = warnings_for("fr", "wish", "Fireball").confirmation
    with pytest.raises(UnconfirmedError):
        translate("fr", "wish", "Magic Missile", confirmation=confirmation)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fireball", "is Wish (level 9) in fr, but Fireball (level 3) in en"),
        ("V?u", "wrong encoding"),
        ("Pieczę?", "wrong encoding"),
        ("<b>Vœu</b>", "looks like HTML"),
        ("Vœu d&rsquo;or", "looks like HTML"),
        ("DÃ©sir", "wrong encoding"),
        ("Grande porte", "Gate and Wish are both “Grande porte” in fr"),
    ],
)
def test_other_warnings(text, message):
    translate("fr", "gate", "Grande porte")
    assert message in str(warnings_for("fr", "wish", text))


@pytest.mark.parametrize("code", ["en", "fr", "x", "a b", "../x", "a" * 21, "\0x"])
def test_a_language_needs_a_new_and_proper_code(code):
    with pytest.raises(RefusedError), editing() as draft:
        edits.start_language(draft, code)


def test_the_number_of_languages_is_limited():
    with pytest.raises(RefusedError, match="limit of 200 languages"):
        import_file(sheet(*(f"x{number},Wish,Wish" for number in range(200))))
