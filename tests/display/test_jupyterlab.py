"""Pictures, tables and both widgets in a real JupyterLab, clicked through in Chromium."""

import io
import re
from itertools import pairwise

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.display.lab import find_browser, open_lab, throttled


@pytest.fixture(scope="module")
def running_lab(tmp_path_factory):
    with open_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(running_lab):
    yield running_lab
    local = (running_lab.address + "/", "blob:", "data:")
    assert [url for url in running_lab.requests if not url.startswith(local)] == []


def shows(output, words):
    expect(output.locator("img")).to_have_attribute("alt", re.compile(re.escape(words)))


def button(output, name):
    return output.get_by_role("button", name=name, exact=True)


def brightness_range(part):
    with Image.open(io.BytesIO(part.screenshot())) as image:
        darkest, lightest = image.convert("L").getextrema()
    return lightest - darkest


def test_an_lcr_replay_follows_the_buttons_the_keys_the_slider_and_python(lab):
    output = lab.run("replay = lcr.Game(3).play('LR.CCR.L.RLLLCL').replay()\nreplay")
    shows(output, "Start: Player 1 rolls next")
    expect(button(output, "Previous turn")).to_be_disabled()
    button(output, "Next turn").click()
    shows(output, "Turn 1: Player 1 rolled. Dice: L, R, dot")

    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        lab.page.keyboard.press(key)
    shows(output, "Turn 3: Player 3 rolled")
    lab.page.keyboard.press("End")
    shows(output, "Player 3 has won")
    lab.page.keyboard.press("Home")
    shows(output, "Start")

    output.get_by_role("slider").fill("2")
    lab.page.keyboard.press("ArrowRight")
    shows(output, "Turn 3:")
    assert lab.value("replay.turn") == 3
    lab.value("setattr(replay, 'turn', 4)")
    shows(output, "Turn 4:")
    expect(output.get_by_role("slider")).to_have_value("4")
    expect(output.get_by_role("status")).to_have_text("Turn 4 of 5")


def test_two_replays_on_a_page_move_apart(lab):
    game = "scripta.match('baseline', 'random', 2, seed=1, progress=False).game(0)"
    output = lab.run(f"game = {game}\ndisplay(game.replay(), game.replay())")
    button(output.first, "Last turn").click()
    shows(output.first, "and won")
    output.last.locator("img").click()
    lab.page.keyboard.press("ArrowRight")
    shows(output.last, "Turn 1: baseline played HOME-1→")
    shows(output.first, "and won")


def test_a_person_plays_turns_by_clicking(lab):
    output = lab.run(
        "position = scripta.Position({8: 1}, {2: 2, 13: 1})\n"
        "board = scripta.play('learned', position=position, seed=1)\n"
        "board.game.roll((2, 3, 4))\n"
        "board"
    )
    shows(output, "Turn 1: Your turn. Dice: 2, 3, 4")
    expect(button(output, "End turn")).to_be_disabled()
    button(output, "Move from HOME-1").click()
    expect(output.locator(".fritillus-target")).to_have_text(
        ["3", "4", "2+3", "2+4", "3+4", "2+3+4"]
    )
    button(output, "Move to 3 by 3").click()
    shows(output, "You: 13 to enter, 1 on square 3, 1 on square 8")
    button(output, "Take back").click()
    shows(output, "You: 14 to enter, 1 on square 8")

    button(output, "Move from 8").click()
    button(output, "Hit on 13 by 2+3").click()
    shows(output, "You: 14 to enter, 1 on square 13")
    button(output, "Move from HOME-1").click()
    button(output, "Move to 4 by 4").click()
    button(output, "End turn").click()
    shows(output, "Turn 3: Your turn")
    expect(output.get_by_role("status")).to_contain_text("learned rolled")
    assert lab.value("str(board.game.history[0].move)") == "8/13* 0/4"

    button(output, "Hint").click()
    best = "scripta.analyze(board.game.position, board.game.turn.dice)[0]"
    move, chance = lab.value(f"str({best}.move), {best}.win_probability")
    first_hint = output.locator(".fritillus-hints button").first
    expect(first_hint).to_contain_text(f"{chance:.1%}")
    first_hint.click()
    button(output, "End turn").click()
    shows(output, "Turn 5: Your turn")
    assert lab.value("str(board.game.history[2].move)") == move

    lab.value("[str(board.game.undo()) for _ in range(4)]")
    shows(output, "Turn 1: Your turn. Dice: 2, 3, 4")


