"""Refuses a request whose body is too large or was cut short, before any view sees it."""

import codecs
from contextlib import nullcontext, suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, UnreadablePostError
from django.utils.translation import gettext as _

from basednd_common.core.text import readable_size
from basednd_common.heavy import BusyError, heavy_work
from basednd_site.middleware import Handler
from basednd_site.refusals import is_for_api, refusal, too_busy

_URL_ENCODED = "application/x-www-form-urlencoded"
# Parsing a URL-encoded form can take 80 times its size in memory.
_LARGEST_URL_ENCODED = 2**20


def body_limit_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if is_for_api(request):
            # The API reads JSON whatever the label, so nothing may parse it as a form.
            request.content_type, request.encoding = "application/json", "utf-8"
        length = str(request.META.get("CONTENT_LENGTH", ""))
        size = int(length) if length.isdecimal() else 0
        is_url_encoded = request.content_type == _URL_ENCODED
        limit = _LARGEST_URL_ENCODED if is_url_encoded else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if size > limit:
            # Most clients read no answer until they have sent everything.
            with suppress(UnreadablePostError):
                while size <= settings.BASEDND_MAX_DISCARDED_BYTES and request.read(2**16):
                    pass
            return _too_large(request, size, limit)
        if refused := _check_body(request, size):
            return refused
        try:
            with heavy_work() if size > limit // 8 else nullcontext():
                return get_response(request)
        except BusyError as error:
            return too_busy(request, error)

    return middleware


def _check_body(request: HttpRequest, size: int) -> HttpResponse | None:
    if not size and "HTTP_TRANSFER_ENCODING" in request.META:
        # Django would take a chunked body for an empty one.
        detail = _("Send the body with a Content-Length header, not in chunks.")
        return refusal(request, 411, _("Length required"), detail)
    if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
        return refusal(request, 415, _("Bad request"), _("Send the form in UTF-8."))
    try:
        # Django's form parsers would accept the part that arrived.
        if len(request.body) < size:
            raise UnreadablePostError
    except UnreadablePostError:
        detail = _("The request stopped arriving before its end. Nothing was changed.")
        return refusal(request, 408, _("Request cut short"), detail)
    return None


def _too_large(request: HttpRequest, size: int, limit: int) -> HttpResponse:
    sentences = {_("The request is too large, at %(size)s."): size}
    if request.content_type == _URL_ENCODED:
        sentences[_("The limit is %(size)s, unless it is sent as multipart/form-data.")] = limit
    else:
        sentences |= {
            _("The limit for any request is %(size)s."): limit,
            _("The limit for a message is %(size)s."): settings.BASEDND_MAX_MESSAGE_BYTES,
            _("The limit for a scroll is %(size)s."): settings.BASEDND_MAX_SCROLL_BYTES,
            _("The limit for a catalogue file is %(size)s."): settings.BASEDND_MAX_CATALOGUE_BYTES,
        }
    detail = " ".join(text % {"size": readable_size(number)} for text, number in sentences.items())
    return refusal(request, 413, _("Too large"), detail)
