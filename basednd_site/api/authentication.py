from django.http import HttpRequest
from ninja.security import HttpBearer

from basednd_site.accounts.models import ApiToken, User


class TokenAuthentication(HttpBearer):
    """Sets `request.user`. Cookies are never accepted, so the API needs no CSRF check."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = ApiToken.objects.authenticate(token.strip())
        if user:
            request.user = user
        return user
