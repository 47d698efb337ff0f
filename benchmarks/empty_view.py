"""Settings and URLs in one: the site, with an empty view to measure it against."""

from django.http import HttpResponse
from django.urls import include, path

from basednd_site.settings import *  # noqa: F403

ROOT_URLCONF = __name__


def __getattr__(name: str) -> object:
    # The site's URLs cannot be imported while its settings are.
    if name != "urlpatterns":
        raise AttributeError(name)
    return [path("empty", lambda request: HttpResponse()), path("", include("basednd_site.urls"))]
