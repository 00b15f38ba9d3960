"""The lesson worker's sitecustomize: skip the parts of Pyodide's start-up that it never uses.

That worker makes plain synchronous calls and installs no packages. Pyodide's event loop and package
loader would import asyncio, ssl, zipfile, logging and more: a third of the bytecode to download and
run. The stand-ins hold only what the pinned Pyodide touches as it starts.
"""

import gc
import sys
from collections import UserString
from types import ModuleType

gc.disable()  # importing makes many objects and little garbage; core_numpy turns it back on

_STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pickle": {},  # NumPy imports it for ndarray.dump
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": UserString("/lib/python3.14/site-packages"),
        "DSO_DIR": UserString("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
}
for _name, _contents in _STAND_INS.items():
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update(_contents)
