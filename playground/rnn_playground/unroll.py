"""The one loop through time, forwards and backwards, for every cell."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from .arrays import Array, State
from .cells import Cell, StepT


class Gradients(NamedTuple):
    W: Array
    b: Array
    inputs: list[Array]
    """The derivative for each step's input."""


def forward(cell: Cell[StepT], xs: Iterable[Array], state: State) -> tuple[list[State], list[StepT]]:
    """The state after each input, and each step's record. Each x is (D, B)."""
    states, steps = [], []
    for x in xs:
        state, step = cell.forward(x, state)
        states.append(state)
        steps.append(step)
    return states, steps


def backward(cell: Cell[StepT], steps: Sequence[StepT], d_hs: Sequence[Array] | Array) -> Gradients:
    """Backpropagation through time.

    `d_hs` holds the loss's direct derivative, (H, B), at each of the last len(d_hs) hidden states.
    """
    first_scored = len(steps) - len(d_hs)
    batch = d_hs[0].shape[1]
    d_state = cell.zero_state(batch)
    d_W = np.zeros_like(cell.W)
    d_b = np.zeros((len(cell.W), batch), cell.W.dtype)
    d_xs = []
    for t in reversed(range(len(steps))):
        if t >= first_scored:
            d_state = (d_state[0] + d_hs[t - first_scored], *d_state[1:])
        d_x, d_state, step_d_W, d_a = cell.backward(steps[t], d_state)
        d_xs.append(d_x)
        # Every step used the same weights, so every step's share is added.
        d_W += step_d_W
        d_b += d_a
    return Gradients(d_W, d_b.sum(axis=1), d_xs[::-1])
