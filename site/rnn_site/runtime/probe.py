"""Runs inside a stock Pyodide: use the engine, see which modules that took, and compile them.

Pyodide does the compiling, so the bytecode's version is right by construction.
"""

import importlib
import json
import marshal
import sys
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

UNCHECKED_HASH = (1).to_bytes(4, "little")


def use_lesson() -> None:
    importlib.import_module("core_numpy")
    from rnn_playground.cells import CELL_NAMES
    from rnn_playground.services import call
    from rnn_playground.views.figure import VIEWS

    for cell in CELL_NAMES:
        for settings in ({"cell": cell}, {"cell": cell, "compare": "on", "scale": "log", "later": "1", "window": 2}):
            request = {"views": list(VIEWS), "settings": settings, "pinned": settings}
            assert "result" in json.loads(call("lesson.figure", json.dumps(request)))
    key = {"type": "numeric", "options": [], "tolerance": 0}
    for answer in ("−0,5", "?"):
        call("lesson.mark", json.dumps({"key": key, "answer": [answer]}))


def use_full() -> None:
    from rnn_playground.lab.experiment import TASKS
    from rnn_playground.services import challenge, lab

    challenge.attempt("1 / 0", "f", [""], 1)
    for task in TASKS:
        lab.start({"task": task, "updates": 1})
        lab.advance(60)


def probe(flavour: str) -> bytes:
    """A marshalled dict: the path of each file to pack, and its bytecode, or None for a compiled extension."""
    lesson = flavour == "lesson"
    use_lesson() if lesson else use_full()
    files: dict[str, bytes | None] = {}
    for name, module in sorted(sys.modules.items()):
        spec = getattr(module, "__spec__", None)
        if not spec or not spec.has_location or spec.name != name:
            continue
        path = spec.origin.replace("/lib/python314.zip/", "/lib/python3.14/")
        if path.endswith(".so"):
            files[path[1:]] = None
            continue
        source = spec.loader.get_data(spec.origin)
        code = compile(source, path, "exec", dont_inherit=True, optimize=2 if lesson else 0)
        # The lesson's modules travel without their source; the others' bytecode sits beside it.
        compiled = f"{path}c" if lesson else cache_from_source(path)
        files[compiled[1:]] = MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)
    return marshal.dumps(files)
