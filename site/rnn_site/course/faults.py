"""Authoring faults: collected, never raised one at a time."""

import difflib
from collections.abc import Iterable
from typing import NamedTuple

from ..errors import UserError


class Place(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class Fault(NamedTuple):
    place: Place
    message: str


class CourseError(UserError):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        count = f"{len(self.faults)} fault{'s' * (len(self.faults) != 1)} in the course"
        super().__init__("\n".join([*(f"{place}: {message}" for place, message in self.faults), count]))


def suggest(given: str, valid: Iterable[str]) -> str:
    """The nearest valid name or, if none is near, a short list of them."""
    names = sorted(valid)
    if nearest := difflib.get_close_matches(given, names, n=1):
        return f"Did you mean '{nearest[0]}'?"
    return f"Use one of: {', '.join(names[:15])}{', …' * (len(names) > 15)}." if names else ""
