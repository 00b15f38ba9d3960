import json

import pytest
from playwright.sync_api import expect

from rnn_site.assemble import build_site
from support.pages import button, editor, go, submit, wait_until_live
from support.work import export, item, solution

KEY = "rnn-course/rnn-course/item/rnn-forward"


def exported(page):
    button(page, "Contents").click()
    with page.expect_download() as download:
        button(page, "Export progress").click()
    button(page, "Close").click()
    return download.value.path()


def import_text(page, text):
    page.locator("#import-file").set_input_files(
        {"name": "work.json", "mimeType": "application/json", "buffer": text.encode()}
    )
    return page.locator("#import-report")


def test_work_survives_a_reordered_course_and_grades_from_an_export(visit, host, copy, command):
    page = visit("#fixed-width")
    for choice, result in (("True", "wrong"), ("False", "right")):
        page.locator("#fixed-width").get_by_label(choice, exact=True).check()
        button(page.locator("#fixed-width"), "Check").click()
        expect(page.locator("#fixed-width")).to_have_attribute("data-result", result)
    editor(page, "rnn-forward")
    submit(page, "rnn-forward", solution("rnn-forward"))
    editor(page, "rnn-forward").fill("while True: pass")

    (copy / "sections/04-simple-cell.md").rename(copy / "sections/99-simple-cell.md")
    (copy / "quiz/02-fixed-width.md").rename(copy / "quiz/00-fixed-width.md")
    host.files = build_site(copy).files
    page.reload()
    expect(page.locator("#position")).to_have_text("10 / 10")
    expect(page.locator("#fixed-width")).to_have_attribute("data-result", "right")
    expect(editor(page, "rnn-forward")).to_have_text("while True: pass")
    expect(page.locator("#rnn-forward .activity")).to_be_empty()

    path = exported(page)
    answer = json.loads(path.read_text())["items"]["fixed-width"]
    assert (answer["first"]["answer"], answer["latest"], answer["attempts"]) == (["true"], ["false"], 2)
    command("grade", path, "--csv", "marks.csv")
    assert '"2","","right"' in (copy.parent / "marks.csv").read_text()


def test_two_tabs_share_their_work_and_another_course_does_not(visit, host, copy):
    first = visit()
    second = first.context.new_page()
    second.goto(host.url)
    editor(second, "rnn-forward")
    editor(first, "rnn-forward").fill("one = 1")
    editor(second, "lstm-step").fill("two = 2")
    expect(editor(second, "rnn-forward")).to_have_text("one = 1")
    expect(editor(first, "lstm-step")).to_have_text("two = 2")

    (copy / "course.toml").write_text('id = "other"\ntitle = "Other"')
    host.files = build_site(copy).files
    first.reload()
    expect(editor(first, "rnn-forward")).to_contain_text("def rnn_forward")


@pytest.mark.parametrize(
    "script",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new DOMException('', 'SecurityError') }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }",
    ],
    ids=["blocked", "full"],
)
def test_without_storage_it_says_so_and_keeps_working(visit, script):
    page = visit(script=script)
    expect(page.locator("#storage-warning")).to_contain_text("not saving")
    button(page, "Dismiss").click()
    editor(page, "rnn-forward")
    submit(page, "rnn-forward", solution("rnn-forward"))
    assert json.loads(exported(page).read_text())["items"]["rnn-forward"]["done"]


@pytest.mark.parametrize("saved", ['{"version": 1, "val', '{"version": 2, "value": {}}'])
def test_unreadable_data_is_set_aside(visit, saved):
    page = visit(live=False, script=f"location.host && localStorage.setItem({KEY!r}, {saved!r})")
    expect(page.locator("#storage-warning")).to_contain_text("set aside")
    editor(page, "rnn-forward").fill("new = 1")
    assert saved in page.evaluate("Object.values(localStorage)")


def test_importing(visit):
    page = visit()
    editor(page, "rnn-forward").fill("newer = 1")
    button(page, "Contents").click()
    for text, cause in [
        ('{"format', "not valid JSON"),
        ("[]", "not a progress file"),
        (json.dumps(export() | {"version": 2}), "version 2"),
        (json.dumps(export() | {"course": "<b>x"}), "“<b>x”"),
        (json.dumps(export(lstm_step=item(code="ok"), rnn_forward=item(code=5))), "“rnn-forward” is damaged"),
    ]:
        expect(import_text(page, text)).to_contain_text(cause)
    assert "ok" not in page.evaluate("JSON.stringify(localStorage)")

    older = export("Ada", rnn_forward=item(code="older = 1"), lstm_step=item(code="theirs = 1"))
    expect(import_text(page, "\ufeff" + json.dumps(older))).to_contain_text("kept for: Run a simple cell")
    expect(page.locator("#rnn-forward .cm-content")).to_have_text("newer = 1")
    page.get_by_role("button", name="Use the file’s").click()
    page.reload()
    wait_until_live(page)
    expect(editor(page, "lstm-step")).to_have_text("theirs = 1")
    expect(editor(page, "rnn-forward")).to_have_text("older = 1")
    go(page, "rnn-forward")
    page.get_by_role("button", name="Undo").click()
    expect(editor(page, "rnn-forward")).to_have_text("newer = 1")


def test_resets_and_imports_lose_no_code(visit):
    page = visit()
    card, box = page.locator("#rnn-forward"), editor(page, "rnn-forward")
    for code in ("one = 1", "two = 2"):
        box.fill(code)
        button(card, "Reset").click()
    expect(import_text(page, json.dumps(export(rnn_forward=item(code="old = 0"))))).to_contain_text("kept for")
    page.reload()
    expect(card.locator(".cm-editor")).to_be_visible()
    for code in ("old = 0", "two = 2", "one = 1", "old = 0"):
        card.get_by_role("button", name="Undo").click()
        expect(box).to_have_text(code)


def test_submitting_does_not_make_code_newer_and_a_run_that_never_began_is_no_attempt(visit, host):
    host.faults["rest."] = "held"
    page = visit()
    card = page.locator("#rnn-forward")
    editor(page, "rnn-forward").fill("x = 1")
    before = page.evaluate("key => JSON.parse(localStorage[key]).value", KEY)
    button(card, "Submit").click()
    button(card, "Stop").click()
    expect(card.locator(".result")).to_have_attribute("data-verdict", "stopped")
    host.released.set()
    button(card, "Submit").click()
    expect(card.locator(".result")).to_have_attribute("data-verdict", "error")
    after = page.evaluate("key => JSON.parse(localStorage[key]).value", KEY)
    assert (after["attempts"], after["updated"]) == (1, before["updated"])
