import pytest
from django.test import Client


@pytest.fixture
def as_owner(owner):
    """A client that is signed in as the owner. `client` stays a visitor."""
    signed_in = Client()
    signed_in.force_login(owner)
    return signed_in
