"""A smoke test in Firefox and WebKit. Selenium, because Playwright drives only its own builds of them."""

import os
import shutil
import subprocess

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from support.work import solution


def need(*programs):
    paths = [shutil.which(program) for program in programs]
    if not all(paths):
        pytest.skip(f"needs {', '.join(programs)}")
    return paths


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, driver = need("firefox-esr", "geckodriver")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@pytest.fixture
def webkit():
    driver, xvfb = need("WebKitWebDriver", "Xvfb")
    with subprocess.Popen(
        [xvfb, "-displayfd", "1", "-screen", "0", "1280x900x24"], stdout=subprocess.PIPE, text=True
    ) as screen:
        try:
            service = WebKitService(driver, env=os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"})
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_slider_challenge_stop_and_training(name, request, host):
    browser = request.getfixturevalue(name)

    def find(selector, text=""):
        def found(_):
            script = "const e = document.querySelector(arguments[0]); return e?.textContent.includes(arguments[1]) && e"
            return browser.execute_script(script, selector, text)

        return WebDriverWait(browser, 90, 0.1).until(found, f"no {selector} with {text!r}")

    def press(selector):
        browser.execute_script("arguments[0].click()", find(selector))

    def write(code):
        script = "arguments[0].focus(); getSelection().selectAllChildren(arguments[0]);"
        script += "const data = new DataTransfer(); data.setData('text/plain', arguments[1]);"
        script += "const paste = new Event('paste', {bubbles: true, cancelable: true}); paste.clipboardData = data;"
        script += "arguments[0].dispatchEvent(new KeyboardEvent('keydown', {key: 'a', ctrlKey: true, bubbles: true}));"
        browser.execute_script(script + "arguments[0].dispatchEvent(paste)", find("#lstm-step .cm-content"), code)

    browser.get(f"{host.url}?lab.updates=20#playground")
    find("#playground[data-state=live]")
    find("#playground [name=first]").send_keys(webdriver.Keys.ARROW_RIGHT)
    find("#playground [data-table=states]", "0.8005")

    browser.execute_script("location.hash = 'lstm-step'")
    write("while True: pass")
    press("#lstm-step [data-action=submit]")
    find("#lstm-step .activity", "Running")
    press("#lstm-step [data-action=stop]")
    find("#lstm-step [data-verdict=stopped]")
    write(solution("lstm-step"))
    press("#lstm-step [data-action=submit]")
    assert find("#lstm-step [data-verdict]").get_attribute("data-verdict") == "pass"

    browser.execute_script("location.hash = 'lab'")
    press("#lab [data-action=train]")
    find("#lab[data-phase=done] [data-table=scores]", "Held-out MSE")
