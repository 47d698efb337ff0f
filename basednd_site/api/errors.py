"""Gives every failure of the API one shape: JSON, with a sentence in `detail`."""

import logging
from functools import partial
from http import HTTPStatus
from typing import Any

from django.core import exceptions
from django.db import OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from basednd_site.api.parsing import BodyError
from dungeons import DungeonError
from faxanadu import FieldError, MantraError
from history.entries import StorageFullError

logger = logging.getLogger(__name__)

_MOST_PROBLEMS = 10
_LONGEST_FIELD_NAME = 80


def install_handlers(api: NinjaAPI) -> None:
    api.exception_handler(Http404)(_missing)
    api.exception_handler(HttpError)(_refused)
    api.exception_handler(AuthenticationError)(_unauthenticated)
    api.exception_handler(ValidationError)(_invalid)
    api.exception_handler(DungeonError)(_quoted)
    api.exception_handler(FieldError)(_quoted)
    api.exception_handler(MantraError)(_mantra_refused)
    api.exception_handler(exceptions.ValidationError)(_invalid_values)
    api.exception_handler(StorageFullError)(partial(_quoted, status=413))
    api.exception_handler(OperationalError)(_database_failed)


def _missing(request: HttpRequest, error: Http404) -> JsonResponse:
    return JsonResponse({"detail": "There is no such thing, or it is not yours."}, status=404)


def _refused(request: HttpRequest, error: HttpError) -> JsonResponse:
    # Ninja hides what the parser said behind a message of its own.
    cause = error.__cause__ if isinstance(error.__cause__, BodyError) else error
    return JsonResponse({"detail": str(cause)}, status=error.status_code)


def _quoted(request: HttpRequest, error: ValueError, status: int = 422) -> JsonResponse:
    return JsonResponse({"detail": str(error)}, status=status)


def _mantra_refused(request: HttpRequest, error: MantraError) -> JsonResponse:
    return JsonResponse({"detail": str(error), "rule": error.rule}, status=422)


def _database_failed(request: HttpRequest, error: OperationalError) -> JsonResponse:
    logger.error("The database failed", exc_info=error)
    outcome = "read" if request.method == "GET" else "saved"
    detail = f"This could not be {outcome}: the site's database is unavailable or its disk is full."
    return JsonResponse({"detail": detail}, status=HTTPStatus.SERVICE_UNAVAILABLE)


def _unauthenticated(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
    if "Authorization" in request.headers:
        detail = "The token is unknown or revoked, or was not sent as `Bearer <token>`."
    else:
        detail = "This route needs `Authorization: Bearer <token>`. Make a token at /accounts/."
    return JsonResponse({"detail": detail}, status=401, headers={"WWW-Authenticate": "Bearer"})


def _invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
    problems = [_describe(problem) for problem in error.errors[:_MOST_PROBLEMS]]
    detail = " ".join(f"{problem['field']}: {problem['message']}" for problem in problems)
    return JsonResponse({"detail": detail, "errors": problems}, status=422)


def _invalid_values(request: HttpRequest, error: exceptions.ValidationError) -> JsonResponse:
    problems = error.messages
    if hasattr(error, "error_dict"):
        problems = [f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items()]
    return JsonResponse({"detail": " ".join(problems)}, status=422)


def _describe(problem: dict[str, Any]) -> dict[str, str]:
    source, *place = problem["loc"]
    if source == "body":
        # The first step is the name of the view's argument, which means nothing to the caller.
        place = place[1:]
    field = ".".join(map(str, place)) or source
    message = problem["msg"].removeprefix("Value error, ").rstrip(".")
    return {"field": field[:_LONGEST_FIELD_NAME], "message": f"{message}."}
