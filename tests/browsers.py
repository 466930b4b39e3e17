"""Real browsers, with one small interface for a tab. Playwright drives Chromium, and WebDriver BiDi drives Firefox."""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

PHONE, DESKTOP = (375, 667), (960, 600)
CHROMIUM_FLAGS = [
    "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync",
]  # fmt: skip
# Under remote control Firefox turns off updates and telemetry by itself. These stop the rest of its calls home.
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "ui.prefersReducedMotion": 1,
    "dom.w3c_touch_events.enabled": 1,
}
WEBDRIVER_KEYS = {
    "Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009",
    "Escape": "\ue00c", "End": "\ue010", "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014",
    "ArrowDown": "\ue015", "Delete": "\ue017",
    **{f"Digit{digit}": character for digit, character in enumerate(")!@#$%^&*(")},  # these come with Shift
}  # fmt: skip


def _program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"no {names[0]} on the PATH")
    return found


@contextmanager
def chromium():
    """Gives a function that opens a tab of some size. Tabs of one size share their storage."""
    program = _program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # fastest first
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser, contexts = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS), {}

        def new_tab(size):
            if size not in contexts:
                phone = {"has_touch": True, "is_mobile": True, "color_scheme": "dark"} if size != DESKTOP else {}
                viewport = {"width": size[0], "height": size[1]}
                contexts[size] = browser.new_context(viewport=viewport, reduced_motion="reduce", **phone)
            return ChromiumTab(contexts[size].new_page())

        yield new_tab
        browser.close()


class ChromiumTab:
    def __init__(self, page):
        self.page, self.faults = page, []
        self._protocol, self._fingers = page.context.new_cdp_session(page), 0
        page.on("console", lambda message: self.faults.append(message.text))
        page.on("pageerror", self.faults.append)
        page.on("dialog", self.faults.append)
        page.on("request", lambda request: request.url.startswith("file:") or self.faults.append(request.url))
        self.goto, self.reload, self.close, self.press = page.goto, page.reload, page.close, page.keyboard.press

    def activate(self):
        self.page.bring_to_front()

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def mouse(self, points, button="left"):
        """Presses a button at the first point, and releases it at the last."""
        for index, point in enumerate(points):
            self.page.mouse.move(*point)
            if index == 0:
                self.page.mouse.down(button=button)
        self.page.mouse.up(button=button)

    def touch(self, moments):
        """Each moment lists the points of the fingers that are down. After the last, all are lifted."""
        for fingers in *moments, []:
            kind = "touchEnd" if not fingers else "touchStart" if len(fingers) > self._fingers else "touchMove"
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            self._protocol.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            self._fingers = len(fingers)


@contextmanager
def firefox():
    """Gives a function that opens a tab of some size. All tabs share their storage."""
    program = _program("firefox-esr", "firefox")
    connect = pytest.importorskip("websockets.sync.client").connect
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        lines = (
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in FIREFOX_PREFERENCES.items()
        )
        Path(profile, "user.js").write_text("".join(lines))
        command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        log = Path(profile, "log.txt")
        with log.open("w") as output:
            process = subprocess.Popen(command, stdout=output, stderr=output)
        try:
            while not (address := re.search(r"(ws://\S+)\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.05)
            with connect(f"{address[1]}/session", proxy=None, max_size=None) as socket:
                session = FirefoxSession(socket)
                yield lambda size: FirefoxTab(session, size)
        finally:
            process.kill()
            process.wait()


class FirefoxSession:
    def __init__(self, socket):
        self._socket, self._numbers, self.faults = socket, count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded", "browsingContext.userPromptOpened"])

    def ask(self, method, **parameters):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(timeout=60))).get("id") != number:
            self.faults.append(message["params"])
        assert message["type"] == "success", message
        return message["result"]


class FirefoxTab:
    """It has the methods of a `ChromiumTab`."""

    def __init__(self, session, size):
        self._session, self.faults = session, session.faults
        self._context = session.ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})

    def _ask(self, method, **parameters):
        return self._session.ask(method, context=self._context, **parameters)

    def goto(self, url):
        self._ask("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", wait="complete")

    def close(self):
        self._ask("browsingContext.close")

    def activate(self):
        self._ask("browsingContext.activate")

    def evaluate(self, expression):
        expression = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        target = {"context": self._context}
        outcome = self._session.ask("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def press(self, keys):
        values = [WEBDRIVER_KEYS.get(key, key) for key in (keys.split("+") if len(keys) > 1 else keys)]
        actions = [{"type": "keyDown", "value": value} for value in values]
        actions += [{"type": "keyUp", "value": value} for value in reversed(values)]
        self._ask("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def mouse(self, points, button="left"):
        self._ask("input.performActions", actions=[_pointer("mouse", 0, points, 2 if button == "right" else 0)])

    def touch(self, moments):
        paths = [[each[finger] for each in moments if finger < len(each)] for finger in range(len(moments[-1]))]
        fingers = [_pointer("touch", number, path, wait=len(moments) - len(path)) for number, path in enumerate(paths)]
        self._ask("input.performActions", actions=fingers)


def _pointer(kind, number, points, button=0, wait=0):
    first, *moves = ({"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points)
    down, up = ({"type": action, "button": button} for action in ("pointerDown", "pointerUp"))
    actions = [*[{"type": "pause"}] * wait, first, down, *moves, up]
    return {"type": "pointer", "id": f"{kind} {number}", "parameters": {"pointerType": kind}, "actions": actions}
