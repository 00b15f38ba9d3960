"""One file of a course: reading it, and noting what it defines, refers to and gets wrong."""

import re
import tomllib
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from rnn_playground.controls import Control

from ..assets import Asset
from .faults import Fault, Place, suggest
from .model import ID_ADVICE, ID_PATTERN, Header

HeaderT = TypeVar("HeaderT", bound=Header)
MAX_TEXT_BYTES = 1_000_000
# Notepad adds .txt without showing it.
MARKDOWN_NAME = re.compile(r"([^.#~].*)\.(md|markdown|md\.txt)$", re.IGNORECASE)


def slug(text: str) -> str:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", plain.lower()))


def markdown_files(root: Path, folder: str) -> list[Path]:
    """In reading order, 10 after 9, without editors' backups and lock files."""

    def order(path: Path) -> list[Any]:
        parts = re.split(r"(\d+)", unicodedata.normalize("NFC", path.stem).casefold())
        return [[int(part) if i % 2 else part for i, part in enumerate(parts)], path.name]

    inside = (path for child in root.iterdir() if child.name.lower() == folder for path in child.glob("*"))
    files = (path for path in inside if MARKDOWN_NAME.fullmatch(path.name))
    return sorted(files, key=order)


@dataclass
class Source:
    path: Path
    root: Path
    id: str = ""
    faults: list[Fault] = field(default_factory=list)
    key_lines: dict[str, int] = field(default_factory=dict)
    anchors: list[tuple[str, Place]] = field(default_factory=list)
    links: list[tuple[str, dict[str, str] | None, Place]] = field(default_factory=list)
    """Each link within the course: its anchor, and the settings that it carries."""
    figures: dict[str, dict[str, Control]] = field(default_factory=dict)
    """Each figure's id, and the controls that a link may set."""
    assets: list[Asset] = field(default_factory=list)
    remote_images: list[tuple[str, Place]] = field(default_factory=list)
    maths: set[str] = field(default_factory=set)

    def place(self, line: int) -> Place:
        return Place(str(self.path), line)

    def fault(self, line: int, message: str) -> None:
        self.faults.append(Fault(self.place(line), message))

    def anchor(self, name: str, line: int) -> None:
        if not re.match(ID_PATTERN, name):
            self.fault(line, f"'{name}' cannot be an id. {ID_ADVICE}")
        self.anchors.append((name, self.place(line)))

    def read(self) -> str | None:
        try:
            if self.path.stat().st_size > MAX_TEXT_BYTES:
                self.fault(1, "The file is larger than 1 MB. Split it into several.")
                return None
            return self.path.read_text(encoding="utf-8-sig").expandtabs(4)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            self.fault(line, "The file is not UTF-8. Save it again with the encoding set to UTF-8.")
        except OSError as error:
            self.fault(1, f"The file cannot be read: {error.strerror}.")
        return None

    def settings(self, text: str, model: type[HeaderT]) -> HeaderT | None:
        """Read the whole text as TOML."""
        for number, line in enumerate(text.split("\n"), 1):
            self.key_lines.setdefault(line.partition("=")[0].strip().lower(), number)
        try:
            return self._validate({key.lower(): value for key, value in tomllib.loads(text).items()}, model)
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"line (\d+)", str(error))
            self.fault(int(at[1]) if at else 1, f'{error}. Write each setting as name = "text in straight quotes".')
            return None

    def front_matter(self, text: str, model: type[HeaderT]) -> tuple[HeaderT | None, str]:
        """The header, and the body with blank lines in its place so that line numbers hold."""
        self.id = slug(re.sub(r"^[\d\W_]+", "", MARKDOWN_NAME.sub(r"\1", self.path.name)))
        header, body = None, text
        if found := re.match(r"(\s*)--- *\n(.*?)^--- *$", text, re.DOTALL | re.MULTILINE):
            body = "\n" * found[0].count("\n") + text[found.end() :]
            if (values := self._yaml("\n" * (found[1].count("\n") + 1) + found[2])) is not None:
                self.id = str(values.setdefault("id", self.id))
                header = self._validate(values, model)
        else:
            self.fault(1, "The front matter is missing or not closed. Put 'title: …' between two lines of '---'.")
        self.anchors.append((self.id, self.place(self.key_lines.get("id", 1))))
        return header, body

    def _yaml(self, text: str) -> dict[str, Any] | None:
        try:
            # BaseLoader keeps every value as text: a title such as "No" or "1990" stays as typed.
            node, values = yaml.compose(text, yaml.BaseLoader), yaml.load(text, yaml.BaseLoader)
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            problem = getattr(error, "problem", "it holds a control character")
            self.fault(
                mark.line + 1 if mark else 1, f"Bad front matter: {problem}. Quote any value that holds a colon."
            )
            return None
        if not isinstance(node, yaml.MappingNode) or not isinstance(values, dict):
            self.fault(2, "Bad front matter: write each line as 'key: value', with a space after the colon.")
            return None
        for key, _ in node.value:
            if key.value.lower() in self.key_lines:
                self.fault(key.start_mark.line + 1, f"'{key.value}' is given twice. Remove one.")
            self.key_lines[key.value.lower()] = key.start_mark.line + 1
        return {key.lower(): value for key, value in values.items()}

    def _validate(self, values: dict[str, Any], model: type[HeaderT]) -> HeaderT | None:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            for problem in error.errors():
                key = str(problem["loc"][0])
                message = {
                    "extra_forbidden": f"Unknown key '{key}'. {suggest(key, model.model_fields)}",
                    "missing": f"'{key}' is missing. Add it at the top of the file.",
                }.get(problem["type"], f"'{key}' cannot be {problem['input']!r}. {problem['msg']}.")
                if key == "id" and problem["type"] == "string_pattern_mismatch":
                    message = f"'{problem['input']}' cannot be an id. Set 'id' at the top of the file. {ID_ADVICE}"
                self.fault(self.key_lines.get(key, 1), message)
            return None
