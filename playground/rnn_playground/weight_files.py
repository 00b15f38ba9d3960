"""Weights in .npz files, without pickle."""

import os
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Weights

VERSION = 1


def save(path: str | os.PathLike[str], cell: str, weights: Weights) -> None:
    partial = Path(f"{path}.partial")  # so that a failed save keeps the previous file
    contents: dict[str, Any] = {"version": VERSION, "cell": cell, **weights}
    try:
        with partial.open("wb") as file:
            np.savez(file, allow_pickle=False, **contents)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def load(path: str | os.PathLike[str], cell: str) -> Weights:
    try:
        with Path(path).open("rb") as file, np.load(file, allow_pickle=False) as archive:
            weights: Weights = dict(archive)
        version, saved_cell = int(weights.pop("version")), str(weights.pop("cell"))
    except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile) as error:
        raise ValueError(f"{path} is not a weights file written by save(), or is damaged") from error
    if version > VERSION:
        raise ValueError(f"{path} has format version {version}; upgrade rnn-course to read it")
    if saved_cell != cell:
        raise ValueError(f"{path} holds weights for a {saved_cell}, not a {cell}")
    return weights
