import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from tests.forms import submit
from tests.translations.helpers import (
    admin_url,
    database,
    import_file,
    italian,
    name_of,
    sheet,
    translate,
)
from translations.current import current_catalogue, current_records
from translations.models import Revision, Upload

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


def upload(client, data):
    file = SimpleUploadedFile("names.csv", data)
    return client.post(admin_url("upload_changelist"), {"file": file}).url


def confirm(client, url, preview):
    return client.post(url, {"fingerprint": preview.context["fingerprint"]}, follow=True)


def test_an_import_is_previewed_and_then_applied(as_translator):
    url = upload(as_translator, sheet("fr,Wish,Grand vœu"))
    preview = as_translator.get(url)
    assertContains(preview, "Grand vœu")
    assert name_of("fr", "wish") != "Grand vœu"
    translate("de", "light", "Schein")
    assertContains(confirm(as_translator, url, preview), "1 changed")
    revision = Revision.objects.first()
    assert (revision.note, revision.author_label) == ("names.csv", "translator")
    assert not Upload.objects.get().content


def test_an_import_never_does_more_than_its_preview_showed(as_translator):
    translate("fr", "wish", "Premier")
    url = upload(as_translator, sheet("fr,Wish,Grand vœu"))
    assertContains(as_translator.get(url), "Preview with the file's names")
    url += "?overwrite=on"
    preview = as_translator.get(url)
    translate("fr", "wish", "Second")
    newer = confirm(as_translator, url, preview)
    assertContains(newer, "changed since your preview")
    assert name_of("fr", "wish") == "Second"
    confirm(as_translator, url, newer)
    assert name_of("fr", "wish") == "Grand vœu"


def test_the_preview_asks_for_an_encoding_without_a_second_upload(as_curator):
    assertNotContains(as_curator.get(upload(as_curator, sheet())), "Western European")
    url = upload(as_curator, "English,French\nArcane Eye,Œil".encode("mac-roman"))
    refused = as_curator.get(url)
    assertContains(refused, "Line 2 is not valid UTF-8. Save the sheet as UTF-8 or XLSX")
    assertContains(refused, '<option value="mac-roman">Western European (Mac)</option>', html=True)
    assert "fingerprint" not in refused.context
    url += "?encoding=mac-roman"
    confirm(as_curator, url, as_curator.get(url))
    assert name_of("fr", "arcaneeye") == "Œil"


def test_a_second_click_on_import_changes_nothing_more(as_curator):
    url = upload(as_curator, sheet("fr,Wish,Grand vœu"))
    preview, revisions = as_curator.get(url), Revision.objects.count()
    fingerprint = preview.context["fingerprint"]
    for _ in range(2):
        assert submit(preview, fingerprint=fingerprint).status_code == 200
    assertContains(confirm(as_curator, url, preview), "imported already")
    assertContains(as_curator.get(url, follow=True), "imported already")
    assert Revision.objects.count() == revisions + 1


def test_a_variant_can_be_started_from_the_preview_and_is_not_published(as_curator):
    url = upload(as_curator, sheet("fr-CA,Wish,Grand vœu"))
    assertContains(as_curator.get(url), "“fr-CA” is taken as the language fr")
    url += "?keep_variants=on"
    confirm(as_curator, url, as_curator.get(url))
    assert (name_of("fr", "wish"), name_of("fr-ca", "wish")) == ("Souhait", "Grand vœu")
    assert "fr-ca" not in current_catalogue().languages


def test_bad_files_are_explained(as_curator, settings):
    assertContains(as_curator.get(upload(as_curator, b"nonsense")), "No header")
    assertContains(as_curator.get(upload(as_curator, sheet("", "fr,Wish,12"))), "Row 3:")
    settings.BASEDND_MAX_CATALOGUE_BYTES = 5
    assertContains(as_curator.get(upload(as_curator, sheet())), "of 5 B")


def test_uploads_are_private_and_do_not_pile_up(as_curator, admin_client):
    urls = [upload(as_curator, sheet()) for _ in range(5)]
    assert Upload.objects.count() == 3
    assert admin_client.get(urls[-1]).status_code == 404


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_exports_download(as_translator, suffix):
    response = as_translator.get(admin_url("upload_export", lang="fr", format=suffix))
    assert response["Content-Disposition"] == f'attachment; filename="spells-fr.{suffix}"'
    assert {line.lang for line in import_file(response.content).translations} == {"fr"}


def test_a_translator_cannot_export_a_spells_db(as_translator):
    assertNotContains(as_translator.get(admin_url("upload_changelist")), 'value="db"')
    url = admin_url("upload_export", lang="fr", format="db")
    for response in (as_translator.get(url), as_translator.post(url)):
        assertContains(response, "db is not one of the available choices")


def test_a_spells_db_is_confirmed_and_logged_and_shows_no_draft_to_visitors(as_curator, curator):
    import_file(italian(), curator)
    asked = as_curator.get(admin_url("upload_export", lang="it", format="db"))
    assertContains(asked, "not permanent yet: 10.")
    assert len(current_records().provisional_names("it")) == 10

    done = submit(asked, "confirmation")
    submit(asked, "confirmation")
    file = as_curator.get(re.search(r'href="([^"]+)">Download spells-it.db', done.text)[1])
    assert file["Content-Disposition"] == 'attachment; filename="spells-it.db"'
    assert len(import_file(file.content).translations) == 10
    assert current_records().provisional_names("it") == []
    assertContains(as_curator.get(admin_url("revision_changelist")), "spells-it.db")
    assert Revision.objects.get(kind="export").author == curator
    for page in ("/", "/decode/", "/spells/"):
        assertNotContains(as_curator.get(page), 'value="it"')


def test_the_preview_of_a_spells_db_says_that_its_names_become_permanent(as_curator):
    preview = as_curator.get(upload(as_curator, database([], [("fr", "Wish", "Grand vœu")])))
    assertContains(preview, "permanent from this import")
    assertNotContains(preview, "you can undo")
