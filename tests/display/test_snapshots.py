"""The picture that a widget leaves in a notebook, and that `display.save` writes."""

import pytest
from IPython.core.interactiveshell import InteractiveShell

from fritillus import display, lcr, scripta
from tests.display.reading import Page, Picture
from tests.display.test_widgets import click, seated, send

LIVE = "application/vnd.jupyter.widget-view+json"
REPLAYS = {
    "lcr": lambda: lcr.Game(3).play("LR.CCR").replay(),
    "scripta": lambda: scripta.match("baseline", "random", 2, seed=1).game(0).replay(),
    "review": lambda: scripta.match("baseline", "random", 2, seed=1).game(0).review().replay(),
}


@pytest.fixture
def outputs(monkeypatch, tmp_path):
    """A cell's outputs as a notebook would keep them, by their display id."""
    kept = {}

    def publish(data, *_, transient=None, **__):
        kept[(transient or {}).get("display_id")] = data

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell.instance()
    monkeypatch.setattr(shell.display_pub, "publish", publish)
    yield kept
    InteractiveShell.clear_instance()


def snapshot(outputs):
    _, shown = outputs.values()
    (alternative,) = [
        tags["alt"] for tag, tags in Page(shown["text/html"]).elements if tag == "img"
    ]
    assert alternative == Picture(shown["image/svg+xml"]).alternative
    return shown["text/plain"], alternative


@pytest.mark.parametrize("make", REPLAYS.values(), ids=REPLAYS)
def test_a_replays_turn_is_kept_in_the_notebook_and_can_be_saved(make, outputs, tmp_path):
    replay = make()
    replay._ipython_display_()
    assert outputs[None][LIVE]["model_id"] == replay.model_id
    replay.turn = 2
    words, alternative = snapshot(outputs)
    assert words.startswith("<Replay at turn 2 of")
    assert alternative.startswith("Turn 2")
    display.save(replay, tmp_path / "turn.svg")
    display.save(replay, tmp_path / "turn.html")
    assert Picture((tmp_path / "turn.svg").read_text(encoding="utf-8")).alternative == alternative
    assert 'alt="Turn 2' in (tmp_path / "turn.html").read_text(encoding="utf-8")


def test_a_finished_game_is_kept_as_it_ended_even_when_its_kernel_goes(outputs):
    board = seated((1, 1, 1), scripta.Position({24: 1}, finished=14))
    board._ipython_display_()
    click(board, 25)
    send(board, "go_on")
    board.__del__()
    words, alternative = snapshot(outputs)
    assert words == "<Play against 'baseline', after 1 turn>"
    assert alternative.startswith("You have won")
    assert outputs[None]["text/plain"] == ""


def test_a_widget_that_is_closed_takes_its_picture_with_it(outputs):
    board = scripta.play("random")
    board._ipython_display_()
    board.close()
    assert outputs[board._id] == {}
