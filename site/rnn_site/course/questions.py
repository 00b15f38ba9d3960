"""A quiz question from its Markdown: a prompt, a list of options, a hint and the working."""

import hashlib
import math
import re

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rnn_playground.grading import quiz

from .faults import suggest
from .markdown import Document
from .markdown.prose import EXPLICIT_ID
from .markdown.values import evaluate
from .model import Option, Question, QuestionHeader
from .source import Source

CHECKBOX = re.compile(r"\[\s*([xX]?)\s*\]\s*(.*)", re.DOTALL)
PARTS = ("hint", "working")


def _first_line(item: SyntaxTreeNode) -> str:
    return item.children[0].children[0].content if item.children and item.children[0].type == "paragraph" else ""


def _tokens(nodes: list[SyntaxTreeNode]) -> list[Token]:
    return [token for node in nodes for token in node.to_tokens()]


def _option(item: SyntaxTreeNode, document: Document, numeric: bool) -> tuple[Option, quiz.Option]:
    source, line = document.source, item.meta["line"]
    found = CHECKBOX.match(_first_line(item))
    if not found:
        source.fault(line, "Start every option with [ ], or with [x] if it is right.")
    right, text = (bool(found[1]), found[2]) if found else (False, "0")
    # Saved answers name an option by this id, so reordering the options loses nothing.
    explicit = EXPLICIT_ID.search(text)
    text = text[: explicit.start()] if explicit else text
    name = explicit[1] if explicit else hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:8]
    explanation = document.render(_tokens(item.children[1:]))
    if found and not right and not explanation:
        source.fault(line, "A wrong option needs an explanation: add an indented paragraph after a blank line.")
    key: quiz.Option = {"id": name, "right": right}
    if numeric and text.startswith("{{"):
        key["value"] = evaluate(text.strip().removeprefix("{{").removesuffix("}}"), source, line)[0]
    elif numeric:
        try:
            key["value"] = quiz.read_number(text)
        except ValueError as error:
            source.fault(line, f"A numeric option is a number or a {{{{ value }}}}. {error}")
            key["value"] = math.nan
    label = f"{key['value']:.4g}" if numeric else document.render_line(text, line)
    return Option(name, right, label, explanation), key


def _check_key(key: quiz.Key, source: Source, line: int) -> None:
    options = key["options"]
    right = [option for option in options if option["right"]]
    if not right:
        source.fault(line, "The question has no right answer. Mark one option with [x].")
    elif len(right) > 1 and key["type"] in ("single", "true-false"):
        source.fault(line, f"{len(right)} options are marked right. Keep one [x], or set 'type: multiple'.")
    if key["type"] == "true-false" and len(options) != 2:
        source.fault(line, "A true-false question has exactly two options.")
    if len({option["id"] for option in options}) < len(options):
        source.fault(line, "Two options have the same text or id. Make them differ.")
    if key["type"] == "numeric":
        wrong = [option["value"] for option in options if not option["right"]]
        if any(abs(value - option["value"]) <= 2 * key["tolerance"] for value in wrong for option in right):
            source.fault(line, "A wrong number is too close to the right one to tell apart. Raise 'decimals'.")


def read_question(text: str, source: Source) -> Question | None:
    header, body = source.front_matter(text, QuestionHeader)
    document = Document(body, source, heading_level=4)
    (_, _, opening), *titled = document.parts()
    parts = dict.fromkeys(PARTS, "")
    for title, line, tokens in titled:
        if title.lower() not in PARTS:
            source.fault(line, f"Unknown heading '{title}' in a question. {suggest(title, map(str.title, PARTS))}")
        parts[title.lower()] = parts.get(title.lower(), "") + document.render(tokens)

    blocks = SyntaxTreeNode(opening).children
    lists = [b for b in blocks if b.type == "bullet_list" and any(CHECKBOX.match(_first_line(i)) for i in b.children)]
    prompt = document.render(_tokens([block for block in blocks if block not in lists]))
    numeric = bool(header and header.type == "numeric")
    options = [_option(item, document, numeric) for block in lists for item in block.children]
    key: quiz.Key = {"type": header.type if header else "", "options": [k for _, k in options], "tolerance": 0}
    if header and numeric:
        key["tolerance"] = 10.0**-header.decimals if header.tolerance is None else header.tolerance
    _check_key(key, source, lists[0].meta["line"] if lists else 1)
    if numeric and not parts["hint"]:
        source.fault(1, "A numeric question needs a '## Hint', for the wrong answers that you did not foresee.")
    if not header:
        return None
    return Question(header, prompt, [option for option, _ in options], parts["hint"], parts["working"], key)
