from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from basednd_site.api.root import api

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
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", api.urls),
]
