"""Driving the course's page, through its documented hooks."""

from playwright.sync_api import expect


def wait_until_live(page):
    expect(page.locator("#playground")).to_have_attribute("data-state", "live")


def go(page, anchor):
    page.evaluate("anchor => location.hash = anchor", anchor)
    expect(page.locator(f"#{anchor}")).to_be_visible()


def column(page, table, number):
    return page.locator(f"#playground table[data-table={table}] tbody td:nth-child({number})")


def button(root, name):
    return root.get_by_role("button", name=name, exact=True)


def editor(page, challenge):
    go(page, challenge)
    expect(page.locator(f"#{challenge} .cm-editor")).to_be_visible()
    return page.locator(f"#{challenge}").get_by_role("textbox")


def submit(page, challenge, code):
    """The result element, once it has a verdict."""
    card = page.locator(f"#{challenge}")
    card.get_by_role("textbox").fill(code)
    button(card, "Submit").click()
    result = card.locator("[data-verdict]")
    expect(result).to_be_visible()
    return result


def train(page):
    button(page.locator("#lab"), "Start").click()
    expect(page.locator("#lab")).to_have_attribute("data-phase", "done")
