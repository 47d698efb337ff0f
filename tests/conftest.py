import subprocess
import sys

import pytest
from django.test import Client
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from basednd_site.preparation import compile_translations
from tests.servers import ROOT, default_environment

PASSWORD = "correct horse battery"
MARKED_BY_FIXTURE = {
    "browser": {"browser"},
    "slow": {"browser", "basednd", "new_site", "site_environment"},
    "database": {"db", "transactional_db"},
}

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        for marker, fixtures in MARKED_BY_FIXTURE.items():
            if not fixtures.isdisjoint(item.fixturenames):
                item.add_marker(marker)
        if item.get_closest_marker("django_db"):
            item.add_marker("database")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
        report.longrepr = f"No test may be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def compiled_translations():
    compile_translations()


@pytest.fixture(scope="session")
def shared():
    """The folder of reference files beside the checkout."""
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the reference files are not in ../shared")
    return folder


@pytest.fixture
def owner(django_user_model):
    return django_user_model.objects.create_user("owner", "owner@example.org", PASSWORD)


@pytest.fixture
def stranger(django_user_model):
    return django_user_model.objects.create_user("stranger", "stranger@example.org", PASSWORD)


@pytest.fixture
def site_environment(tmp_path):
    """The environment of a process that has a new data folder and default settings."""
    return default_environment(tmp_path)


@pytest.fixture
def basednd(site_environment, tmp_path):
    """Run the real command in `tmp_path`, and return the finished process."""

    def run(*arguments, stdin=b"", **environment):
        return subprocess.run(
            [sys.executable, ROOT / "manage.py", *arguments],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            env={**site_environment, **environment},
            timeout=120,
        )

    return run


@pytest.fixture
def as_owner(owner):
    """A client that is signed in as the owner. `client` stays a visitor."""
    signed_in = Client()
    signed_in.force_login(owner)
    return signed_in
