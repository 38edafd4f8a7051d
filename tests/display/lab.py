"""A real JupyterLab on loopback, and a headless Chromium that can reach nothing else."""

import ast
import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress

import pytest
from playwright.sync_api import expect, sync_playwright

PATIENCE_SECONDS = 120
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
SERVER_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    "--ServerApp.terminals_enabled=False",
    "--ServerApp.jpserver_extensions=jupyter_lsp=False",
]
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "extensionmanager-extension/plugin": {"enabled": False},
    "notebook-extension/tracker": {"windowingMode": "none"},
}


def find_browser():
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up(f"needs a browser on the PATH: one of {', '.join(BROWSERS)}")
    return browser


def private_jupyter(folder):
    """Variables that keep Jupyter away from the user's own settings and kernels."""
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"]
    return {name: str(folder / name.lower()) for name in names}


@contextmanager
def server(folder):
    """Serves `folder`, and yields the address and the token."""
    token = secrets.token_hex(16)
    environment = {**os.environ, **private_jupyter(folder), "JUPYTER_TOKEN": token}
    for name, settings in SETTINGS.items():
        path = folder / "jupyterlab_settings_dir" / "@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    page_config = folder / "jupyter_config_dir" / "labconfig" / "page_config.json"
    page_config.parent.mkdir(parents=True)
    page_config.write_text(json.dumps({"buildCheck": False}))
    command = [sys.executable, "-m", "jupyterlab", *SERVER_FLAGS]
    with (folder / "server.log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)
    try:
        yield f"http://127.0.0.1:{wait_for_port(process, folder)}", token
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(PATIENCE_SECONDS)
        process.kill()
        process.wait()


def wait_for_port(process, folder):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        for path in folder.glob("jupyter_runtime_dir/jpserver-*.json"):
            with suppress(json.JSONDecodeError):
                return json.loads(path.read_text())["port"]
        time.sleep(0.1)
    pytest.fail("JupyterLab did not start:\n" + (folder / "server.log").read_text())


@contextmanager
def open_lab(folder):
    browser_path = find_browser()
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with (
        server(folder) as (address, token),
        sync_playwright() as playwright,
        closing(
            playwright.chromium.launch(executable_path=browser_path, args=BROWSER_FLAGS)
        ) as app,
    ):
        page = app.new_page(viewport={"width": 1280, "height": 1100})
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield Lab(page, address, token)


@contextmanager
def throttled(page, times):
    """Slows the page down, as a cheap computer would."""
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": times})
    try:
        yield
    finally:
        session.send("Emulation.setCPUThrottlingRate", {"rate": 1})


class Lab:
    """A notebook of one cell, open in the browser."""

    def __init__(self, page, address, token):
        self.page = page
        self.address = address
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))
        page.goto(f"{address}/lab?token={token}")
        page.wait_for_function("window.jupyterapp !== undefined")
        page.evaluate("""async () => {
            await jupyterapp.restored;
            const options = { kernelName: "python3" };
            window.panel = await jupyterapp.commands.execute("notebook:create-new", options);
            await panel.context.ready;
            await panel.sessionContext.ready;
            await panel.sessionContext.session.kernel.info;
        }""")
        self.output = page.locator(".jp-Notebook .jp-OutputArea-output:visible")
        self.run("from fritillus import lcr, scripta")

    def run(self, code):
        """Runs `code` as the cell, and returns what finds its output."""
        script = """async (code) => {
            panel.content.model.cells.get(0).sharedModel.setSource(code);
            await jupyterapp.commands.execute("notebook:run-cell");
        }"""
        self.page.evaluate(script, code)
        return self.output

    def value(self, expression):
        """Evaluates an expression in the kernel as another cell would, and leaves the output."""
        script = """async (expression) => {
            const request = { code: `_it = ${expression}`, user_expressions: { it: "repr(_it)" } };
            const kernel = panel.sessionContext.session.kernel;
            return (await kernel.requestExecute(request).done).content;
        }"""
        reply = self.page.evaluate(script, expression)
        assert reply["status"] == "ok", reply
        quoted = reply["user_expressions"]["it"]["data"]["text/plain"]
        return ast.literal_eval(ast.literal_eval(quoted))

    @contextmanager
    def saved_copy(self, *, trusted):
        """Saves the notebook under another name, and opens that with a kernel of its own."""
        script = """async (trusted) => {
            const content = panel.content.model.toJSON();
            content.cells.forEach((cell) => (cell.metadata.trusted = trusted));
            const path = `copy-${trusted}.ipynb`;
            await jupyterapp.serviceManager.contents.save(path, { type: "notebook", content });
            window.copy = await jupyterapp.commands.execute("docmanager:open", { path });
            await copy.context.ready;
            await copy.sessionContext.ready;
        }"""
        self.page.evaluate(script, trusted)
        try:
            yield self.page.locator(".jp-Notebook:visible")
        finally:
            self.page.evaluate("""async () => {
                await copy.sessionContext.shutdown();
                copy.dispose();
                jupyterapp.shell.activateById(panel.id);
            }""")

    def distrust(self):
        """Shows the output as it is in a notebook that someone else has run."""
        self.page.evaluate("() => { panel.content.model.cells.get(0).trusted = false; }")

    def set_theme(self, theme):
        name = f"JupyterLab {theme}"
        script = "(theme) => { jupyterapp.commands.execute('apputils:change-theme', { theme }); }"
        self.page.evaluate(script, name)
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-name", name)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)
