from importlib import import_module

from django.conf import settings

from basednd_site.api import errors
from basednd_site.api.authentication import TokenAuthentication
from basednd_site.api.parsing import StrictParser
from basednd_site.api.specification import DocumentedAPI, LocalDocs

_DESCRIPTION = """
Spell scrolls, Faxanadu mantras and AD&D dungeons.

Routes with a padlock take `Authorization: Bearer <token>`. Make a token on your
[account page](/accounts/). Every failure is JSON, with a sentence in `detail`.
"""

api = DocumentedAPI(
    title="basednd",
    version="1",
    description=_DESCRIPTION,
    urls_namespace="api",
    docs=LocalDocs(),
    parser=StrictParser(),
)
errors.install_handlers(api)

for name in ("codec", "codec.history", "codec.sharing", "translations", "faxanadu", "dungeons"):
    if (settings.BASE_DIR / name.replace(".", "/") / "api.py").exists():
        module = import_module(f"{name}.api")
        if hasattr(module, "router"):
            api.add_router("", module.router)
        if hasattr(module, "personal_router"):
            api.add_router("", module.personal_router, auth=TokenAuthentication())
