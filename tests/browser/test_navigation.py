from playwright.sync_api import expect

from rnn_site.output import write_site
from support.pages import button, column, go


def at(page, number):
    expect(page.locator("#position")).to_have_text(f"{number} / 10")
    expect(page.locator("[data-section] > header h2:visible")).to_have_count(1)


def test_moving_between_sections(visit):
    page = visit(live=False)
    at(page, 1)
    page.keyboard.press("ArrowRight")
    at(page, 2)
    expect(page.locator("#same-ending h2")).to_be_focused()
    page.get_by_label("Next section").click()
    at(page, 3)
    for label in ("Steps", "GRU"):
        page.locator("#playground").get_by_label(label).press("ArrowLeft")
    at(page, 3)
    button(page, "Contents").click()
    page.get_by_role("dialog").get_by_role("link", name="Why a sum?").click()
    at(page, 8)
    expect(page.locator("#gradients-add")).to_be_in_viewport()
    page.reload()
    expect(page.locator("#gradients-add")).to_be_in_viewport()
    page.go_back()
    at(page, 3)


def test_a_deep_link_and_a_return_visit(visit, host):
    page = visit("#clipping", live=False)
    expect(page.locator("#clipping")).to_be_in_viewport()
    page.goto(host.url)
    at(page, 9)


def test_the_browsers_own_search_reaches_other_sections(visit, host):
    # A text fragment reveals hidden text by the same mechanism as Find, which no driver can open.
    page = visit("#:~:text=would%20be%20better%20named", live=False)
    at(page, 6)
    expect(page.get_by_text("would be better named")).to_be_visible()


def test_without_javascript_and_in_print_it_reads_top_to_bottom(visit):
    printed = visit("#gru", live=False)
    at(printed, 7)
    printed.emulate_media(media="print")
    for page in (visit(live=False, java_script_enabled=False), printed):
        expect(page.locator("[data-section] > header h2:visible")).to_have_count(10)
        expect(column(page, "states", 3).first).to_be_visible()
        expect(column(page, "states", 3).first).to_have_text("0.7616")


def test_from_a_file_it_reads_and_says_how_to_get_the_live_parts(visit, site, tmp_path):
    write_site(site, tmp_path / "site")
    page = visit((tmp_path / "site/index.html").as_uri(), live=False)
    go(page, "playground")
    expect(page.locator(".file-notice")).to_contain_text("http.server")
    expect(page.locator("#playground")).to_have_attribute("data-state", "static")
