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
PROBE_RUNNER = WEB / "python" / "probe.ts"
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


def _write_pack(path: Path, files: Mapping[str, bytes], compression: int) -> None:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as tar:
        for name in sorted(files):
            entry = tarfile.TarInfo(name)
            entry.size = len(files[name])
            tar.addfile(entry, io.BytesIO(files[name]))
    path.write_bytes(gzip.compress(buffer.getvalue(), compression, mtime=0))


def _probe(flavour: str, packages: Mapping[str, bytes]) -> dict[str, bytes | None]:
    with tempfile.TemporaryDirectory() as scratch:
        sources, output = Path(scratch, "sources"), Path(scratch, "output")
        _write_pack(sources, packages, 0)
        permissions = ["--allow-read", f"--allow-write={scratch}", "--allow-env"]
        script: list[str | Path] = [PROBE_RUNNER, HERE / "probe.py", flavour, sources, output]
        deno(f"Compiling the {flavour} runtime", "run", *permissions, *script)
        files: dict[str, bytes | None] = marshal.loads(output.read_bytes())
        return files


def _make(folder: Path) -> None:
    packages = _read_zip(numpy_wheel(), PACKAGES)
    packages |= {PACKAGES + path.relative_to(ENGINE.parent).as_posix(): path.read_bytes() for path in engine_files()}
    lean = {
        f"{PACKAGES}core_numpy.py": (HERE / "core_numpy.py").read_bytes(),
        f"{PACKAGES}sitecustomize.py": (HERE / "lean_boot.py").read_bytes(),
    }
    rest = _read_zip(npm_packages() / "pyodide" / "python_stdlib.zip", LIBRARY) | packages
    with ThreadPoolExecutor() as pool:
        lesson, full = pool.map(_probe, ("lesson", "full"), (packages | lean, packages))
        rest |= {name: data for name, data in full.items() if data}
        core = {name: rest.pop(name) for name, data in lesson.items() if data is None}
        start = {name: data for name, data in lesson.items() if data}
        # Not .gz: some hosts would mark that as an encoding, and the browser would unpack it first.
        paths = (folder / f"{name}.pack" for name in ("rest", "core", "start"))
        list(pool.map(_write_pack, paths, (rest, core, start), (6, 9, 9)))


def packs() -> Path:
    """A folder with start.pack, core.pack and rest.pack."""
    recipe = [HERE / name for name in ("packs.py", "probe.py", "core_numpy.py", "lean_boot.py")]
    return cached("packs", [*PINS, *recipe, PROBE_RUNNER, NUMPY_SHA256, engine_digest()], _make)
