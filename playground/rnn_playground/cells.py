"""The three cells, each with its forward rule and, beside it, its backward rule.

Vectors are columns, as in the lesson's equations, and a batch of B is B columns side by side:
x is (D, B) and h is (H, B). `d_name` is the derivative of the loss with respect to `name`, and
`a` is a weighted sum before its sigmoid or tanh.
"""

from abc import ABC, abstractmethod
from typing import ClassVar, Generic, NamedTuple, TypeVar

import numpy as np

from .arrays import Array, State

StepT = TypeVar("StepT")


def sigmoid(a: Array) -> Array:
    # The cap stops exp overflowing in float32, and moves the result by less than 1e-34.
    opening: Array = 1 / (1 + np.exp(np.minimum(-a, 80.0)))
    return opening


class Cell(ABC, Generic[StepT]):
    """W is (gates x H, D + H) and acts on the input followed by the previous state."""

    gates: ClassVar[tuple[str, ...]]
    carried: ClassVar[int] = 1

    def __init__(self, W: Array, b: Array) -> None:
        self.W = W
        self.b = b[:, None]
        self.H = len(W) // len(self.gates)
        self.D = W.shape[1] - self.H

    def zero_state(self, batch: int) -> State:
        return tuple(np.zeros((self.H, batch), self.W.dtype) for _ in range(self.carried))

    @abstractmethod
    def forward(self, x: Array, state: State) -> tuple[State, StepT]:
        """The next state, and a record of the step with a field for each of `gates`."""

    @abstractmethod
    def backward(self, step: StepT, d_state: State) -> tuple[Array, State, Array, Array]:
        """Derivatives for x, for the previous state, for W, and for the weighted sums."""


class SimpleStep(NamedTuple):
    joined: Array
    candidate: Array


class SimpleCell(Cell[SimpleStep]):
    """h' = tanh(W [x, h] + b)"""

    gates = ("candidate",)

    def forward(self, x: Array, state: State) -> tuple[State, SimpleStep]:
        (h_prev,) = state
        joined = np.concatenate([x, h_prev])
        h = np.tanh(self.W @ joined + self.b)
        return (h,), SimpleStep(joined, h)

    def backward(self, step: SimpleStep, d_state: State) -> tuple[Array, State, Array, Array]:
        joined, h = step
        (d_h,) = d_state
        d_a = d_h * (1 - h * h)
        d_joined = self.W.T @ d_a
        return d_joined[: self.D], (d_joined[self.D :],), d_a @ joined.T, d_a


class LSTMStep(NamedTuple):
    joined: Array
    c_prev: Array
    input: Array
    forget: Array
    candidate: Array
    output: Array
    tanh_c: Array


class LSTMCell(Cell[LSTMStep]):
    """c' = f * c + i * g, then h' = o * tanh(c')"""

    gates = ("input", "forget", "candidate", "output")
    carried = 2

    def forward(self, x: Array, state: State) -> tuple[State, LSTMStep]:
        h_prev, c_prev = state
        H = self.H
        joined = np.concatenate([x, h_prev])
        a = self.W @ joined + self.b
        opened = sigmoid(a)  # one call for every gate costs less than three
        i, f, o = opened[:H], opened[H : 2 * H], opened[3 * H :]
        g = np.tanh(a[2 * H : 3 * H])
        c = f * c_prev + i * g
        tanh_c = np.tanh(c)
        return (o * tanh_c, c), LSTMStep(joined, c_prev, i, f, g, o, tanh_c)

    def backward(self, step: LSTMStep, d_state: State) -> tuple[Array, State, Array, Array]:
        joined, c_prev, i, f, g, o, tanh_c = step
        d_h, d_c = d_state
        d_tanh_c = d_h * o
        d_c = d_c + d_tanh_c * (1 - tanh_c * tanh_c)
        d_g = d_c * i
        d_c_prev = d_c * f  # the memory route: a step back costs the forget gate alone
        d_a = np.concatenate(
            [
                d_g * g * (1 - i),  # input gate
                d_c_prev * c_prev * (1 - f),  # forget gate
                d_g * (1 - g * g),  # candidate
                d_tanh_c * tanh_c * (1 - o),  # output gate
            ]
        )
        d_joined = self.W.T @ d_a
        return d_joined[: self.D], (d_joined[self.D :], d_c_prev), d_a @ joined.T, d_a


class GRUStep(NamedTuple):
    joined: Array
    reset_joined: Array
    reset: Array
    update: Array
    candidate: Array


class GRUCell(Cell[GRUStep]):
    """g = tanh(Wg [x, r * h] + bg), then h' = (1 - z) * g + z * h: a large z keeps the old state."""

    gates = ("reset", "update", "candidate")

    def __init__(self, W: Array, b: Array) -> None:
        super().__init__(W, b)
        self.W_gates, self.W_g = self.W[: 2 * self.H], self.W[2 * self.H :]
        self.b_gates, self.b_g = self.b[: 2 * self.H], self.b[2 * self.H :]

    def forward(self, x: Array, state: State) -> tuple[State, GRUStep]:
        (h_prev,) = state
        joined = np.concatenate([x, h_prev])
        opened = sigmoid(self.W_gates @ joined + self.b_gates)
        r, z = opened[: self.H], opened[self.H :]
        reset_joined = np.concatenate([x, r * h_prev])
        g = np.tanh(self.W_g @ reset_joined + self.b_g)
        return ((1 - z) * g + z * h_prev,), GRUStep(joined, reset_joined, r, z, g)

    def backward(self, step: GRUStep, d_state: State) -> tuple[Array, State, Array, Array]:
        joined, reset_joined, r, z, g = step
        (d_h,) = d_state
        D = self.D
        h_prev = joined[D:]
        d_g = d_h * (1 - z)
        d_a_g = d_g * (1 - g * g)
        d_reset_joined = self.W_g.T @ d_a_g
        through_candidate = d_reset_joined[D:] * r
        d_a_gates = np.concatenate(
            [
                through_candidate * h_prev * (1 - r),  # reset gate
                d_g * (h_prev - g) * z,  # update gate
            ]
        )
        d_joined = self.W_gates.T @ d_a_gates
        d_h_prev = d_h * z + through_candidate + d_joined[D:]
        d_W = np.concatenate([d_a_gates @ joined.T, d_a_g @ reset_joined.T])
        return d_joined[:D] + d_reset_joined[:D], (d_h_prev,), d_W, np.concatenate([d_a_gates, d_a_g])


CELL_NAMES = {"simple": "Simple", "lstm": "LSTM", "gru": "GRU"}
