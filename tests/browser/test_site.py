"""The wheel against the native module, and the site in Chromium with no network."""

import json
import os
import re
import subprocess
from contextlib import closing
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from tests.browser.lite import PATIENCE_SECONDS, open_site
from tests.browser.results import results
from tests.display.lab import throttled
from tests.display.test_jupyterlab import button, shows

pytestmark = pytest.mark.skipif(
    "FRITILLUS_TEST_BROWSER" not in os.environ, reason="`make test-browser` runs it"
)


def test_pyodide_gives_the_native_results():
    in_pyodide = json.loads(subprocess.check_output([".ci/pyodide", "tests.browser.results"]))
    assert in_pyodide == json.loads(json.dumps(results()))


@pytest.fixture(scope="module")
def site():
    with open_site() as site:
        yield site


@pytest.fixture
def page(site):
    """The front page, on a first visit. It may ask for nothing that the site doesn't have."""
    browser, address = site
    requests = []
    with closing(browser.new_context(viewport={"width": 1366, "height": 768})) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(address)
        yield page
    # The heartbeat is answered by JupyterLite's own service worker.
    own = (address, urljoin(address, "/api/service-worker-heartbeat"), "blob:", "data:")
    assert [url for url in requests if not url.startswith(own)] == []


def play_a_turn(board):
    """The longest step from home spends all three dice."""
    shows(board, "Turn 1: Your turn")
    board.get_by_role("button", name=re.compile(r"by \d\+\d\+\d")).click()
    button(board, "End turn").click()
    shows(board, "Turn 3: Your turn")
    expect(board.get_by_role("alert")).to_have_count(0)


def open_notebook(page, link):
    page.get_by_role("link", name=link).click()
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext?.session")
    page.evaluate("""async () => {
        window.panel = jupyterapp.shell.currentWidget;
        await panel.sessionContext.session.kernel.info;
    }""")


def outputs(page, kind):
    cells = page.evaluate("panel.content.model.toJSON().cells")
    every = [output for cell in cells for output in cell.get("outputs", ())]
    return [output for output in every if output["output_type"] == kind]


def run_all(page):
    """Returns the errors."""
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})")
    warnings = [each["text"] for each in outputs(page, "stream") if each["name"] == "stderr"]
    return [each["evalue"] for each in outputs(page, "error")] + warnings


def scrolled_to(page, source):
    script = """(source) => {
        const sources = [...panel.content.model.cells].map((cell) => cell.toJSON().source);
        return panel.content.scrollToItem(sources.findIndex((text) => text.includes(source)));
    }"""
    page.evaluate(script, source)


def test_one_click_leads_from_the_front_page_to_a_game_against_adept(page):
    page.get_by_role("link", name="against adept").click()
    board = page.frame_locator("iframe").locator(".fritillus-play")
    play_a_turn(board)
    expect(board.get_by_role("status")).to_contain_text("adept rolled")


def test_the_tour_runs_on_a_slow_computer_and_its_widgets_work(page):
    open_notebook(page, "A tour")
    with throttled(page, 4):
        assert run_all(page) == []
        scrolled_to(page, "game.replay()")
        replay = page.locator(".fritillus-replay")
        button(replay, "Next turn").click()
        shows(replay, "Turn 1:")
        scrolled_to(page, "scripta.play(")
        play_a_turn(page.locator(".fritillus-play"))
    assert "after 2 turns>" in json.dumps(outputs(page, "display_data"))


def test_a_strategy_is_learned_and_only_the_competition_is_refused(page):
    open_notebook(page, "Learn a strategy")
    (error,) = run_all(page)
    assert "Grading runs other programs" in error
    assert "<Match: " in json.dumps(outputs(page, "execute_result"))


def test_a_call_shows_progress_saves_files_and_fetches_the_library_that_it_needs(page):
    open_notebook(page, "A tour")
    code = """
from fritillus import lcr, scripta
scripta.env().reset()
game = scripta.match("adept", "baseline", 2, seed=1).game(0)
for _ in range(2):
    game.save("game.json")
assert scripta.Game.load("game.json").history == game.history
lcr.simulate(6, 2**53)
"""
    script = """(code) => {
        panel.content.model.sharedModel.insertCell(0, { cell_type: "code", source: code });
        panel.content.activeCellIndex = 0;
        jupyterapp.commands.execute("notebook:run-cell");
    }"""
    page.evaluate(script, code)
    output = page.locator(".jp-OutputArea-output").first
    expect(output).to_contain_text(re.compile("games/s|Error"))
    assert "Error" not in output.inner_text()
    expect(page.locator(".jp-DirListing-item", has_text="game.json")).to_have_count(1)
