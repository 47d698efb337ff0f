"""The base of every management command."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError

from basednd_common.core.commands import failing_with


class ToolCommand(BaseCommand):
    """A command whose failures are one message on stderr, never a traceback."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        with failing_with(CommandError):
            return super().execute(*args, **options)
