"""`rnn-course grade`: a row for each learner."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
from rich.console import Console
from rich.progress import track

from rnn_playground.grading import quiz
from rnn_playground.grading.judge import Judge

from ..course.load import load_course
from ..course.model import Challenge, Course, Question
from ..errors import UserError
from .exports import Item, export_files, read_export
from .report import Row, print_table, write_csv
from .sandbox import Sandbox, runtime_folder

MAX_SANDBOXES = 8


def _mark_answer(question: Question, answer: list[str] | None) -> str:
    if not answer or not any(answer):
        return ""
    try:
        return "right" if quiz.mark(question.key, answer)["right"] else "wrong"
    except ValueError:
        return "unreadable" if question.header.type == "numeric" else "option changed"


def _mark_code(challenge: Challenge, judge: Judge, item: Item, sandbox: Sandbox) -> str:
    """The code that last passed counts, so that trying something else afterwards costs nothing."""
    verdict = ""
    for code in dict.fromkeys((item.passing, item.code)):
        if code and code != challenge.starter and (verdict := sandbox.mark(judge, code)) == "pass":
            break
    return verdict


def _row(path: Path, course: Course, judges: list[Judge], runtime: Path) -> Row:
    try:
        export = read_export(path, course.settings.id)
    except ValueError as error:
        return Row(path.stem, str(path), problem=f"Not marked: damaged or wrong file ({error})")
    row = Row(export.name.strip() or path.stem, str(path))
    for question in course.questions:
        name = question.header.id
        item = export.items.get(name, Item())
        row.marks[name] = _mark_answer(question, item.latest or item.draft)
        row.first_attempts[name] = _mark_answer(question, item.first.answer if item.first else None)
    with closing(Sandbox(runtime)) as sandbox:
        for challenge, judge in zip(course.challenges, judges, strict=True):
            name = challenge.header.id
            item = export.items.get(name, Item())
            row.marks[name] = _mark_code(challenge, judge, item, sandbox)
            row.first_attempts[name] = ("pass" if item.first.right else "fail") if item.first else ""
    row.solutions_opened = [name for name in row.marks if export.items.get(name, Item()).solution]
    return row


def grade(given: list[Path], folder: Path, csv: Path | None) -> None:
    files = export_files(given)
    if csv:
        if csv.suffix.lower() != ".csv" and csv.is_file():
            raise UserError(f"{csv} exists and is not a .csv file, so it is left alone. Choose another name for --csv.")
        if not csv.parent.is_dir():
            raise UserError(f"There is no folder {csv.parent} to write {csv.name} in.")
        files = [path for path in files if path.resolve() != csv.resolve()]
    course = load_course(folder)
    judges = [Judge(challenge.spec) for challenge in course.challenges]
    for judge in judges:
        _ = judge.expected  # running a solution swaps sys.stdout, so it must be over before the threads start
    runtime = runtime_folder()
    terminal = Console(stderr=True)
    # No more sandboxes than cores, so that one learner's endless loop cannot use up another's time.
    cores = len(psutil.Process().cpu_affinity()) if hasattr(psutil.Process, "cpu_affinity") else psutil.cpu_count()
    pool = ThreadPoolExecutor(min(cores or 1, MAX_SANDBOXES))
    try:
        marking = pool.map(lambda path: _row(path, course, judges, runtime), files)
        rows = list(track(marking, "Marking", len(files), console=terminal, disable=not terminal.is_terminal))
    finally:
        pool.shutdown(cancel_futures=True)
    items = [question.header.id for question in course.questions] + [c.header.id for c in course.challenges]
    if csv:
        write_csv(rows, items, csv)
        print(f"Wrote {len(rows)} rows to {csv}; {sum(bool(row.problem) for row in rows)} could not be marked.")
    else:
        print_table(rows, items)
