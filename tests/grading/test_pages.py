"""What the pages say, and in Chromium how they fit a phone and answer the keyboard."""

import contextlib
import csv
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from fritillus.grading import (
    CaseResult,
    ClassReport,
    Deduction,
    Report,
    RuleScore,
    Verdict,
    compete,
)
from tests.display.lab import BROWSER_FLAGS, find_browser
from tests.grading.reviewing import reviewing
from tests.grading.test_gradebook import changed

LONG = "Wolfeschlegelsteinhausenbergerdorff" * 2
CRASH = CaseResult("t", "t", Verdict.RUNTIME_ERROR, message=f"It raised.\nThe turn:\n    {LONG}")
FAILED = Report("a", "T", "Python", "limits", (RuleScore("t", LONG, False, 10, 0.5),), (CRASH,))
TIRES = """
import os
def choose(turn):
    assert turn.position.finished < 14 or turn.dice[0] % 2
    return turn.moves[0]
"""


def page_of(report, folder):
    report.to_html(folder / "page.html")
    return (folder / "page.html").read_text("utf-8").partition("<body>")[2]


def test_points_that_the_teacher_set_replace_every_other_figure(tmp_path):
    slip = Deduction("layout", 10, 0.5, "The layout differs")
    report = replace(FAILED, override=12, deductions=(slip,))
    for text in (page_of(report, tmp_path), str(report), report._repr_html_()):
        assert "The layout differs" in text
        assert not re.search(r"(?i)cost|lost|5 ?/ ?10|% off", text)
    assert "width: 100" in page_of(report, tmp_path)
    assert "failed" not in page_of(replace(report, results=()), tmp_path)
    perfect = replace(FAILED, rules=(RuleScore("t", "", True, 10),), results=())
    for reports, count in (([report], 1), ([replace(perfect, override=3)], 0), ([perfect], 1)):
        assert f" {count} with full marks" in str(ClassReport("T", 10, {"a": reports[0]}, {}))


def test_lateness_is_told_and_is_nothing_to_fix(quick_term):
    report = quick_term.grade({"a_LATE_1_9_lcr.py": "100"}, changed(late_penalty=20))["a"]
    for text in (page_of(report, quick_term.folder), str(report)):
        assert "Handed in late (cost: 2 points, 20% off)." in text
        assert "to fix" not in text.lower()


def test_a_message_keeps_its_lines(tmp_path):
    assert "It raised.</p>" in page_of(FAILED, tmp_path)
    for text in (page_of(FAILED, tmp_path), FAILED._repr_html_()):
        assert re.search(r"<pre[^>]*>\nThe turn:\n    Wolfe", text)


def test_a_notebook_shows_the_compilers_message():
    error = CaseResult("t", "t", Verdict.COMPILE_ERROR, stderr="line 3: ';' expected")
    assert "line 3: " in replace(FAILED, results=(error,))._repr_html_()


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    (folder / "class").mkdir()
    (folder / "class" / f"{LONG}.py").write_text(TIRES)
    (folder / "class" / f"{LONG}2.py").write_text("def choose(turn): return turn.moves[0]")
    result = compete(folder / "class", 40, against=["random"], rivals=0, seed=1, out=folder / "out")
    return folder / "out", result


def test_a_withdrawn_entrant_reads_the_games_that_it_played(league):
    out, result = league
    pages = [path.read_text("utf-8") for path in out.glob("reports/*.html")]
    played = int(re.search(r"Withdrawn. It forfeited \d+ of (\d+)", result.forfeits[LONG])[1])
    won, page = (
        result.match(LONG, "random").wins[0],
        next(text for text in pages if "Withdrawn." in text),
    )
    assert 0 < won < played < 40
    assert f">{won} of {played} played<" in page
    assert "Withdrawn means" in page
    assert "is withdrawn if" in (out / "index.html").read_text("utf-8")
    with (out / "standings.csv").open(encoding="utf-8-sig") as file:
        assert float([*csv.DictReader(file)][-1]["vs random"]) == round(won / played, 4)


@pytest.fixture(scope="module")
def page():
    path = find_browser()
    expect.set_options(timeout=30_000)
    with (
        sync_playwright() as playwright,
        contextlib.closing(
            playwright.chromium.launch(executable_path=path, args=BROWSER_FLAGS)
        ) as app,
    ):
        page = app.new_page()
        page.set_default_timeout(30_000)
        yield page


def test_every_page_fits_a_phone(page, quick_term, league):
    careful = changed(title=LONG, hold_below=50, rubric={LONG: 1000}, late_penalty=5)
    files = {f"{LONG}{n}/{LONG}.py": f"{20 + 70 * n} # {LONG}" for n in range(2)}
    quick_term.grade({**files, f"{LONG}.pdf": "%PDF"}, careful)
    quick_term.override(f"Student,Points,Comment\n{LONG}1,1234.56,{LONG}\n{LONG}9,1,")
    quick_term.grade({name: f"{text} again" for name, text in files.items()}, careful)
    FAILED.to_html(quick_term.out / "failed.html")
    stored = [*quick_term.out.rglob("*.html"), *league[0].rglob("*.html")]
    with reviewing(quick_term.out) as home:
        links = (LONG, f"{LONG}0", "Notes to read before you post")
        served = [home.url, *(home.click(words).url for words in links)]
        for url in [*(path.as_uri() for path in stored), *served]:
            page.goto(url)
            page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
            for width in (320, 390):
                page.set_viewport_size({"width": width, "height": 700})
                assert (url, page.evaluate("document.documentElement.scrollWidth")) == (url, width)


def test_the_keyboard_settles_the_queue(page, quick_term):
    styled = changed(hold_below=50, rubric={"style": 5, "tests": 5}, late_penalty=50)
    quick_term.grade({"a_1_7_lcr.py": "90", "b_LATE_2_8_lcr.py": "20", "c_3_9_lcr.py": "0"}, styled)

    def press(keys, last, shown):
        page.keyboard.type(keys)
        with page.expect_navigation():
            page.keyboard.press(last)
        expect(page.locator("main")).to_contain_text(shown)

    with reviewing(quick_term.out) as home:
        page.goto(home.url)
        press("", "n", "9 of 20 points, held")
        press("r4\n5", "Enter", "1 of 20 points, held, late")
        press("r1\n1", "Enter", "2 of 20 points, held")
        press("", "e", "4 of 20 points, held")
        press("", "a", "0 of 20 points, held")
        press("p7", "Enter", "Nothing is held")
        press("", "u", "0 of 20 points, held")
        press("cask me", "Control+Enter", "0 of 20 points, held")
        page.keyboard.press("m")
        page.keyboard.press("Control+a")
        press("60", "Control+Enter", "With this mend: 6 of 20 points")
        press("r2\n3", "Enter", "5 of 20 points, held")
        press("", "k", "4 of 20 points, released")
    assert quick_term.points() == {"a": 18, "b": 4, "c": "5?"}
    assert ClassReport.load(quick_term.out)["c"].comment == "ask me"
