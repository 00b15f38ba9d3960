"""Names for the engine's array types."""

from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
State: TypeAlias = tuple[Array, ...]
"""What a cell carries between steps: (h,), or (h, c) for the LSTM."""
Weights: TypeAlias = dict[str, Array]
