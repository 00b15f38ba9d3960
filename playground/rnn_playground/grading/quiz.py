"""Marking an answer to a question."""

import re
import unicodedata
from typing import NotRequired, TypedDict


class Option(TypedDict):
    id: str
    right: bool
    value: NotRequired[float]


class Key(TypedDict):
    type: str
    options: list[Option]
    tolerance: float


class Mark(TypedDict):
    right: bool
    explain: list[str]
    """The options whose explanations the learner should now see."""


def read_number(typed: str) -> float:
    """A number as people type it. Raises ValueError, with advice, where it is not one."""
    text = re.sub(r"\s", "", unicodedata.normalize("NFKC", typed))
    text = re.sub("[−–—]", "-", text)
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"{text} could be a decimal or thousands. Write it with a point, or with no comma.")
    if not re.fullmatch(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?", text[:100]) or len(text) > 100:
        raise ValueError("Type one number, such as 0.25 or 2.5e-1.")
    return float(text.replace(",", "."))


def mark(key: Key, answer: list[str]) -> Mark:
    """`answer` holds the chosen options' ids, or the one typed number."""
    options = key["options"]
    if key["type"] == "numeric":
        number = read_number("".join(answer))
        near = [o for o in options if abs(number - o["value"]) <= key["tolerance"] * (1 + 1e-9)]
        return {"right": any(o["right"] for o in near), "explain": [o["id"] for o in near]}
    if not answer:
        raise ValueError("Choose an answer first.")
    if not set(answer) <= {o["id"] for o in options}:
        raise ValueError("That option is no longer offered.")
    right = set(answer) == {o["id"] for o in options if o["right"]}
    chosen = [o for o in options if o["id"] in answer]
    return {"right": right, "explain": [o["id"] for o in chosen]}
