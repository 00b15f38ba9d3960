"""Timing the engine's API. This file's text also runs in the browser."""

import time

import numpy as np

import rnn_playground


def milliseconds(action):
    for seconds in (0.2, 0.5):  # the first spell warms up
        started, count = time.perf_counter(), 0
        while time.perf_counter() - started < seconds:
            action()
            count += 1
    return (time.perf_counter() - started) / count * 1000


def time_products(cell, steps, units, batch):
    """The three matrix products of each step, and nothing else: the floor for an update."""
    rows = len(getattr(rnn_playground, cell).cell_type.gates) * units
    W, joined, d_a = (np.ones(shape, "float32") for shape in [(rows, units + 2), (units + 2, batch), (rows, batch)])
    return steps * milliseconds(lambda: (W @ joined, W.T @ d_a, d_a @ joined.T))


def time_update(cell, steps, units, batch, dtype):
    model = getattr(rnn_playground, cell)(2, units, 1, dtype=dtype)
    random = np.random.default_rng(0)
    inputs, targets = random.random((steps, batch, 2)), random.random((steps, batch, 1))
    return milliseconds(lambda: (model.reset_state(), model.bptt(inputs, targets)))
