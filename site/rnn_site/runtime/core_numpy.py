"""The lesson worker's entry point: NumPy's core without the rest of NumPy. Runs only in Pyodide.

Figures need arrays, ufuncs and matmul. `numpy/__init__.py` would also load linear algebra,
polynomials, file formats and every docstring, which is most of the import's time. Learners'
code and the lab run in other workers, on the whole of NumPy.
"""

import gc
import importlib
import importlib.util
import sys
from types import ModuleType

_spec = importlib.util.find_spec("numpy")
assert _spec
_numpy = sys.modules["numpy"] = importlib.util.module_from_spec(_spec)
vars(_numpy)["_NoValue"] = importlib.import_module("numpy._globals")._NoValue
for _documentation in ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"):
    sys.modules[_documentation] = ModuleType(_documentation)
sys.modules["ctypes"] = None  # type: ignore[assignment]  # NumPy treats it as optional
_core = importlib.import_module("numpy._core")
vars(_numpy).update({name: getattr(_core, name) for name in _core.__all__})

importlib.import_module("rnn_playground.services.lesson")
gc.freeze()
gc.enable()
