"""Firefox and WebKit as Debian builds them. Playwright drives only its own builds, so these speak WebDriver."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from itertools import count

import httpx

PATIENCE = 40  # seconds
ENTER = "\ue007"
ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
# What a person could see and reach: a button or link by its words, or a field by its label.
FIND = """
const [selector, words] = arguments;
const names = (each) =>
  [each.getAttribute("aria-label"), each.innerText, ...[...(each.labels ?? [])].map((label) => label.innerText)];
const found = [...document.querySelectorAll(selector)].findLast((each) =>
  each.getClientRects().length && !each.disabled && !each.closest("[inert], details:not([open]) > :not(summary)") &&
  getComputedStyle(each).pointerEvents !== "none" && names(each).some((name) => name?.trim() === words));
found?.scrollIntoView({ block: "center" });
return found ?? null;
"""


def eventually(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(OSError, httpx.TransportError):
            if found := attempt():
                return found
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)


class Page:
    """`call(command, parameters)` takes the names that Marionette gives WebDriver's commands."""

    def __init__(self, call):
        self.call = call

    def run(self, script, *args):
        return self.call("ExecuteScript", {"script": script, "args": args})

    def find(self, selector, words):
        return eventually(lambda: self.run(FIND, selector, words), repr(words))

    def press(self, words):
        try:
            self.call("ElementClick", {"id": self.find("button, a, summary", words)[ELEMENT]})
        except AssertionError as fault:
            if "stale" not in str(fault):  # the page was drawn again meanwhile
                raise
            self.press(words)

    def fill(self, label, text):
        box = self.find("input, textarea", label)[ELEMENT]
        self.call("ElementClear", {"id": box})
        self.call("ElementSendKeys", {"id": box, "text": str(text).replace("\n", ENTER)})

    def choose(self, label, option):
        script = "return [...arguments[0].options].find((each) => each.text === arguments[1]) ?? null"
        found = eventually(lambda: self.run(script, self.find("select", label), option), repr(option))
        self.call("ElementClick", {"id": found[ELEMENT]})

    def sees(self, selector, text):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent).join()"
        eventually(lambda: text in " ".join(self.run(script, selector).split()), f"{text!r} in {selector}")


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
    (home / "user.js").write_text(f'user_pref("marionette.port", {port});')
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

        def call(command, parameters):
            message = json.dumps([0, next(numbers), f"WebDriver:{command}", parameters]).encode()
            connection.sendall(b"%d:%s" % (len(message), message))
            _, _, fault, result = receive()
            assert not fault, (command, fault["message"])
            return result.get("value") if result else None

        receive()
        call("NewSession", {})
        yield Page(call)


@contextmanager
def webkit(home):
    port = _free_port()
    paths = {
        "Navigate": "url",
        "Back": "back",
        "Refresh": "refresh",
        "SetWindowRect": "window/rect",
        "ExecuteScript": "execute/sync",
        "ElementClick": "element/{id}/click",
        "ElementClear": "element/{id}/clear",
        "ElementSendKeys": "element/{id}/value",
    }
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24"]
    with (
        _running([*display, "WebKitWebDriver", f"--port={port}"], home),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False) as client,
    ):

        def post(path, body):
            reply = client.post(path, json=body)
            assert reply.is_success, (path, reply.text)
            return reply.json()["value"]

        eventually(lambda: client.get("/status"), "WebKit")
        session = "/session/" + post("/session", {"capabilities": {}})["sessionId"]
        try:
            yield Page(lambda command, given: post(f"{session}/{paths[command].format(**given)}", given))
        finally:
            client.delete(session)
