"""Errors for a mantra that the game rejects, and for a value that no mantra can hold."""

from typing import Literal

Rule = Literal["alphabet", "size", "length", "checksum", "count"]


class MantraError(ValueError):
    """The game would refuse this mantra, and `rule` is the first rule it breaks."""

    def __init__(self, message: str, rule: Rule) -> None:
        super().__init__(message, rule)
        self.rule = rule

    def __str__(self) -> str:
        return str(self.args[0])


class FieldError(ValueError):
    """A value does not fit the parameter named by `field`."""

    def __init__(self, problem: str, field: str) -> None:
        super().__init__(problem, field)
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.args[0]}"


def quoted(value: object) -> str:
    """Quote a caller's value in a message, however large it is."""
    if isinstance(value, int):
        return repr(value) if value.bit_length() < 64 else "a number that large"
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "…")
    return repr(value) if isinstance(value, float | None) else f"a {type(value).__name__}"
