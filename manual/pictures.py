"""Makes the guides' pictures in docs/images/ again: `python -m manual.pictures`."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib
from playwright.sync_api import sync_playwright

from tests.test_docs import ROOT, run_page

IMAGES = ROOT / "docs" / "images"
FRAME = "html::after { content: ''; position: fixed; inset: 0; border: 2px solid gray }"
PROGRAMS = [
    "stars_an_empty_player",
    "correct",
    "prints_the_sample",
    "misses_last_roll_win",
    "keeps_the_center_between_games",
]


def draw_the_examples() -> None:
    matplotlib.use("agg")
    matplotlib.rcParams.update({"savefig.dpi": 110, "savefig.bbox": "tight"})
    for page in ("analysts.md", "contributors.md"):
        run_page(ROOT / "docs" / page)
    for picture in [*Path().glob("*.png"), *Path().glob("*.svg")]:
        shutil.copy(picture, IMAGES)


def grade_a_class() -> None:
    Path("class").mkdir()
    for number, name in enumerate(PROGRAMS, 1):
        shutil.copy(ROOT / f"examples/class/lcr/{name}.py", f"class/student_{number:02}.py")
    settings = 'problem = "lcr"\ntitle = "Week 3"\npoints = 20\n[rubric]\nstyle = 5\n'
    Path("week3.toml").write_text(settings)
    Path("grades").mkdir()
    Path("grades/overrides.csv").write_text("Student,style\nstudent_01,4\nstudent_02,5\n")
    subprocess.run([sys.executable, "-m", "fritillus", "grade", "week3.toml", "class"], check=True)


def photograph(addresses: dict[str, str], keys: str = "", width: int = 900) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, address in addresses.items():
            tab = browser.new_page(viewport={"width": width, "height": 720})
            tab.goto(address)
            for key in keys:
                with tab.expect_navigation():
                    tab.keyboard.press(key)
            tab.screenshot(path=IMAGES / name, style=FRAME)


def photograph_the_review() -> None:
    command = [sys.executable, "-m", "fritillus", "review", "grades", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            photograph({"review.png": server.stdout.readline().strip()}, keys="n", width=1280)
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        draw_the_examples()
        grade_a_class()
        pages = {"class.png": "index.html", "report.png": "reports/student_01.html"}
        photograph({name: Path(folder, "grades", page).as_uri() for name, page in pages.items()})
        photograph_the_review()
        os.chdir(ROOT)
