"""Explains the failures that Django would answer with a blank page, a 500, or HTML in the API."""

from http import HTTPStatus

from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from basednd_common.heavy import BusyError
from basednd_site.refusals import is_for_api, refusal, too_busy


class ErrorsMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, BusyError):
            return too_busy(request, error)
        # PostgreSQL refuses NUL in text, even in a filter, and Django's admin passes it on.
        if isinstance(error, DataError) and "NUL" in str(error):
            detail = _("The request holds a NUL character, which the database cannot take.")
            return refusal(request, 400, _("Bad request"), detail)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        status = response.status_code
        is_json = response.get("Content-Type", "").startswith("application/json")
        if is_for_api(request) and status >= HTTPStatus.BAD_REQUEST and not is_json:
            detail = _api_detail(response)
        elif request.method == "GET" and status == HTTPStatus.METHOD_NOT_ALLOWED:
            detail = _("This address only takes a form. Go back to the page that has the form.")
        else:
            return response
        explained = refusal(request, status, _("Nothing was changed"), detail)
        if "Allow" in response:
            explained["Allow"] = response["Allow"]
        return explained


def _api_detail(response: HttpResponseBase) -> str:
    match response.status_code:
        case HTTPStatus.NOT_FOUND:
            return "There is no such route. They are listed at /api/v1/docs."
        case HTTPStatus.METHOD_NOT_ALLOWED:
            return f"This route takes only {response['Allow']}."
        case HTTPStatus.INTERNAL_SERVER_ERROR:
            return "The server failed, through no fault of the request."
        case _:
            return f"{response.reason_phrase}."
