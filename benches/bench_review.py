"""What `fritillus review`'s pages cost for a class of 300, against a class of 30.

A third of each class is held. The sample class's programs are graded once, and each student gets
one of their reports, so that making the classes takes seconds. The server and its client share
this process, whose processor time is measured: the median of 30 pages, or of 9 decisions.
"""

from __future__ import annotations

import itertools
import re
import shutil
import statistics
import tempfile
import time
import urllib.request
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from unittest import mock
from urllib.parse import urlencode, urljoin

from fritillus.grading import Report, _classroom, grade, grade_all
from fritillus.grading._review.server import serving

SIZES = (30, 300)
SAMPLE_CLASS = Path(__file__).parents[1] / "examples" / "class" / "lcr"
PROGRAMS = ("prints_the_sample.py", "correct.py", "stars_an_empty_player.py")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def make_class(folder: Path, size: int, reports: dict[str, Report]) -> Path:
    for number, name in zip(range(size), itertools.cycle(PROGRAMS)):
        file = folder / "class" / f"student_{number:03}" / name
        file.parent.mkdir(parents=True)
        file.write_text(f"{(SAMPLE_CLASS / name).read_text()}\nnumber = {number}\n")

    def graded(
        _: object, sources: _classroom.Sources, name: str, *__: object, **___: object
    ) -> Report:
        return replace(reports[sources.main.name], student=name)

    with mock.patch.object(_classroom, "grade_code", graded):
        grade_all("lcr", folder / "class", out=folder / "grades", progress=False)
    return folder / "grades"


def fetch(url: str, form: dict[str, str] | None = None) -> tuple[str, str, float]:
    start = time.process_time()
    with _DIRECT.open(url, urlencode(form).encode() if form else None) as answer:
        return answer.url, answer.read().decode(), time.process_time() - start


def median_cost(urls: Iterable[str]) -> float:
    return statistics.median(fetch(url)[2] for url in urls)


def costs(folder: Path) -> dict[str, float]:
    with serving(folder) as guard:
        links = re.findall(r'href="(/student/[^"]*)"', fetch(guard.url)[1])
        students = [urljoin(guard.url, link) for link in dict.fromkeys(links)]
        found = {
            "the class": median_cost([guard.url] * 30),
            "a search": median_cost([f"{guard.url}&search=student&order=-points"] * 30),
            "a student": median_cost(students[:30]),
        }
        (url, page, _), accepts = fetch(students[0]), []
        for _ in range(9):
            version = re.findall(r'name="version" value="(\w+)"', page)[0]
            url, page, cost = fetch(url, {"do": "accept=yes", "version": version})
            accepts.append(cost)
        return {**found, "accept, and the next student": statistics.median(accepts)}


def main() -> None:
    reports = {name: grade("lcr", SAMPLE_CLASS / name) for name in PROGRAMS}
    with tempfile.TemporaryDirectory() as scratch:
        folders = [make_class(Path(scratch, str(size)), size, reports) for size in SIZES]
        time.sleep(2)  # A folder that has only just changed is searched for more changes.
        _, small, large = map(
            costs, [shutil.copytree(folders[0], Path(scratch, "warm-up")), *folders]
        )
    print(f"{'processor time':30}{SIZES[0]:>10}{SIZES[1]:>10} students")
    for name, cost in small.items():
        times = f"{1000 * cost:7.1f} ms{1000 * large[name]:7.1f} ms"
        print(f"{name:30}{times}{large[name] / cost:7.2f} times")


if __name__ == "__main__":
    main()
