"""Calling the JSON API from tests."""

from functools import partialmethod

from django.test import Client

from basednd_site.accounts.models import ApiToken


def token_for(user):
    return ApiToken.objects.issue(user, "tests")


class ApiClient(Client):
    """Sends JSON, with the token of `user` if there is one."""

    def __init__(self, user=None):
        super().__init__(headers={"Authorization": f"Bearer {token_for(user)}"} if user else None)

    post = partialmethod(Client.post, content_type="application/json")
    put = partialmethod(Client.put, content_type="application/json")
    patch = partialmethod(Client.patch, content_type="application/json")
