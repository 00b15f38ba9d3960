"""A cache for each user, keyed by the content of whatever an entry was made from."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

import platformdirs

import rnn_playground

ENGINE = Path(rnn_playground.__file__).parent


def digest(parts: Iterable[Path | str]) -> str:
    hashed = hashlib.sha256()
    for part in parts:
        data = part.name.encode() + part.read_bytes() if isinstance(part, Path) else part.encode()
        hashed.update(hashlib.sha256(data).digest())
    return hashed.hexdigest()[:16]


def engine_files() -> list[Path]:
    return sorted(path for path in ENGINE.rglob("*") if path.suffix in (".py", ".txt"))


@cache
def engine_digest() -> str:
    return digest(engine_files())


def cached(name: str, made_from: Iterable[Path | str], make: Callable[[Path], None]) -> Path:
    """The folder that `make` filled, now or earlier. An interrupted `make` counts for nothing."""
    root = Path(os.environ.get("RNN_COURSE_CACHE") or platformdirs.user_cache_dir("rnn-course")).resolve()
    folder = root / f"{name}-{digest(made_from)}"
    if not (folder / ".complete").exists():
        from filelock import FileLock  # slow to import, and a warm build never needs it

        root.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not (folder / ".complete").exists():
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                make(folder)
                (folder / ".complete").touch()
    return folder
