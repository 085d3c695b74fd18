"""Building the static site, serving it as a plain host does, and reaching its API from outside."""

import base64
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import httpx

ROOT = Path(__file__).parents[2]
DESIGNER = ("--plugin", "examples/plugins/padded.py")

_ASK = """async ([address, method, sent]) => {
  const { request } = await import(new URL("static/transport.js", document.baseURI));
  const reply = await request(address, { method, body: Uint8Array.from(atob(sent), (each) => each.charCodeAt(0)) });
  const letters = Array.from(new Uint8Array(await reply.arrayBuffer()), (each) => String.fromCharCode(each));
  return [reply.status, btoa(letters.join(""))];
}"""
GO = "async (address) => (await import(new URL('static/app.js', document.baseURI))).go(address)"


def build(folder, *flags):
    command = [sys.executable, "scripts/site.py", folder, *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)


def built(tmp_path_factory):
    """The site with the example game built in, made once."""
    folder = tmp_path_factory.getbasetemp() / "built"
    if not folder.exists():
        done = build(folder, *DESIGNER)
        assert done.returncode == 0, done.stderr
    return folder


class Host(ThreadingHTTPServer):
    """`folder` stands at `base`. As on GitHub Pages, 404.html stands in for what is not there."""

    def __init__(self, folder, base, missing):
        super().__init__(("127.0.0.1", 0), _Files)
        self.folder, self.base, self.missing = folder, base, missing
        self.url = f"http://127.0.0.1:{self.server_port}{base}"
        self.asked, self.down = [], False

    def handle_error(self, request, client_address):
        """A page that is closed drops its downloads."""


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.directory = str(self.server.folder)
        self.server.asked.append(self.path)
        if not self.server.down:
            super().do_GET()

    def translate_path(self, path):
        inside = path.startswith(self.server.base)
        return super().translate_path(path[len(self.server.base) - 1 :] if inside else "/outside")

    def send_error(self, code, message=None, explain=None):
        self.send_response(self.server.missing)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write((self.server.folder / "404.html").read_bytes())

    def log_message(self, *words):
        pass


@contextmanager
def hosted(folder, base="/", missing=404):
    with Host(folder, base, missing) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def client_in(page):
    """An HTTP client whose requests are answered by the Python in that page."""

    def answer(request):
        address = request.url.raw_path.decode()[1:]
        status, body = page.evaluate(
            _ASK, [address, request.method, base64.b64encode(request.read()).decode()]
        )
        return httpx.Response(status, content=base64.b64decode(body))

    return httpx.Client(base_url="http://site", transport=httpx.MockTransport(answer), trust_env=False)


class Visitor:
    """One browser's profile on the static site, standing in for a server and its data folder."""

    def __init__(self, browser, url):
        self.url, self._pages = url, []
        self.context = browser.new_context(base_url=url, service_workers="block")
        self.context.add_init_script("if (navigator.storage) navigator.storage.persist = async () => true")

    def client(self):
        page = self.context.new_page()
        page.goto("storage/")
        self._pages.append(page)
        return client_in(page)

    def new_page(self, width, scheme):
        page = self.context.new_page()
        page.set_viewport_size({"width": width, "height": 780})
        page.emulate_media(color_scheme=scheme)
        self.context.new_cdp_session(page).send(
            "Emulation.setTouchEmulationEnabled", {"enabled": width < 500}
        )
        load = page.goto

        def goto(address):
            """After the first, as by a link: starting Python for each address would take minutes in all."""
            if page.url != "about:blank":
                return page.evaluate(GO, address)
            load(address)
            return page.locator("main > :not(noscript)").first.wait_for(state="attached", timeout=60_000)

        page.goto = goto
        return page

    def tidy(self):
        """Close what a test opened, and forget what a new browser would not know."""
        for page in self.context.pages:
            if page.url.startswith(self.url):
                page.evaluate("localStorage.clear()")
            if page not in self._pages:
                page.close()
