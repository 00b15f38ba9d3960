"""The child process of proofs.py. It says which part it is about to run, and each problem that it finds."""

import json
import os
import sys
from typing import TextIO

from rnn_playground.grading.attempt import Failure, run_script
from rnn_playground.grading.judge import Challenge, Judge


def _why(failure: Failure) -> str:
    return "; ".join([*failure["frames"][-1:], failure["summary"]])


def main(spec: Challenge, starter: str | None, report: TextIO) -> None:
    def say(kind: str, text: str) -> None:
        print(json.dumps([kind, text]), file=report, flush=True)

    judge = Judge(spec)
    try:
        if not judge.cases:
            raise ValueError("it yields no cases")
    except Exception as error:
        say("problem", f"cases(rng) must yield dicts of arguments, but: {type(error).__name__}: {error}")
        return say("done", "")

    say("part", "solution")
    for outcome in judge.expected:
        outputs = outcome["outputs"]
        if outcome["failure"]:
            say("problem", f"The solution fails: {_why(outcome['failure'])}")
            return say("done", "")
        if len(outputs) != len(spec["returns"]) or any("instead" in output for output in outputs):
            say("problem", f"The solution must return numbers for each of 'returns': {', '.join(spec['returns'])}.")
            return say("done", "")
    if judge.judge(judge.attempt(spec["solution"]), recognise=False).verdict != "pass":
        say("problem", "The solution fails: it gives different results on the same case. Remove its randomness.")

    printed = {}
    for part, script in (("example", spec["example"]), ("on a pass", spec["on_pass"])):
        say("part", part)
        outcome, headings = run_script(spec["solution"], script)
        printed[part] = outcome["printed"]
        if outcome["failure"]:
            say("problem", f"With the solution, this code fails: {_why(outcome['failure'])}")
        elif part == "on a pass" and script and not headings:
            say("problem", "This code must set `table` to a dict of columns.")

    if starter is not None:
        say("part", "starter")
        if judge.judge(judge.attempt(starter), recognise=False).verdict == "pass":
            say("problem", "The starter passes. Leave the learner something to do.")

    for mistake in spec["mistakes"]:  # each alone first, so that one that hangs is known by name
        say("part", f"mistake: {mistake['id']}")
        judge.attempt(mistake["code"])
    for mistake, outcomes in judge.mistaken:
        say("part", f"mistake: {mistake['id']}")
        verdict = judge.judge(outcomes)
        if verdict.verdict == "pass":
            say("problem", "This mistake passes. Add a case that exposes it, or correct its code.")
        elif not verdict.mistake:
            why = f" ({_why(verdict.failure)})" if verdict.failure else ""
            say("problem", f"This mistake only raises{why}. To be recognised it must return a wrong value.")
        elif verdict.mistake is not mistake:
            say("problem", f"This mistake behaves just like '{verdict.mistake['id']}'. Add a case that separates them.")
    return say("done", printed["example"])


if __name__ == "__main__":
    channel = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever the course's code prints stays out of the report
    challenge, starter_code = json.load(sys.stdin)
    main(challenge, starter_code, channel)
