import io
import sys

import pytest

from fritillus import _progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("choice", "stream", "seconds", "shown"),
    [
        (None, Terminal, 0.9, False),
        (None, Terminal, 1.1, True),
        (None, io.StringIO, 9, False),
        (True, io.StringIO, 0, True),
        (False, Terminal, 9, False),
    ],
)
def test_when_the_bar_shows(choice, stream, seconds, shown, monkeypatch):
    monkeypatch.setattr(sys, "stderr", stream())
    monkeypatch.setattr(_progress.time, "monotonic", lambda: 0)
    with _progress.Progress(choice, "Playing", "games") as progress:
        monkeypatch.setattr(_progress.time, "monotonic", lambda: seconds)
        progress.update(3, 10)
    assert ("3/10" in sys.stderr.getvalue()) == shown


def test_a_function_hears_every_update():
    heard = []
    _progress.Progress(lambda *update: heard.append(update), "", "").update(3, 10)
    assert heard == [(3, 10)]


def test_anything_else_is_a_type_error():
    with pytest.raises(TypeError, match="not str"):
        _progress.Progress("yes", "", "")
