"""Marks as a table or a CSV file."""

import csv
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

EARNED = ("right", "pass")


@dataclass
class Row:
    learner: str
    file: str
    problem: str = ""
    marks: dict[str, str] = field(default_factory=dict)
    first_attempts: dict[str, str] = field(default_factory=dict)
    solutions_opened: list[str] = field(default_factory=list)

    @property
    def total(self) -> str:
        return "" if self.problem else str(sum(mark in EARNED for mark in self.marks.values()))


def _printable(text: str) -> str:
    """No line breaks or terminal escapes from a learner's file. Joiners are part of some names."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).strip()[:300]


def _as_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet reading a name as a formula, a number or a date."""
    text = _printable(text)
    return f"'{text}" if text and not text[0].isalpha() else text


def write_csv(rows: list[Row], items: list[str], path: Path) -> None:
    # The byte order mark is how Excel knows that accented names are UTF-8.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        firsts = [f"{item} first attempt (self-reported)" for item in items]
        writer.writerow(["learner", "file", "total", *items, *firsts, "solutions opened (self-reported)", "problem"])
        for row in rows:
            marks = [marks.get(item, "") for marks in (row.marks, row.first_attempts) for item in items]
            opened = " ".join(row.solutions_opened)
            writer.writerow(
                [_as_text(row.learner), _as_text(row.file), row.total, *marks, opened, _as_text(row.problem)]
            )


def print_table(rows: list[Row], items: list[str]) -> None:
    table = Table(box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0), pad_edge=False)
    for heading in ("Learner", "Total", *map(str, range(1, len(items) + 1)), "1st*", "Sol*"):
        table.add_column(heading, overflow="fold")
    namesakes = Counter(row.learner for row in rows)
    for row in rows:
        label = row.learner if namesakes[row.learner] == 1 else f"{row.learner} ({row.file})"
        marks = [row.marks.get(item, "") for item in items]
        symbols = ["✓" if mark in EARNED else "✗" if mark else "·" for mark in marks]
        first = sum(mark in EARNED for mark in row.first_attempts.values())
        cells = [row.total, *symbols, str(first), str(len(row.solutions_opened))]
        table.add_row(_printable(label), *(["damaged"] if row.problem else cells))
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(table)
    console.print(", ".join(f"{number} {item}" for number, item in enumerate(items, 1)))
    console.print("* Self-reported. 1st: right at the first attempt. Sol: solutions opened.")
    for row in rows:
        if row.problem:
            console.print(_printable(f"{row.file}: {row.problem}"), soft_wrap=True)
