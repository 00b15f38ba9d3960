"""Pack Python's library, NumPy and the engine for the browser.

`start` holds the bytecode that the lesson's worker imports; `rest` holds everything, with source, for
learners' code and the lab; `core` holds the compiled extensions that both load.
"""

import gzip
import io
import marshal
import tarfile
import tempfile
import zipfile
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .cache import ENGINE, cached, engine_digest, engine_files
from .downloads import NUMPY_SHA256, PINS, WEB, deno, npm_packages, numpy_wheel

HERE = Path(__file__).parent
LIBRARY = "lib/python3.14/"
PACKAGES = f"{LIBRARY}site-packages/"
NOT_RUN = (".pyi", ".h", ".a", ".pxd", ".pyx", ".c", ".pc", ".ini", ".typed", ".build")


def _read_zip(path: Path, prefix: str) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {
            prefix + name: archive.read(name)
            for name in archive.namelist()
            if not name.endswith(("/", *NOT_RUN)) and "/tests/" not in name and "/licenses/" not in name
        }


def _write_pack(path: Path, files: Mapping[str, bytes]) -> None:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as tar:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            tar.addfile(entry, io.BytesIO(files[name]))
    path.write_bytes(gzip.compress(buffer.getvalue(), 6 if path.stem == "rest" else 9, mtime=0))


def _make(folder: Path) -> None:
    wheel, pyodide = numpy_wheel(), npm_packages() / "pyodide"
    ours = {path.relative_to(ENGINE.parent).as_posix(): path.read_bytes() for path in engine_files()}
    ours["core_numpy.py"] = (HERE / "core_numpy.py").read_bytes()
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        engine = Path(scratch, "engine.zip")
        with zipfile.ZipFile(engine, "w") as archive:
            for name, data in ours.items():
                archive.writestr(name, data)

        def probe(flavour: str) -> dict[str, bytes | None]:
            output = Path(scratch, flavour)
            permissions = ["--allow-read", f"--allow-write={scratch}", "--allow-env"]
            script = [WEB / "python" / "probe.ts", HERE / "probe.py", flavour, output, wheel, engine]
            deno(f"Compiling the {flavour} runtime", "run", *permissions, *script)
            files: dict[str, bytes | None] = marshal.loads(output.read_bytes())
            return files

        lesson, full = pool.map(probe, ("lesson", "full"))

        rest = _read_zip(pyodide / "python_stdlib.zip", LIBRARY) | _read_zip(wheel, PACKAGES)
        rest |= {PACKAGES + name: data for name, data in ours.items()}
        rest |= {name: data for name, data in full.items() if data}
        core = {name: rest.pop(name) for name, data in lesson.items() if data is None}
        start = {name: data for name, data in lesson.items() if data}
        # Not .gz: some hosts would mark that as an encoding, and the browser would unpack it first.
        list(pool.map(_write_pack, (folder / f"{n}.pack" for n in ("rest", "core", "start")), (rest, core, start)))


def packs() -> Path:
    """A folder with start.pack, core.pack and rest.pack."""
    recipe = [HERE / name for name in ("packs.py", "probe.py", "core_numpy.py")]
    return cached("packs", [*PINS, *recipe, NUMPY_SHA256, engine_digest()], _make)
