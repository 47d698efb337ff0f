"""Reading a request's JSON."""

import codecs
import re
from itertools import islice
from typing import Any

from django.http import HttpRequest
from ninja.parser import Parser
from pydantic_core import from_json

# A body may be large for the sake of one long string. Megabytes of `[],` would fill the memory.
MOST_TOKENS = 100_000
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]', re.DOTALL)
_BAD_SURROGATE = re.compile("surrogate|end of hex escape")


class BodyError(ValueError):
    """The body is not a JSON object that we can read."""


class StrictParser(Parser):
    """Unlike the json module, refuses NaN and lone surrogates, which nothing can store."""

    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        body = request.body.removeprefix(codecs.BOM_UTF8)
        if len(body) > MOST_TOKENS and any(islice(_TOKEN.finditer(body), MOST_TOKENS, None)):
            raise BodyError(f"The body has more than {MOST_TOKENS:,} parts, which is the limit.")
        try:
            parsed = from_json(body, allow_inf_nan=False)
        except ValueError as error:
            if _BAD_SURROGATE.search(str(error)):
                raise BodyError(
                    f"The body holds a lone surrogate, which is not a character ({error})."
                ) from error
            raise BodyError(f"The body is not valid JSON in UTF-8: {error}.") from error
        if not isinstance(parsed, dict):
            raise BodyError("The body must be a JSON object.")
        return parsed
