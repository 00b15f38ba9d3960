"""Read a learner's exported file. The format is in docs/progress.md."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ..errors import UserError

MAX_FILE_BYTES = 5_000_000
MAX_FILES = 5000


class FirstAttempt(BaseModel):
    answer: list[str]
    right: bool


class Item(BaseModel):
    """`done` is in the file too, and is not trusted."""

    attempts: int = 0
    solution: bool = False
    first: FirstAttempt | None = None
    latest: list[str] | None = None
    draft: list[str] | None = None
    code: str | None = None
    passing: str | None = None


class Export(BaseModel):
    format: Literal["rnn-course-progress"]
    version: Literal[1]
    course: str
    name: str = ""
    items: dict[str, Item]


def export_files(given: list[Path]) -> list[Path]:
    """Every file in a folder counts, so that a wrong attachment gets a row rather than silence."""
    files: dict[Path, Path] = {}
    for path in given:
        if not path.exists():
            raise UserError(f"There is no file or folder {path}.")
        found = sorted(path.rglob("*")) if path.is_dir() else [path]
        for file in found:
            is_clutter = file != path and any(part.startswith(".") for part in file.relative_to(path).parts)
            if file.is_file() and not is_clutter:
                files.setdefault(file.resolve(), file)
    if not 0 < len(files) <= MAX_FILES:
        raise UserError(f"Found {len(files)} files to mark; give between 1 and {MAX_FILES}.")
    return list(files.values())


def read_export(path: Path, course: str) -> Export:
    """Raises ValueError with the reason."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError("larger than 5 MB")
        export = Export.model_validate_json(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise ValueError(f"unreadable ({error.strerror})") from None
    except UnicodeDecodeError:
        raise ValueError("not UTF-8 text") from None
    except ValidationError as error:
        problem = error.errors()[0]
        reasons: dict[object, str] = {
            (): "not valid JSON, or cut short",
            ("format",): "not a progress file",
            ("version",): "unknown version",
        }
        raise ValueError(reasons.get(problem["loc"], f"bad {'.'.join(map(str, problem['loc']))}")) from None
    if export.course != course:
        raise ValueError(f"from another course, '{export.course}'")
    return export
