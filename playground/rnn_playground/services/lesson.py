"""Figures and questions: all that the first worker does, and so all that its download holds."""

from typing import Any

from ..controls import resolve
from ..grading.quiz import mark
from ..views.figure import draw, summary
from ..views.scene import CONTROLS, Scene

__all__ = ["figure", "mark"]


def figure(views: list[str], settings: dict[str, Any], pinned: dict[str, Any] | None = None) -> dict[str, Any]:
    scene = Scene(resolve(CONTROLS, settings), resolve(CONTROLS, pinned) if pinned else None)
    return {"views": draw(scene, views), "summary": summary(scene, views)}
