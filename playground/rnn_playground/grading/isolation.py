"""Undo what a run of learner's code did to the interpreter.

This guards against accidents and curiosity. It is no sandbox: that is the worker's job, or Deno's.
"""

import builtins
import gc
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from operator import is_
from sys import modules
from types import ModuleType
from typing import Any

import numpy as np

# Functions take their builtins from here, so these go on working if the learner replaces one.
globals()["__builtins__"] = dict(vars(builtins))

_real_import = builtins.__import__
_modules: dict[str, ModuleType] = {}
_namespaces: list[tuple[Any, dict[str, Any]]] = []


def _remember_new_modules() -> None:
    for name in modules.keys() - _modules.keys():
        module = modules[name]
        if isinstance(module, ModuleType):
            _modules[name] = module
            classes = [v for v in vars(module).values() if isinstance(v, type) and v.__module__ == name]
            _namespaces.extend((owner, dict(vars(owner))) for owner in (module, *classes))


def importing(*args: Any, **kwargs: Any) -> ModuleType:
    """`__import__` for learners: it sees each new module before they can change it."""
    module = _real_import(*args, **kwargs)
    _remember_new_modules()
    return module


def _restore_namespaces() -> None:
    for owner, saved in _namespaces:
        now = vars(owner)
        if len(now) == len(saved) and all(map(is_, now.values(), saved.values())):
            continue
        for name in now.keys() - saved.keys():
            # Python binds a submodule to its package once only, so that binding has to stay.
            if now[name] is modules.get(f"{owner.__name__}.{name}", saved):
                saved[name] = now[name]
            else:
                delattr(owner, name)
        for name, value in saved.items():
            if now.get(name, saved) is not value:
                setattr(owner, name, value)
    modules.update(_modules)


@contextmanager
def isolated() -> Iterator[None]:
    _remember_new_modules()
    recursion_limit, path = sys.getrecursionlimit(), list(sys.path)
    tracer, profiler = sys.gettrace(), sys.getprofile()
    with np.errstate(), np.printoptions(), warnings.catch_warnings():
        try:
            yield
        finally:
            _restore_namespaces()
            sys.settrace(tracer)
            sys.setprofile(profiler)
            sys.setrecursionlimit(recursion_limit)
            sys.path[:] = path
            gc.enable()
