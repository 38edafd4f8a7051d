"""What holds for every picture and table: in a notebook, as text and in a file."""

import subprocess
import sys
from base64 import b64decode

import pytest
from IPython.core.formatters import DisplayFormatter

from fritillus import display, lcr, scripta
from tests.display.reading import Page, Picture
from tests.display.subjects import PICTURED, SHOWN_NAME, TABULAR, made, report


@pytest.mark.parametrize("kind", PICTURED)
def test_a_notebook_gets_a_picture_with_a_text_alternative(kind):
    shown, _ = DisplayFormatter().format(made(kind))
    assert shown["image/svg+xml"] == display.svg(made(kind))
    ((element, attributes),) = Page(shown["text/html"]).elements
    assert element == "img"
    assert b64decode(attributes["src"].partition(",")[2]).decode() == shown["image/svg+xml"]
    assert attributes["alt"] == Picture(made(kind)).alternative


@pytest.mark.parametrize("kind", TABULAR)
def test_a_notebook_gets_a_table(kind):
    shown, _ = DisplayFormatter().format(made(kind))
    assert shown["text/html"] == display.html(made(kind))
    assert len(Page(shown["text/html"]).rows) > 1


@pytest.mark.parametrize("kind", PICTURED)
def test_a_picture_has_nothing_to_clash_with_another_and_brings_its_own_ground(kind):
    picture = Picture(made(kind))
    assert not picture.all("style")
    assert not any({"id", "class"} & set(part.attrib) for part in picture.root.iter())
    ground = picture.all("rect")[0]
    size = float(ground.get("width")), float(ground.get("height"))
    assert size == pytest.approx((picture.width, picture.height), abs=1)
    assert all(text.get("fill").startswith("#") for text in picture.all("text"))


@pytest.mark.parametrize("kind", ["scripta.Tournament", "grading.Report", "grading.ClassReport"])
def test_a_users_name_stays_text(kind, tmp_path):
    display.save(made(kind), tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert SHOWN_NAME in page.text
    assert "script" not in [element for element, _ in page.elements]


def test_a_name_from_an_undecodable_file_name_can_be_saved(tmp_path):
    display.save(report("student_\udce9"), tmp_path / "page.html")
    assert "student_\ufffd" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_picture_is_saved_as_svg_or_as_a_page(tmp_path):
    position = made("scripta.Position")
    display.save(position, tmp_path / "board.SVG")
    display.save(position, str(tmp_path / "a&b.html"))
    assert (tmp_path / "board.SVG").read_text(encoding="utf-8") == display.svg(position) + "\n"
    page = (tmp_path / "a&b.html").read_text(encoding="utf-8")
    assert page.startswith("<!doctype html>")
    assert "<title>a&amp;b</title>" in page
    assert display.html(position) in page


@pytest.mark.parametrize(
    ("subject", "name", "error", "message"),
    [
        (lambda: lcr.State([1, 2]), "old.png", ValueError, "end it in .svg or .html"),
        (lambda: made("lcr.Odds"), "old.svg", TypeError, "lcr.Odds is shown as a table"),
        (scripta.Selector, "old.html", TypeError, "no picture or table of Selector"),
    ],
)
def test_a_refused_save_says_why_and_keeps_the_old_file(subject, name, error, message, tmp_path):
    (tmp_path / name).write_text("old")
    with pytest.raises(error, match=message):
        display.save(subject(), tmp_path / name)
    assert (tmp_path / name).read_text() == "old"


def test_pictures_and_tables_load_no_extra_and_nothing_from_above():
    script = """
import sys
from fritillus import display
from fritillus._native import lcr, scripta
for subject in lcr.Game(3), lcr.odds(2), scripta.Position():
    display.html(subject)
print(*sys.modules)
"""
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "fritillus.display._tables.lcr" in loaded
    assert not loaded & {"pandas", "matplotlib", "anywidget", "IPython"}
    assert not loaded & {"fritillus.lcr", "fritillus.scripta", "fritillus.grading"}


@pytest.mark.parametrize(
    ("library", "call"),
    [
        ("pandas", lambda: lcr.Game(3).to_frame()),
        ("matplotlib", lambda: lcr.Game(3).plot()),
        ("matplotlib", lambda: made("lcr.Simulation").plot_lengths()),
        ("anywidget", lambda: lcr.Game(3).replay()),
        ("anywidget", lambda: scripta.play()),
    ],
)
def test_without_the_extra_a_message_names_it(library, call, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ImportError, match=rf"needs {library}, .* fritillus\[notebook\]"):
        call()
