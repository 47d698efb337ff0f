from django.http import HttpRequest
from ninja import Swagger
from ninja.security import HttpBearer

import codec.api
import dungeons.api
import faxanadu.api
import puzzles.api
import puzzles.hunts.api
from basednd_site.accounts.models import ApiToken, User
from basednd_site.api import errors
from basednd_site.api.parsing import StrictParser
from basednd_site.api.specification import DocumentedAPI

_DESCRIPTION = """
Spell scrolls, Faxanadu mantras and AD&D dungeons.

## Tokens and failures

Routes with a padlock take `Authorization: Bearer <token>`. Make a token on your account page.
Every failure is JSON, with a sentence in `detail`.
"""


class TokenAuthentication(HttpBearer):
    """Sets `request.user`. Cookies are never accepted, so the API needs no CSRF check."""

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        user = ApiToken.objects.authenticate(token.strip())
        if user:
            request.user = user
        return user


api = DocumentedAPI(
    title="basednd",
    version="1",
    description=_DESCRIPTION,
    urls_namespace="api",
    # Deep links put a link inside each button, which screen readers cannot announce.
    docs=Swagger({"deepLinking": False, "defaultModelsExpandDepth": -1, "validatorUrl": None}),
    parser=StrictParser(),
)
errors.install_handlers(api)

api.add_router("", codec.api.router)
api.add_router("", codec.api.personal_router, auth=TokenAuthentication())
api.add_router("", puzzles.api.personal_router, auth=TokenAuthentication())
api.add_router("", puzzles.hunts.api.personal_router, auth=TokenAuthentication())
api.add_router("", faxanadu.api.router)
api.add_router("", faxanadu.api.personal_router, auth=TokenAuthentication())
api.add_router("", dungeons.api.router)
api.add_router("", dungeons.api.personal_router, auth=TokenAuthentication())