def test_a_game_can_be_won_from_the_keyboard(lab):
    output = lab.run(
        "board = scripta.play('random', position=scripta.Position({22: 1, 24: 1}, finished=13))\n"
        "board.game.roll((1, 1, 2))\n"
        "board"
    )
    keyboard = lab.page.keyboard
    button(output, "Move from 22").press("Enter")
    expect(output.locator(".fritillus-target")).to_have_count(3)
    keyboard.press("Escape")
    expect(output.locator(".fritillus-target")).to_have_count(0)
    keyboard.press("Enter")
    button(output, "Move to HOME-2 by 1+2").press("Enter")
    shows(output, "14 finished")
    keyboard.press("Backspace")
    shows(output, "13 finished")
    button(output, "Move from 24").press("Enter")
    button(output, "Move to HOME-2 by 1").press("Enter")
    button(output, "Move to HOME-2 by 1+2, and win").press("Enter")
    expect(button(output, "End turn")).to_be_focused()
    keyboard.press("Enter")
    shows(output, "You have won")
    expect(button(output, "Review")).to_be_focused()
    keyboard.press("Enter")
    review = output.locator(".fritillus-review")
    expect(review.locator("table").first).to_be_visible()
    shows(review, "Turn 1")
    button(review, "Start").click()
    shows(review, "Before the first roll")
    assert lab.value("board.close(), board.game.winner") == (None, 0)
    expect(output.locator("img")).to_have_count(0)


def test_a_reviews_rows_lead_to_their_turns_and_its_boards_are_of_full_size(lab):
    game = "scripta.match('baseline', 'random', 2, seed=1, progress=False).game(0)"
    output = lab.run(f"replay = {game}.review(progress=False).replay()\nreplay")
    rows = output.locator(".fritillus-row")
    worst, second, third = (rows.nth(row).get_by_role("button").inner_text() for row in range(3))
    shows(output, f"Turn {worst}, ")
    expect(rows.first).to_have_attribute("aria-current", "true")
    rows.nth(1).locator("td").last.click()
    shows(output, f"Turn {second}, ")
    button(output, f"Show turn {third}").press("Enter")
    shows(output, f"Turn {third}, ")
    assert lab.value("replay.turn") == int(third)
    assert output.locator("img").bounding_box()["width"] == 760


# Holds up each widget's script for longer than anywidget waits, as a slow computer does at times.
LATE_SCRIPTS = """() => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) =>
        create(new Blob(["await new Promise((go) => setTimeout(go, 2500));", blob], blob));
    window.restoreScripts = () => void (URL.createObjectURL = create);
}"""


@pytest.mark.parametrize("late", [False, True], ids=["throttled", "throttled-and-late"])
def test_both_widgets_work_on_a_slow_computer(lab, late):
    if late:
        lab.page.evaluate(LATE_SCRIPTS)
    with throttled(lab.page, 4):
        output = lab.run(
            "replay, board = lcr.Game(3).play('LR.CCR').replay(), scripta.play('random')\n"
            "display(replay, board)\n"
            "replay.turn = 1\n"
            "_ = board.game.roll((6, 6, 6))"
        )
        next_turn = button(output, "Next turn")
        expect(next_turn).to_be_visible()
        expect(button(output, "Hint")).to_be_visible()
        lab.page.evaluate("window.restoreScripts?.()")
        # The kernel sent both of these while the scripts were loading.
        shows(output.first, "Turn 1:")
        shows(output.last, "Dice: 6, 6, 6")
        next_turn.click()
        shows(output.first, "Turn 2:")
        button(output, "Move to 18 by 6+6+6").click()
        shows(output.last, "1 on square 18")
    expect(output.get_by_role("alert")).to_have_count(0)


def test_a_saved_notebook_shows_the_widgets_as_they_were_left(lab):
    output = lab.run(
        "board = scripta.play('random', position=scripta.Position({24: 1}, finished=14))\n"
        "display(lcr.Game(3).play('LR.CCR').replay(), board)"
    )
    button(output, "Last turn").click()
    output.locator(".fritillus-target").click()
    button(output, "End turn").click()
    expect(button(output, "Review")).to_be_visible()
    expect(lab.page.locator(".jp-Notebook img:visible")).to_have_count(2)
    for trusted in (False, True):
        with lab.saved_copy(trusted=trusted) as notebook:
            if trusted:
                expect(notebook.get_by_text("model not found")).to_have_count(2)
            pictures = notebook.locator(".jp-OutputArea-output:visible:has(img)")
            shows(pictures.first, "Turn 2:")
            shows(pictures.last, "You have won")
            assert not re.search("model not found|<Play|<Replay", notebook.inner_text())


