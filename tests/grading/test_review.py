"""`fritillus review`, through its links and forms."""

import io
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.grading.internals.classes import serving
from tests.grading.reviewing import Tab, reviewing
from tests.grading.test_classes import GOOD, rows
from tests.grading.test_gradebook import changed

CAREFUL = changed(hold_below=50, late_penalty=50)
CLASS = {"a_11_901_lcr.py": "20", "b_LATE_12_902_lcr.py": "80", "c_13_903_lcr.py": "30"}
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def home(quick_term):
    quick_term.grade(CLASS, CAREFUL)
    with reviewing(quick_term.out) as tab:
        yield tab


def test_the_queue_is_settled_in_order_and_the_files_follow(quick_term):
    quick_term.grade(CLASS, CAREFUL)
    with reviewing(quick_term.out) as home:
        assert "Still held, and left out of both: 2 (a, c)" in home.text
        assert home.click("Download the import file").body.splitlines()[1:] == [b"b,12,,4"]
        tab = home.click("Start on the queue")
        assert (tab.student, "It is low." in tab.text) == ("a", True)
        tab = tab.click("Accept")
        assert (tab.student, rows(quick_term.out / "overrides.csv")[1][5]) == ("c", "yes")
        tab = tab.click("Save", points="75%", comment="Good,\r\nbut short")
        assert "Nothing is held" in tab.text
        pages = zipfile.ZipFile(io.BytesIO(tab.click("Download the feedback zip").body))
        assert b"Good,\nbut short" in pages.read("c_13_903_feedback.html")
        tab = tab.click("Undo")
        assert (tab.student, "3 of 10 points, held" in tab.text) == ("c", True)
        assert "8 of 10" in home.click("b").click("Excuse lateness").text
        assert "3 submissions graded" in home.click("Notes to read before you post").text
    assert quick_term.points() == {"a": 2, "b": 8, "c": "3?"}
    assert quick_term.imported() == {"11": "2", "12": "8"}


def test_an_unclear_field_changes_nothing_and_keeps_what_was_typed(home):
    tab = home.click("a").click("Accept", points="ten", comment="A long thought")
    assert (tab.status, "Points must be the whole grade" in tab.text) == (400, True)
    assert "2 of 10 points, held" in tab.text
    assert tab.click("Save", points="5").click("The class").click("a").fields["comment"] == (
        "A long thought"
    )


def test_an_old_tab_or_a_spreadsheet_loses_no_decision(home, quick_term):
    first, second = home.click("a"), home.click("a")
    first.click("Save", points="6")
    assert second.click("Save", comment="Seen").fields["points"] == "6"
    refused = second.click("Save", points="7")
    assert "Points was changed to '6' in another tab" in refused.text
    assert refused.click("Save").fields["points"] == "7"
    sheet = (quick_term.out / "overrides.csv").read_text("utf-8-sig")
    home.click("c").click("Accept")
    quick_term.override(sheet.replace("a,7,", "a,9,"))
    assert "9 of 10 points, set by you" in home.click("a").text
    assert "3 of 10 points, released" in home.click("c").text
    quick_term.override(sheet.replace("a,7,", "a,nine,"))
    assert "line 2: Points must be" in home.click("a").text


def test_work_that_changed_under_a_page_is_not_accepted_unseen(home, quick_term):
    old = home.click("a")
    quick_term.grade({"a_11_950_lcr.py": "10"}, CAREFUL)
    tab = old.click("Accept")
    assert "has changed since" in tab.text
    assert "1 of 10 points, held" in tab.text
    assert "Attempt 1" in tab.text
    tab = tab.click("1").click("Count this attempt").click("Accept")
    assert "Saved: a, 2, released" in tab.text


def test_points_given_before_new_work_are_kept_or_dropped_by_name(home, quick_term):
    home.click("a").click("Save", points="0")
    quick_term.grade({"a_11_950_lcr.py": "90"}, CAREFUL)
    tab = home.click("a")
    assert ("Accept" in tab.links, "Keep my points" in tab.links) == (False, True)
    assert "9 of 10 points, released" in tab.click("Use the grader's points").text


def test_a_rubric_is_marked_and_outlasts_a_regrade(quick_term):
    styled = changed(rubric={"style": 4, "points": 1})
    quick_term.grade({"a.py": "100"}, styled)
    with reviewing(quick_term.out) as home:
        tab = home.click("a").click("Save", **{"rubric: style": "3,5"})
        assert "not marked yet for points" in tab.text
        assert "is out of 1" in tab.click("Save", **{"rubric: points": "2"}).text
        assert "Nothing is held" in tab.click("Save", **{"rubric: points": "1"}).text
    assert quick_term.again(changed(rubric=styled.rubric, points=20))["a"].points == 24.5


def test_choosing_a_file_grades_it_and_so_does_undoing_that(quick_term, monkeypatch):
    quick_term.grade({"a/lcr.py": "20 # input()", "a/notes.pdf": "%PDF", "b.py": "90"}, CAREFUL)
    quick_term.override("Student,File\na,gone.py")
    quick_term.again(CAREFUL)
    with reviewing(quick_term.out) as home:
        tab = home.click("a")
        assert "gone.py, is not one program" in tab.text
        assert tab.click("notes.pdf").click("Download").body == b"%PDF"
        tab = tab.click("Grade only this program")
        assert "2 of 10 points, held" in tab.text
        assert "not graded" in tab.click("Undo").text


