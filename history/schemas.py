"""What the API takes for saved things of every kind, so that their routes behave alike."""

from collections.abc import Callable
from typing import Any

from ninja import Field, Schema
from ninja.pagination import LimitOffsetPagination

from history.models import QUERY_LENGTH, TITLE_LENGTH, Entry


class EntryPagination(LimitOffsetPagination):
    """Searches the entries that a route returns, and gives `describe` those of one page."""

    class Input(LimitOffsetPagination.Input):
        q: str = Field("", max_length=QUERY_LENGTH, description="Words to find, as in the history.")
        limit: int = Field(100, ge=1, le=1000)
        offset: int = Field(0, ge=0, lt=1 << 31)

    def __init__(self, describe: Callable[[Entry], object]) -> None:
        super().__init__()
        self.describe = describe

    def paginate_queryset(self, queryset: Any, pagination: Any, *args: Any, **params: Any) -> Any:
        found = queryset.matching(pagination.q).order_by("-id")
        page = super().paginate_queryset(found, pagination, *args, **params)
        return {**page, "items": map(self.describe, page["items"])}


class NewTitle(Schema, extra="forbid"):
    title: str = Field(max_length=TITLE_LENGTH)
