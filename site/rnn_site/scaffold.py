"""Find the bundled course, and copy it as a starting point."""

import re
import secrets
import shutil
from pathlib import Path

from .errors import UserError


def bundled_course() -> Path:
    """Inside the package once installed; beside it in a checkout."""
    packaged = Path(__file__).with_name("bundled_course")
    return packaged if packaged.is_dir() else Path(__file__).parents[2] / "course"


def copy_course(folder: Path) -> None:
    from .course.source import slug

    if folder.exists() and (not folder.is_dir() or any(not p.name.startswith(".") for p in folder.iterdir())):
        raise UserError(f"{folder} exists and is not empty. Choose a new folder.")
    shutil.copytree(bundled_course(), folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    # Learners' progress is stored under the id, so every course needs its own.
    name = slug(f"{folder.resolve().name} {secrets.token_hex(3)}")
    settings = folder / "course.toml"
    text = re.sub(r'(?m)^id = ".*"', f'id = "{name}"', settings.read_text(encoding="utf-8"))
    settings.write_text(text, encoding="utf-8")
