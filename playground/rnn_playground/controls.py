"""A control's name, range and default, declared once for forms, URLs, flags and validation."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Settings: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    kind: Literal["range", "number", "choice", "toggle", "text"]
    default: float | str | bool | None
    low: float = 0
    high: float = 0
    step: float | None = None
    """1 for whole numbers; None for any number."""
    choices: Mapping[str, str] = field(default_factory=dict)
    optional: bool = False
    """Whether a number may be left out, which is written "none"."""
    pattern: str = ""
    hint: str = ""
    cells: tuple[str, ...] = ()
    """The cells it affects; empty for all."""
    gate: str = ""
    per_step: int = 0
    """If set, the range ends at this many times the Steps setting."""

    @property
    def allowed(self) -> str:
        if self.kind == "choice":
            return "one of " + ", ".join(self.choices)
        if self.kind == "toggle":
            return "on or off"
        if self.kind == "text":
            return self.hint
        return f"{self.low:g} to {self.high:g}" + (", or none" if self.optional else "")

    def parse(self, given: object) -> Any:
        """The value that `given` (usually text) stands for. Raises ValueError with the allowed range."""
        text = str(given).strip()
        word = text.lower()
        if self.kind == "choice" and word in self.choices:
            return word
        if self.kind == "toggle" and word in ("on", "true", "off", "false"):
            return word in ("on", "true")
        if self.kind == "text" and re.fullmatch(self.pattern, text):
            return text
        if self.optional and word in ("", "none"):
            return None
        if self.kind in ("range", "number"):
            try:
                number = float(text.replace("−", "-"))
            except ValueError:
                number = math.nan
            if self.low <= number <= self.high:
                if self.step and abs(math.remainder(number, self.step)) > 1e-9:
                    raise ValueError(f"{self.name} moves in steps of {self.step:g}; got {text!r}")
                return int(number) if self.step == 1 else number
        raise ValueError(f"{self.name} must be {self.allowed}; got {text[:40]!r}")


def by_name(*controls: Control) -> dict[str, Control]:
    return {control.name: control for control in controls}


def resolve(controls: Mapping[str, Control], given: Mapping[str, object]) -> Settings:
    """Every control's value: parsed where given, and its default otherwise."""
    for name in given:
        if name not in controls:
            raise ValueError(f"there is no setting {name!r}; the settings are {', '.join(controls)}")
    return {name: c.parse(given[name]) if name in given else c.default for name, c in controls.items()}
