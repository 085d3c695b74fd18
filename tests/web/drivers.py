"""Firefox and WebKit as Debian builds them. Playwright drives only its own builds, so these speak WebDriver.

`Page` and `Element` have the few methods of Playwright's that a Person uses.
"""

import base64
import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import httpx

PATIENCE = 45  # seconds
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
BACKSPACE, ENTER = "\ue003", "\ue007"


class Refused(Exception):
    """The browser would not do it, as when the element was drawn again or is covered."""


def eventually(attempt, what, despite=(OSError, httpx.TransportError)):
    deadline, hindrance = time.monotonic() + PATIENCE, ""
    while time.monotonic() < deadline:
        try:
            if found := attempt():
                return found
        except despite as fault:
            hindrance = fault
        time.sleep(0.1)
    raise AssertionError(f"Waited in vain for {what}. {hindrance}")


class Element:
    def __init__(self, page, reference):
        self.page, self.reference = page, reference

    def as_element(self):
        return self if self.reference else None

    def evaluate(self, function):
        return self.page.evaluate(function, self.reference)

    def click(self):
        self.page.call("ElementClick", id=self.reference[ELEMENT])

    def fill(self, text):
        self.page.call("ElementClear", id=self.reference[ELEMENT])
        keys = text.replace("\n", ENTER) or f" {BACKSPACE}"  # clearing alone is not typing
        self.page.call("ElementSendKeys", id=self.reference[ELEMENT], text=keys)

    def select_option(self, label):
        option = "(list, text) => [...list.options].find((each) => each.text === text)"
        if not (found := self.page.evaluate_handle(option, self.reference, label).as_element()):
            raise Refused(f"The list has no {label!r}.")
        found.click()


class Page:
    """A window. `send(command, parameters)` takes the names that Marionette gives WebDriver's commands."""

    def __init__(self, send, width):
        self.send = send
        self.handle = send("NewWindow", {"type": "window"})["handle"]
        self.call("SetWindowRect", width=width, height=860)
        frame = width - self.evaluate("() => innerWidth")
        self.call("SetWindowRect", width=width + frame, height=860)

    def call(self, command, **parameters):
        self.send("SwitchToWindow", {"handle": self.handle})
        return self.send(command, parameters)

    def evaluate(self, function, *arguments):
        return self.call("ExecuteScript", script=f"return ({function})(...arguments)", args=arguments)

    def evaluate_handle(self, function, *arguments):
        return Element(self, self.evaluate(function, *arguments))

    def goto(self, url):
        self.call("Navigate", url=url)

    def reload(self):
        self.call("Refresh")

    def go_back(self):
        self.call("Back")

    def close(self):
        self.call("CloseWindow")
        self.send("SwitchToWindow", {"handle": self.send("GetWindowHandles", {})[0]})

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("TakeScreenshot", full=False, hash=False)))


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(
        command, env=os.environ | {"HOME": str(home)}, start_new_session=True, **quiet
    ) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextmanager
def firefox(home):
    """Through Marionette, which Firefox has built in: each message is its length, a colon, and JSON."""
    port, numbers = _free_port(), count(1)
    preferences = {
        "marionette.port": port,
        "network.dns.disabled": True,  # so it cannot call home
        "ui.useOverlayScrollbars": 1,  # as on a phone
        "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    }
    (home / "user.js").write_text(
        "".join(f"user_pref({json.dumps(each)[1:-1]});" for each in preferences.items())
    )
    (home / "chrome").mkdir()  # without this, its toolbars keep a window wider than a phone
    (home / "chrome/userChrome.css").write_text(
        ":root, body, #browser, #tabbrowser-tabbox { min-width: 0 !important } #navigator-toolbox { display: none }"
    )
    with (
        _running(["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", home], home),
        eventually(
            lambda: socket.create_connection(("127.0.0.1", port), 2 * PATIENCE), "Firefox"
        ) as connection,
        connection.makefile("rb") as stream,
    ):

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(command, parameters):
            message = json.dumps([0, next(numbers), f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, fault, result = receive()
            if fault:
                raise Refused(command, fault["error"], fault["message"])
            return result.get("value", result) if isinstance(result, dict) else result

        receive()
        send("NewSession", {})
        send("SetTimeouts", {"script": 2000 * PATIENCE})
        yield send


@contextmanager
def webkit(home):
    port = _free_port()
    paths = {
        "Navigate": "url",
        "Back": "back",
        "Refresh": "refresh",
        "NewWindow": "window/new",
        "SwitchToWindow": "window",
        "CloseWindow": "window",
        "GetWindowHandles": "window/handles",
        "SetWindowRect": "window/rect",
        "TakeScreenshot": "screenshot",
        "ExecuteScript": "execute/sync",
        "ElementClick": "element/{id}/click",
        "ElementClear": "element/{id}/clear",
        "ElementSendKeys": "element/{id}/value",
    }
    methods = {"TakeScreenshot": "GET", "GetWindowHandles": "GET", "CloseWindow": "DELETE"}
    wanted = {"timeouts": {"script": 2000 * PATIENCE}}
    (home / ".config/gtk-3.0").mkdir(
        parents=True
    )  # without this, its toolbar keeps a window wider than a phone
    (home / ".config/gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"]
    with (
        _running([*display, "WebKitWebDriver", f"--port={port}"], home),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False) as client,
    ):

        def ask(path, body, method="POST"):
            reply = client.request(method, path, json=body if method == "POST" else None)
            if not reply.is_success:
                raise Refused(path, reply.text)
            return reply.json()["value"]

        eventually(lambda: client.get("/status"), "WebKit")
        session = "/session/" + ask("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
        try:
            yield lambda command, given: ask(
                f"{session}/{paths[command].format(**given)}", given, methods.get(command, "POST")
            )
        finally:
            with suppress(httpx.TransportError):
                client.delete(session)
