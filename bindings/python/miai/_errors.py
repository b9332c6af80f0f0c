"""What goes wrong in miai's code, as an exception."""

from collections.abc import Iterable
from typing import NamedTuple


class Place(NamedTuple):
    """Some bytes of a source, which is a file's path or "input", and what the report says there."""

    source: str
    start: int
    end: int
    label: str | None


class Error(Exception):
    """A mistake in code or in an argument, or a limit that was met. The session is as it was before it."""

    __module__ = "miai"

    def __init__(
        self,
        message: str,
        report: str,
        places: Iterable[tuple[str, int, int, str | None]],
        help: str | None,
        is_unfinished: bool,
    ) -> None:
        self.message = message
        self.report = report
        self.places = [Place(*place) for place in places]
        self.help = help
        self.is_unfinished = is_unfinished
        super().__init__(message, report, self.places, help, is_unfinished)

    def __str__(self) -> str:
        return self.report.strip().removeprefix("x ")