def test_a_square_is_clicked_where_it_is_drawn_when_the_board_is_scaled(lab):
    output = lab.run("board = scripta.play('random')\nboard.game.roll((6, 6, 6))\nboard")
    shows(output, "Dice: 6, 6, 6")
    output.locator(".fritillus").evaluate("root => root.style.maxWidth = '380px'")
    picture = output.locator("img").bounding_box()
    # At half size, XVIII is in the bottom row, a little right of the middle.
    lab.page.mouse.click(picture["x"] + 0.62 * 380, picture["y"] + 0.7 * picture["height"])
    shows(output, "1 on square 18")


def test_an_untrusted_notebook_keeps_pictures_and_bars_and_names_stay_text(lab):
    name = "<i>$a$ and $b$</i>"
    output = lab.run(
        "from IPython.display import HTML\n"
        f"field = {{{name!r}: 'random', 'other': 'baseline'}}\n"
        "result = scripta.tournament(field, 20, seed=1, progress=False)\n"
        "odds = lcr.odds(2, progress=False)\n"
        "display(scripta.Position(), odds, result, HTML('<svg id=inline></svg> $c$'))"
    )
    picture, odds, tournament, control = (output.nth(index) for index in range(4))
    # The control shows when the page has set its mathematics, and when it has lost its trust.
    expect(control.locator("mjx-container")).to_have_count(1)
    expect(control.locator("#inline")).to_have_count(1)
    expect(tournament.locator("tbody th").last).to_have_text(name)
    expect(tournament.locator("i, mjx-container")).to_have_count(0)

    lab.distrust()
    expect(control.locator("svg#inline")).to_have_count(0)
    expect(picture.locator("img")).to_have_js_property("naturalWidth", 760)
    expect(odds.locator("td span").last).to_have_css("width", "120px")


def test_tables_and_controls_stand_out_in_the_dark_theme(lab):
    lab.set_theme("Dark")
    output = lab.run("display(lcr.odds(2, progress=False), scripta.play('random'))")
    for words in ("38.21%", "Hint", "Pick where to move from HOME-1."):
        assert brightness_range(output.get_by_text(words, exact=True)) > 150, words


@pytest.mark.parametrize("width", [380, 620, 760])
def test_labels_keep_apart_and_inside_their_pills(lab, width):
    start = "scripta.Position({}, {8: 1})"
    output = lab.run(f"board = scripta.play(position={start})\nboard.game.roll((1, 4, 4))\nboard")
    shows(output, "Dice: 1, 4, 4")
    output.locator(".fritillus").evaluate(f"root => root.style.maxWidth = '{width}px'")
    expect(output.locator(".fritillus-hit")).to_have_text("hit4+4")
    pills = output.locator(".fritillus-target span")
    boxes = [pill.bounding_box() for pill in pills.all()]
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(boxes))
    assert pills.evaluate_all("all => all.map(p => p.scrollWidth - p.clientWidth)") == [0] * 5


def test_a_finished_progress_bar_leaves_nothing_in_the_notebook(lab):
    output = lab.run(
        "from fritillus._progress import Progress\n"
        "bar = Progress(True, 'Playing', 'games')\nbar.update(64, 100)"
    )
    expect(output).to_contain_text("Playing:  64%")
    lab.value("bar.close()")
    expect(lab.page.get_by_text("64%")).to_have_count(0)
    saved = lab.page.evaluate("panel.content.model.cells.get(0).toJSON().outputs")
    assert [each["data"] for each in saved] == [{}]


def test_a_board_says_when_its_kernel_is_busy_and_when_it_has_gone(lab):
    output = lab.run("scripta.play('random')")
    shows(output, "Your turn")
    lab.page.evaluate("""() => { window.nap = panel.sessionContext.session.kernel
        .requestExecute({ code: "import time; time.sleep(600)" }); }""")
    button(output, "Hint").click()
    expect(output.get_by_role("alert")).to_contain_text("Waiting for the kernel")
    lab.page.evaluate("panel.sessionContext.session.kernel.interrupt()")
    expect(output.get_by_role("alert")).to_have_count(0)
    lab.page.evaluate("panel.sessionContext.restartKernel()")
    expect(output.get_by_role("alert")).to_contain_text("has stopped or restarted")
    lab.run("from fritillus import lcr, scripta")


@pytest.mark.parametrize(
    ("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)]
)
def test_no_browser_is_a_skip_but_in_ci_a_failure(ci, outcome, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception)) as raised:
        find_browser()
    assert raised.type is outcome
