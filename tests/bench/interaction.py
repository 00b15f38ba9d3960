"""Sliders, submissions and the lab, through the page."""

from statistics import median, quantiles

from harness import fresh_page, report, site_files

from support.host import Host
from support.pages import go
from support.work import challenge, solution


def settle(page, workers):
    page.wait_for_function(f"() => bench.ready >= {workers}")
    page.evaluate("navigator.serviceWorker.ready")
    page.wait_for_timeout(1000)


def sliders(page):
    def drag(name):
        times = page.evaluate("bench.drag(240, true)")
        report(name, f"median {median(times):.1f} ms, 95th percentile {quantiles(times, n=20)[-1]:.1f} ms")

    playground = page.locator("#playground")
    drag("Slider at the defaults")
    playground.get_by_label("LSTM", exact=True).check()
    playground.get_by_label("Steps").fill("50")
    playground.get_by_label("Compare all three").check()
    drag("Slider at 50 steps, comparing all cells")
    playground.get_by_role("button", name="Reset").click()

    go(page, "lab")
    settle(page, 3)
    page.get_by_role("radio", name="Characters").check()
    page.get_by_role("button", name="Start").click()
    go(page, "playground")
    drag("Slider while training")
    assert page.locator("#lab").get_attribute("data-phase") == "running"
    go(page, "lab")
    page.locator("#lab").get_by_role("button", name="Reset").click()

    go(page, "playground")
    page.evaluate("bench.drag(5000, false)")
    heaps = page.evaluate("bench.heaps[0]")
    report(
        f"Heap after 10 slider moves, and after {len(heaps):,}", f"{heaps[10] / 1e6:.1f} MB, {heaps[-1] / 1e6:.1f} MB"
    )


def lab(page):
    go(page, "lab")
    for task, cells in (("Adding", ["All three"]), *((t, ["Simple", "LSTM", "GRU"]) for t in ("Sine", "Characters"))):
        for cell in cells:
            for choice in (task, cell):
                page.locator("#lab").get_by_role("radio", name=choice).check()
            seconds = median(page.evaluate("bench.train()") for _ in range(3)) / 1000
            report(f"Lab: {task}, {cell}", f"{seconds:.2f} s")


def submissions(page):
    go(page, "rnn-backward")
    settle(page, 4)
    card = page.locator("#rnn-backward")
    editor = card.get_by_role("textbox")
    for name, code in (
        ("pass", solution("rnn-backward")),
        ("mistake", challenge("rnn-backward").spec["mistakes"][-1]["code"]),
    ):
        editor.fill(code)
        times = [page.evaluate("bench.submit('rnn-backward')") for _ in range(100)]
        report(f"Submit to verdict: {name}", f"median {median(times):.0f} ms, slowest {max(times):.0f} ms")
    heaps = page.evaluate("bench.heaps[2]")
    report(
        f"Heap after 10 submissions, and after {len(heaps) - 2}", f"{heaps[11] / 1e6:.1f} MB, {heaps[-1] / 1e6:.1f} MB"
    )

    for name, pause in (("with the spare ready", 3000), ("again at once", 0)):
        page.wait_for_timeout(pause)
        editor.fill("while True: pass")
        card.get_by_role("button", name="Submit").click()
        card.get_by_text("Running…").wait_for()
        editor.fill(solution("rnn-backward"))
        stop_and_submit = (
            "(document.querySelector('#rnn-backward [data-action=stop]').click(), bench.submit('rnn-backward'))"
        )
        report(f"Stop to the next verdict, {name}", f"{page.evaluate(stop_and_submit):.0f} ms")


def run():
    with Host(site_files()) as host, fresh_page() as page:
        page.goto(f"{host.url}#playground")
        settle(page, 2)
        sliders(page)
        lab(page)
        submissions(page)
