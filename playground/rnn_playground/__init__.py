"""Recurrent networks in NumPy: the engine behind the course's figures, lab and grader."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["GRU", "LSTM", "DivergenceError", "Network", "SimpleRNN"]

if TYPE_CHECKING:
    from .networks import GRU, LSTM, DivergenceError, Network, SimpleRNN
else:
    # On first use, since the lesson's figures need the cells alone and every import delays them.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".networks", __name__), name)
