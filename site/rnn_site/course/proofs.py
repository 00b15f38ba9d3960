"""Prove that a challenge's solution passes, its starter fails, and each mistake gets its own message.

The course's code runs in a child process, so that one that hangs or crashes can be reported.
"""

import json
import subprocess
import sys
from pathlib import Path

from rnn_playground.grading.judge import Challenge

from ..runtime.cache import cached, engine_digest

PROVER = Path(__file__).with_name("prover.py")
SECONDS = 10


class _Disproved(Exception):
    """Keeps a failure out of the cache: it may be a busy machine's fault."""


def _run(spec: Challenge, starter: str | None) -> tuple[str, list[tuple[str, str]]]:
    request = json.dumps([spec, starter]).encode()
    try:
        said = subprocess.run(
            [sys.executable, "-P", PROVER], input=request, capture_output=True, timeout=SECONDS
        ).stdout
        unfinished = "crashed Python"
    except subprocess.TimeoutExpired as late:
        said, unfinished = late.stdout or b"", f"was still running after {SECONDS} seconds. Look for an endless loop"
    part, problems = "cases", []
    for line in said.splitlines():
        kind, text = json.loads(line)
        if kind == "part":
            part = text
        elif kind == "problem":
            problems.append((part, text))
        else:
            return text, problems
    problems.append((part, f"The code under '{part}' {unfinished}."))
    if part == "starter":
        return "", problems + _run(spec, None)[1]
    others = [mistake for mistake in spec["mistakes"] if f"mistake: {mistake['id']}" != part]
    if len(others) < len(spec["mistakes"]):
        return "", problems + _run({**spec, "mistakes": others}, starter)[1]
    return "", problems


def prove(spec: Challenge, starter: str) -> tuple[str, list[tuple[str, str]]]:
    """What the example prints with the solution, and each (part, problem) found."""

    def make(folder: Path) -> None:
        printed, problems = _run(spec, starter)
        if problems:
            raise _Disproved(problems)
        (folder / "printed").write_bytes(printed.encode())

    try:
        folder = cached("proof", [json.dumps(spec), starter, PROVER, engine_digest()], make)
    except _Disproved as disproved:
        return "", disproved.args[0]
    return (folder / "printed").read_bytes().decode(), []
