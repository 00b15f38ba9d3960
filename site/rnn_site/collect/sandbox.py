"""Run one learner's code in Pyodide, in a Deno process that may read the runtime and nothing else."""

import base64
import contextlib
import json
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
import zipfile
from pathlib import Path

import psutil
from deno import find_deno_bin

from rnn_playground.grading.judge import Judge

from ..errors import UserError
from ..runtime.bundles import bundles
from ..runtime.cache import cached
from ..runtime.downloads import npm_packages
from ..runtime.packs import packs

SECONDS = 5
STARTING_SECONDS = 120
MAX_MEMORY_BYTES = 1_500_000_000
MAX_REPLY_BYTES = 20_000_000
V8_FLAGS = (
    "--wasm-max-mem-pages=8192",
    "--max-old-space-size=512",
    "--disallow-code-generation-from-strings",
    "--liftoff-only",  # optimising the interpreter costs more than a short run gains
)


class Ended(Exception):
    """The code gave no result. The message is its mark."""


def runtime_folder() -> Path:
    """Everything that the sandbox may read."""
    script, packed = bundles() / "sandbox.js", packs()

    def make(folder: Path) -> None:
        for path in (script, packed / "core.pack", packed / "rest.pack", npm_packages() / "pyodide/pyodide.asm.wasm"):
            shutil.copyfile(path, folder / path.name)
        zipfile.ZipFile(folder / "python_stdlib.zip", "w").close()  # the library is in the packs

    return cached("sandbox", [script.parent.name, packed.name], make)


class Sandbox:
    """Starts on first use, and again after it has been killed."""

    def __init__(self, runtime: Path) -> None:
        self._runtime = runtime
        self._process: subprocess.Popen[bytes] | None = None

    def _start(self) -> None:
        # Deno keeps web storage in its own folder without asking, so each process gets a throwaway one.
        self._scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        limits = ["--no-prompt", "--no-remote", "--no-npm", "--no-config", "--no-code-cache", "--deny-import"]
        self._process = subprocess.Popen(
            [find_deno_bin(), "run", *limits, "--allow-read=.", f"--v8-flags={','.join(V8_FLAGS)}", "sandbox.js"],
            cwd=self._runtime,
            env={"DENO_DIR": self._scratch.name, "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
            | {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        try:
            self._exchange(b"", STARTING_SECONDS)
        except Ended as error:
            raise UserError(f"The sandbox could not start ({error}). Delete {self._runtime} and try again.") from None

    def _exchange(self, request: bytes, seconds: float) -> bytes:
        process, replies = self._process, queue.SimpleQueue[bytes]()
        assert process

        def talk() -> None:
            assert process.stdin and process.stdout
            try:
                process.stdin.write(request)
                process.stdin.flush()
                replies.put(process.stdout.readline(MAX_REPLY_BYTES))
            except (OSError, ValueError):
                replies.put(b"")

        threading.Thread(target=talk, daemon=True).start()
        watched, deadline = psutil.Process(process.pid), time.monotonic() + seconds
        while True:
            with contextlib.suppress(queue.Empty):
                if (reply := replies.get(timeout=0.05)).endswith(b"\n"):
                    return reply
                raise Ended("error")
            with contextlib.suppress(psutil.Error):
                if watched.memory_info().rss > MAX_MEMORY_BYTES:
                    raise Ended("error")
            if time.monotonic() > deadline:
                raise Ended("stopped")

    def mark(self, judge: Judge, code: str) -> str:
        """The verdict. Only raw outputs leave the sandbox: the right answers never enter it."""
        challenge = judge.challenge
        request = {
            "code": code,
            "function": challenge["function"],
            "cases": [base64.b64encode(case).decode() for case in judge.cases],
            "output_count": len(challenge["returns"]),
        }
        if not self._process:
            self._start()
        try:
            reply = self._exchange(json.dumps(request).encode() + b"\n", SECONDS)
            return judge.judge(json.loads(json.loads(reply)["result"]), recognise=False).verdict
        except Exception as error:  # the reply is the learner's to garble, in any way
            self.close()
            return str(error) if isinstance(error, Ended) else "error"

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with contextlib.suppress(OSError):
                process.__exit__(None, None, None)
            self._scratch.cleanup()
