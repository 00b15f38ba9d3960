"""Recurrent networks in NumPy: the engine behind the course's figures, lab and grader."""

from .networks import GRU, LSTM, DivergenceError, Network, SimpleRNN

__all__ = ["GRU", "LSTM", "DivergenceError", "Network", "SimpleRNN"]
