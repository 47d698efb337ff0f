from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from basednd_site.api.root import api
from basednd_site.refusals import too_many_attempts

handler429 = too_many_attempts

# The admin's own sign-in form would get round allauth's lockout.
_admin_login = secure_admin_login(admin.site.login)

_APP_URLS = [
    ("", "codec.urls"),
    ("", "codec.history.urls"),
    ("", "codec.sharing.urls"),
    ("", "codec.props.urls"),
    ("spells/", "translations.urls"),
    ("faxanadu/", "faxanadu.urls"),
    ("dungeons/", "dungeons.urls"),
]

urlpatterns = [
    *(
        path(prefix, include(module))
        for prefix, module in _APP_URLS
        if (settings.BASE_DIR / f"{module.replace('.', '/')}.py").exists()
    ),
    path("accounts/", include("basednd_site.accounts.urls")),
    path("admin/login/", _admin_login),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
