"""Make sure that this clone and its dependencies are installed, in .venv if nowhere else."""

import hashlib
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _inside() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def _installed_from_here() -> bool:
    spec = importlib.util.find_spec("rnn_site")
    return bool(spec and spec.origin and Path(spec.origin).resolve().is_relative_to(ROOT / "site"))


def _install(extras: str) -> None:
    stamp = VENV / f"installed{extras}"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing the dependencies into {VENV}…", file=sys.stderr, flush=True)
    if not (VENV / "installed").exists() and not _inside() and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".{extras}"], cwd=ROOT):
        sys.exit("pip could not install the dependencies. Check the network connection, then run this again.")
    for name in {"installed", stamp.name}:
        (VENV / name).write_text(wanted)


def enter_environment(extras: str = "") -> None:
    """Returns only in a Python that has what is needed; any other hands over to the one in .venv."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("rnn-course needs Python 3.11 or later.")
    if _installed_from_here() and not _inside() and not extras:
        return
    _install(extras)
    if _inside() and _installed_from_here():
        return
    if os.name == "nt":  # exec there would return to the prompt at once
        sys.exit(subprocess.call([PYTHON, *sys.argv]))
    os.execv(PYTHON, [str(PYTHON), *sys.argv])
