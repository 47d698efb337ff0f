import io

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command

from tests.conftest import PASSWORD
from translations import current
from translations.models import Language
from translations.permissions import CURATORS, appoint_translators


@pytest.fixture(autouse=True)
def reuse_the_catalogue(request, monkeypatch):
    """Put the cached catalogue back after a test's rollback, which saves reading it again."""
    if request.node.get_closest_marker("django_db"):
        request.getfixturevalue("db")
        monkeypatch.setattr(current, "_snapshot", current.current_snapshot())


@pytest.fixture
def curator(django_user_model):
    """May change the spells and every language."""
    user = django_user_model.objects.create_user("curator", password=PASSWORD, is_staff=True)
    user.groups.add(Group.objects.get(name=CURATORS))
    return user


@pytest.fixture
def translator(django_user_model):
    """May change French only."""
    user = django_user_model.objects.create_user("translator", password=PASSWORD)
    appoint_translators(Language.objects.get(code="fr"), [user])
    return user


@pytest.fixture
def as_curator(client, curator):
    client.force_login(curator)
    return client


@pytest.fixture
def as_translator(client, translator):
    client.force_login(translator)
    return client


@pytest.fixture
def run_import(tmp_path):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data)
        output = io.StringIO()
        call_command("import_spells", tmp_path / "file", *options, stdout=output)
        return output.getvalue()

    return run


@pytest.fixture
def export(tmp_path):
    def run(suffix, *options):
        call_command("export_spells", tmp_path / f"spells.{suffix}", *options)
        return tmp_path / f"spells.{suffix}"

    return run
