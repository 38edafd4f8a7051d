"""The site in dist/lite on a plain web server, and a Chromium that can reach nothing else."""

import threading
from contextlib import closing, contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.display.lab import BROWSER_FLAGS, find_browser

SITE = Path(__file__).parents[2] / "dist" / "lite"
PATIENCE_SECONDS = 300


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def open_site():
    """Yields a browser and the front page's address, which is not at the server's root."""
    handler = partial(QuietHandler, directory=SITE.parent)
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever).start()
        try:
            options = {"executable_path": find_browser(), "args": BROWSER_FLAGS}
            with closing(playwright.chromium.launch(**options)) as browser:
                yield browser, f"http://127.0.0.1:{server.server_port}/{SITE.name}/"
        finally:
            server.shutdown()