@pytest.mark.parametrize("name", ["lcr.py", "lcr.ipynb"])
def test_a_mend_is_scored_with_its_lateness_and_nothing_is_stored(term, name):
    cells = {"cells": [{"cell_type": "code", "source": [GOOD, ")"]}]}
    term.grade(
        {f"a_LATE_11_901_{name}": GOOD + ")" if name == "lcr.py" else json.dumps(cells)}, CAREFUL
    )
    before = term.files()
    with reviewing(term.out) as home:
        tab = home.click("a")
        tab = tab.click("Run it", mend=tab.fields["mend"].rstrip()[:-1], comment="A bracket")
        assert "With this mend: 5 of 10 points" in tab.text
        assert (tab.fields["comment"], tab.fields["was comment"]) == ("A bracket", "")
    assert term.files() == before


def test_a_mend_counts_marks_that_are_only_typed(quick_term):
    quick_term.grade({"a.py": "20"}, changed(rubric={"style": 5}))
    with reviewing(quick_term.out) as home:
        tab = home.click("a").click("Run it", mend="90", **{"rubric: style": "4"})
        assert "Put 13 under Points" in tab.links
        assert "2 of 15 points, held" in tab.text


def test_the_class_is_searched_sorted_and_paged(quick_term):
    quick_term.grade({"Zoë.py": "95", **{f"s{n:02}.py": f"{n}" for n in range(32)}})
    with reviewing(quick_term.out) as home:
        assert ("s29" in home.links, "s30" in home.links) == (True, False)
        assert "Zoë" in home.click("Next").links
        assert "Zoë" in home.click("Points").click("Points").links
        assert "Found: 1 " in Tab(home.url + "&search=ZOE+released").text
        assert "Page 2 of 2" in Tab(home.url + "&page=99&order=nonsense&queue=x").text


def test_only_the_link_from_this_machine_gets_in(quick_term):
    quick_term.grade(CLASS, CAREFUL)
    with serving(quick_term.out) as guard:
        tab, port = Tab(guard.url).click("a"), urlsplit(guard.url).port
        form, before = {**tab.fields, "do": "accept=yes"}, quick_term.files()
        root = f"http://127.0.0.1:{port}"
        for path in ("/", "/import", "/feedback", "/static/keys.js", urlsplit(tab.url).path, "/x"):
            for query in ("", "?token=", "?token=%C3%A9", f"?token={guard.token[:-1]}"):
                assert Tab(root + path + query).status == 403
        for headers in (
            {"Host": f"example.test:{port}"},
            {"Host": "127.0.0.1"},
            {"Origin": "null"},
            {"Origin": f"http://127.0.0.1:{port + 1}"},
        ):
            assert Tab(tab.url, headers=headers).status == 403
            assert Tab(tab.url, "POST", form, headers).status == 403
        assert quick_term.files() == before
        assert Tab(guard.url, headers={"Host": f"localhost:{port}"}).status == 200
        assert "script-src 'self'" in tab.headers["Content-Security-Policy"]
        once = guard.single_use_url()
        assert (Tab(once).url, Tab(once).status) == (guard.url, 403)
        assert Tab(f"{root}/student/00?token={guard.token}").status == 404


def test_names_code_and_comments_stay_text(quick_term):
    quick_term.grade({f"{MARKUP}.py": f"20 # </textarea>{MARKUP}\u202e", "b.py": "90"}, CAREFUL)
    with reviewing(quick_term.out) as home:
        tab = home.click(MARKUP).click("Save", comment=f'"></textarea>{MARKUP}')
        assert (tab.student, tab.fields["comment"]) == (MARKUP, f'"></textarea>{MARKUP}')
        assert "\\u202e" in tab.text
        assert "img" not in tab.tags | home.tags | tab.click("The class").tags


@pytest.mark.parametrize("release", ["0.1", "0.2"])
def test_a_released_folder_opens(release, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "released" / release / "results", tmp_path / "old")
    with reviewing(tmp_path / "old") as home:
        tab = home.click(next(words for words in home.links if words.startswith("student")))
        for _ in range(6):
            assert (tab.status, "no files to show" in tab.text) == (200, True)
            tab = tab.click("Next")
        assert ", 1, set by you" in tab.click("Save", points="1").text


def test_the_command_names_what_is_wrong(fritillus, quick_term, tmp_path):
    assert "is not a folder of results" in fritillus("review", tmp_path)[2]
    quick_term.grade(CLASS)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, _, error = fritillus("review", "out", "--port", taken.getsockname()[1])
    assert (status, "can't listen on port" in error) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a signal")
def test_the_command_prints_its_link_and_publishes_when_it_ends(quick_term):
    quick_term.grade(CLASS, CAREFUL)
    command = [sys.executable, "-m", "fritillus", "review", quick_term.out, "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = server.stdout.readline().strip()
            assert url.startswith("http://127.0.0.1:")
            Tab(url).click("a").click("Accept")
        finally:
            server.send_signal(signal.SIGTERM)
    assert quick_term.points()["a"] == 2
