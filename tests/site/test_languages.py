"""The site's own text, in each of its languages."""

import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.test import Client
from django.utils import translation
from django.utils.translation import get_language, to_locale

import codec
from basednd_common.core.translation import translating
from tests.servers import ROOT, default_environment
from translations.core.language_names import unknown_code_warning

LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
# Python's two kinds of placeholder, and HTML tags.
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0+.\d]*[a-z%]|%|\{\w*\}|<[^>]+>")
TYPO = {"scroll": "Acid Splash  Wihs  Simulacrum"}


@cache
def messages(language, root=ROOT):
    with (root / f"locale/{to_locale(language)}/LC_MESSAGES/django.po").open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def translated(language, english):
    return messages(language)[None, english].string


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_translated(language):
    missing = [m.id for m in messages(language).values() if m.fuzzy or not all(forms(m.string))]
    assert missing == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_placeholders_match(language):
    def placeholders(text):
        found = PLACEHOLDER.findall(text)
        # Named ones may be repeated.
        return set(found), found.count("%s"), found.count("{}")

    wrong = [
        (message.id, text)
        for message in messages(language).values()
        for text in forms(message.string)
        if text and placeholders(text) not in map(placeholders, forms(message.id))
    ]
    assert wrong == []


@pytest.mark.slow
def test_the_po_files_have_every_message_of_the_source(tmp_path):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    copy = tmp_path / "source"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "data", "tests", "*.po"))
    environment = default_environment(tmp_path) | {"PYTHON": sys.executable}
    subprocess.run([copy / "script/messages"], env=environment, check=True)
    for language in LANGUAGES:
        assert messages(language).keys() == messages(language, copy).keys(), "Run script/messages"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("zh-CN,zh;q=0.9", "zh-hans"),
        ("zh", "zh-hans"),
        ("zh-TW", "zh-hant"),
        ("zh-HK", "zh-hant"),
        ("fr-CA", "fr"),
        ("nl,de;q=0.8", "de"),
        ("es-419", "es"),
        ("ja", "ja"),
    ],
)
def test_pages_and_error_pages_follow_the_browser(accepted, language):
    client = Client(headers={"Accept-Language": accepted})
    for path in ("/decode/", "/nowhere/"):
        page = client.get(path).text
        assert f'<html lang="{language}">' in page
        assert translated(language, "Skip to content") in page
    assert get_language() == "en"


@pytest.mark.django_db
def test_the_switch_is_remembered_and_keeps_the_address():
    client = Client(enforce_csrf_checks=True, headers={"Accept-Language": "fr"})
    assert 'name="next" value="/spells/?q=fire"' in client.get("/spells/?q=fire").text
    switched = client.post("/language/", {"language": "ja", "next": "/spells/?q=fire"})
    assert switched.url == "/spells/?q=fire"
    assert switched.cookies["basednd_language"]["max-age"]
    assert '<html lang="ja">' in client.get("/").text


@pytest.mark.django_db
def test_the_codecs_errors_are_translated_on_pages_and_not_in_the_api():
    client = Client(headers={"Accept-Language": "zh-CN"})
    page = client.post("/decode/", TYPO, follow=True).text
    assert "Wihs" in page
    assert "is not a spell" not in page
    detail = client.post("/api/v1/decode", TYPO, "application/json").json()["detail"]
    assert detail == "Spell 2, 'Wihs' (line 1), is not a spell. Did you mean Wish?"


@pytest.mark.django_db
def test_mail_is_in_the_readers_language(owner, settings, mailoutbox):
    settings.BASEDND_SENDS_MAIL = True
    client = Client(headers={"Accept-Language": "zh-CN"})
    client.post("/accounts/password/reset/", {"email": owner.email})
    assert "密码" in mailoutbox[0].subject
    assert "密码" in mailoutbox[0].body


@pytest.mark.django_db
def test_errors_name_languages_in_the_readers_language():
    mixed = {"scroll": "Acid Splash  Boule de feu  Simulacrum"}
    page = Client(headers={"Accept-Language": "zh-CN"}).post("/decode/", mixed, follow=True)
    assert "法语名称" in page.text
    with translation.override("zh-hans"), translating(translation):
        assert "日语" in unknown_code_warning("jp", ["ja"])


@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
def test_samples_and_refusals_are_not_english(language):
    client = Client(headers={"Accept-Language": language})
    assert "Acid Splash" not in client.get("/decode/").text
    assert "EURO" not in client.post("/", {"text": "€", "alphabet": "letters"}).text
    assert "IDEOGRAPH" not in client.post("/", {"text": "向", "alphabet": "letters"}).text


@pytest.mark.django_db
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_messages_and_the_error_for_a_short_password_are_translated(language):
    client = Client(headers={"Accept-Language": language})
    form = client.get("/").context["form"]
    with translation.override(language):
        samples = {alphabet: str(sample) for alphabet, sample in form.placeholders.items()}
    assert "the altar" not in " ".join(samples.values())
    assert codec.encode(samples["letters"].encode(), alphabet="letters")
    account = {"username": "newcomer", "password1": "x7", "password2": "x7"}
    assert "too short" not in client.post("/accounts/signup/", account).text


@pytest.mark.django_db
def test_the_spell_list_starts_in_the_readers_language():
    client = Client(headers={"Accept-Language": "fr"})
    assert "Boule de feu" in client.get("/spells/").text
    assert "Boule de feu" not in client.get("/spells/?lang=").text
