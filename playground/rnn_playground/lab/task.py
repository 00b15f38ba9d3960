"""What an experiment provides, and the controls that they share."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from ..arrays import Array
from ..controls import Control, Settings, by_name
from ..networks import Network


def training_controls(*, hidden: int, updates: int, rate: float, length: int, clip: float) -> dict[str, Control]:
    return by_name(
        Control("hidden", "Hidden size", "number", hidden, 1, 64, 1),
        Control("updates", "Updates", "number", updates, 1, 5000, 1),
        Control("rate", "Learning rate", "number", rate, 0.0001, 10),
        Control("length", "Sequence length", "number", length, 10, 100, 1),
        Control("truncate", "Truncation", "number", None, 1, 100, 1, optional=True),
        Control("clip", "Clip", "number", clip, 0.01, 100, optional=True),
        Control("seed", "Seed", "number", 0, 0, 9999, 1),
        Control("optimiser", "Optimiser", "choice", "adam", choices={"adam": "Adam", "sgd": "SGD"}),
    )


class Example(NamedTuple):
    """One sequence to look inside."""

    inputs: Array
    labels: list[str]
    """What to call each step's input."""
    marked: tuple[int, ...] = ()
    output_index: int = 0
    features: slice = slice(None)
    """The input features whose derivative is shown."""


class Task(ABC):
    title: ClassVar[str]
    controls: ClassVar[dict[str, Control]]
    measures: ClassVar[dict[str, str]]
    """The keys of `evaluate`, and their headings."""
    loss_name: ClassVar[str] = "mean squared error"
    output: ClassVar[str] = "linear"
    score_from: ClassVar[int] = 0
    decays: ClassVar[bool] = True
    """Whether the learning rate falls to zero along a cosine."""
    input_size = 1
    output_size = 1
    baseline: tuple[str, float] | None = None
    """A score to beat, drawn across the loss curves."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.length: int = settings["length"]

    @abstractmethod
    def batch(self, random: "np.random.Generator") -> tuple[Array, Array]:
        """Inputs and targets for one update."""

    @abstractmethod
    def evaluate(self, model: Network) -> dict[str, float]:
        """Scores on fixed data, each from a reset state."""

    @abstractmethod
    def example(self) -> Example: ...


def predict(model: Network, inputs: Array) -> Array:
    """The output at every step, from a reset state."""
    model.reset_state()
    return np.array([model.step(x) for x in inputs], dtype=float)


def mean_square(error: Array) -> float:
    return float(np.mean(np.square(error)))
