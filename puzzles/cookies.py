"""What a player's browser remembers of one link, in a signed cookie."""

import secrets
from dataclasses import asdict, dataclass, field, fields
from datetime import timedelta
from typing import NamedTuple, Self

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse

from history.models import ShareLink

# Browsers drop a cookie of 4,096 bytes, and proxies limit all the headers to about as much.
_LONGEST = 2500
_LONGEST_LANGUAGE = 35


class _Cookie(NamedTuple):
    name: str
    salt: str
    path: str


@dataclass
class Browser:
    cookie: _Cookie
    # Tells the players at one address apart. It is empty until the cookie is first set.
    id: str = ""
    # The language in which the player last chose to see the spells.
    lang: str = ""
    # The answer form as it was last sent, and the verdict on it, to show after the redirect.
    form_path: str = ""
    answer: str = ""
    player: str = ""
    verdict: str = ""
    # Progress at a scroll's link. In a hunt, progress is the team's and is in the database.
    hints_opened: int = 0
    hint_keys: list[str] = field(default_factory=list)
    solved: bool = False
    # The team whose page was opened last, since a step's QR code names no team.
    team_token: str = ""

    @classmethod
    def at_link(cls, request: HttpRequest, link: ShareLink) -> Self:
        return cls._read(request, _Cookie("puzzle", link.token, link.get_absolute_url()))

    @classmethod
    def in_hunt(cls, request: HttpRequest, start_path: str) -> Self:
        return cls._read(request, _Cookie("basednd_team", "basednd_team", start_path))

    @classmethod
    def _read(cls, request: HttpRequest, cookie: _Cookie) -> Self:
        try:
            values = signing.loads(request.COOKIES[cookie.name], salt=cookie.salt)
        except (KeyError, signing.BadSignature):
            values = {}
        if lang := request.GET.get("lang"):
            values["lang"] = lang[:_LONGEST_LANGUAGE]
        return cls(cookie, **{f.name: values[f.name] for f in fields(cls) if f.name in values})

    def store(self, response: HttpResponse) -> HttpResponse:
        """Set the cookie, without `answer` if that does not fit. answer.js then restores it."""
        self.id = self.id or secrets.token_urlsafe(9)
        values = asdict(self)
        name, salt, path = values.pop("cookie")
        signed = signing.dumps(values, salt=salt, compress=True)
        if len(signed) > _LONGEST:
            signed = signing.dumps({**values, "answer": ""}, salt=salt, compress=True)
        response.set_cookie(
            name,
            signed,
            max_age=timedelta(days=90),
            path=path,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        return response
