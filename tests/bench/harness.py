from contextlib import contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from rnn_site.assemble import build_site
from support.chromium import launch
from support.work import COURSE

HERE = Path(__file__).parent
ROUNDS = 5


def report(name, text):
    print(f"  {name:<58} {text}", flush=True)


def alternate(*measures, rounds=ROUNDS):
    """Each measure's median, taking them in turn so that a busy moment hits all alike."""
    return [median(values) for values in zip(*([m() for m in measures] for _ in range(rounds)), strict=True)]


def site_files():
    return build_site(COURSE).files


@contextmanager
def fresh_page():
    """A new browser with an empty profile, and the in-page timers of timers.js."""
    with sync_playwright() as playwright, launch(playwright) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(120_000)
        page.add_init_script(path=HERE / "timers.js")
        page.wait_for_timeout(1500)  # until the browser has finished starting, which would slow what is timed
        yield page
