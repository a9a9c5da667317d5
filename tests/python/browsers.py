"""One tab of Chromium or Firefox, with the few things that a person can do to it."""

import contextlib
import json
import os
import shutil
import subprocess
import time

import pytest
import websocket
from playwright.sync_api import sync_playwright

PATIENCE = 120
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# WebDriver's codes for the keys that have no character.
KEYS = {
    "Control": "\ue009",
    "Shift": "\ue008",
    "Enter": "\ue007",
    "Escape": "\ue00c",
    "End": "\ue010",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "Backspace": "\ue003",
}


def wait_for(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.02)
    return found


def program(variable, *names):
    found = next(filter(None, map(shutil.which, [os.environ.get(variable, ""), *names])), None)
    if found is None:
        refuse = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        refuse(f"needs {names[0]} on PATH, or its path in {variable}")
    return found


@contextlib.contextmanager
def chromium():
    path = program("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


class Chromium:
    @classmethod
    @contextlib.contextmanager
    def open(cls, _folder):
        with chromium() as browser:
            yield cls(browser.new_page(has_touch=True))

    def __init__(self, page):
        self.page = page

    def visit(self, url):
        self.page.goto(url, timeout=1000 * PATIENCE)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def click(self, x, y, *, touch=False):
        (self.page.touchscreen.tap if touch else self.page.mouse.click)(x, y)

    def double_click(self, x, y):
        self.page.mouse.dblclick(x, y)

    def press(self, key):
        self.page.keyboard.press(key)


class Firefox:
    """Playwright drives only its own build of Firefox, so this speaks WebDriver BiDi itself."""

    @classmethod
    @contextlib.contextmanager
    def open(cls, folder):
        path = program("FIREFOX", "firefox-esr", "firefox")
        # Under remote control Firefox turns off its updates and reports by itself.
        command = [path, "--headless", "--profile", folder, "--remote-debugging-port", "0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | {"HOME": str(folder)}, **quiet) as process:
            try:
                server = folder / "WebDriverBiDiServer.json"
                port = json.loads(wait_for(lambda: server.exists() and server.read_text()))
                yield cls(f"ws://127.0.0.1:{port['ws_port']}/session")
            finally:
                process.terminate()

    def __init__(self, url):
        self.socket = websocket.create_connection(url, PATIENCE, suppress_origin=True)
        self.call("session.new", capabilities={})
        self.tab = {"context": self.call("browsingContext.create", type="tab")["context"]}

    def call(self, method, **parameters):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": parameters}))
        answer = json.loads(self.socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def visit(self, url):
        self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    def resize(self, width, height):
        size = {"width": width, "height": height}
        self.call("browsingContext.setViewport", viewport=size, **self.tab)

    def evaluate(self, expression):
        as_json = f"JSON.stringify(({expression}) ?? null)"
        done = self.call("script.evaluate", expression=as_json, target=self.tab, awaitPromise=False)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def double_click(self, x, y):
        self.click(x, y, times=2)

    def click(self, x, y, *, touch=False, times=1):
        kind, move = "touch" if touch else "mouse", {"x": round(x), "y": round(y)}
        presses = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        steps = [{"type": "pointerMove", **move}, *presses * times]
        self.act(type="pointer", id=kind, parameters={"pointerType": kind}, actions=steps)

    def press(self, key):
        keys = [KEYS.get(it, it) for it in key.split("+")]
        steps = [{"type": "keyDown", "value": it} for it in keys]
        steps += [{"type": "keyUp", "value": it} for it in reversed(keys)]
        self.act(type="key", id="keyboard", actions=steps)

    def act(self, **source):
        self.call("input.performActions", actions=[source], **self.tab)
