"""What differs from reader to reader: a page's language, and whether it may be cached."""

from typing import cast

from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from basednd_common.core.translation import translating
from basednd_site.middleware import Handler
from basednd_site.refusals import is_for_api


def language_middleware(get_response: Handler) -> Handler:
    in_readers_language = LocaleMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_for_api(request):
            # The API is always English, since programs read it.
            return get_response(request)
        # Django leaves the language active in the thread. `override` ends it with the request.
        with translation.override("en"), translating(translation):
            return cast(HttpResponseBase, in_readers_language(request))

    return middleware


class PrivatePagesMiddleware(MiddlewareMixin):
    """Keeps a signed-in user's pages out of the browser's cache, where Back would find them."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A page that never looked at the session is the same for everyone.
        is_personal = request.session.accessed and request.user.is_authenticated
        if is_personal and not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        return response
