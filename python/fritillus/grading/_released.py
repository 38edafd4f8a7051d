"""What opens the files of earlier releases. Only the loaders import this."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from fritillus._decoding import file_text

from ._output.folder import page_names
from ._output.spreadsheets import as_typed, read_sheet

# An assignment of version 1 had none of these settings, and scored as they say.
VERSION_1_SCORING: dict[str, Any] = {
    "partial_credit": "rules",
    "deductions": {"layout": 100, "input": 100, "ending": 100},
    "late_penalty": 0,
}
_NUMBER = re.compile(r"\d+([.,]\d+)?")


def read_first_results(
    folder: Path, rules: Callable[[], Mapping[str, Collection[str]]]
) -> tuple[dict[str, Any], list[dict[str, Any]]] | None:
    """A results folder of release 0.1, which had only CSV files and pages, as a cover and records.

    `rules` gives each problem's. The cover's problem is empty where no page shows which it was.
    """
    path = folder / "grades.csv"
    sheet = read_sheet(_text(path), path, {"student", "points", "out of"}.issubset)
    # Later releases add a column, and their points have had the penalties taken off.
    if sheet is None or "override" in sheet.headings:
        return None
    rows = [{title: as_typed(cell) for title, cell in row.items()} for _, row in sheet.body()]
    rows = [row for row in rows if row["student"] and _NUMBER.fullmatch(row["out of"])]
    if not rows:
        return None
    layout = next((s for s in ("canvas", "moodle") if (folder / f"{s}.csv").exists()), "plain")
    heading = re.search(r"<h1>(.*): the class</h1>", _text(folder / "index.html"))
    title = html.unescape(heading[1]) if heading else ""
    pages = page_names([row["student"] for row in rows])
    records = [_record(row, layout, title, _text(folder / pages[row["student"]])) for row in rows]
    all_pages = "".join(record.get("released_page", "") for record in records)
    shown = set(re.findall(r'<td class="key">([\w-]+)</td>', all_pages)) - {"sample"}
    fitting = [name for name, own in rules().items() if shown.intersection(own)]
    problem = fitting[0] if len(fitting) == 1 else ""
    return {"problem": problem, "title": title, "max_points": _number(rows[0]["out of"])}, records


def _record(row: dict[str, str], layout: str, title: str, page: str) -> dict[str, Any]:
    user = row.get("id", "") if layout != "plain" else ""
    name, remarks = row["student"].removesuffix(f" ({user})"), row.get("remarks", "")
    key = f"{layout}:{user}" if user else f"name:{name}"
    who = {"key": key, "name": name, "id": user, "late": bool(row.get("late")), "layout": layout}
    if not _NUMBER.fullmatch(row["points"]):
        trouble = remarks.removeprefix("Not graded: ") or "it had no points in grades.csv"
        return {**who, "trouble": trouble}
    points, most = _number(row["points"]), _number(row["out of"])
    about = "The points that release 0.1 gave."
    mistakes = zip(row.get("mistakes", "").split(), remarks.split("; "), strict=False)
    sandbox = row.get("sandbox", "")
    report = {
        "student": name,
        "title": title,
        "language": "",
        "sandbox": sandbox if sandbox in ("bubblewrap", "limits") else "",
        "rules": [
            {"name": rule, "description": about, "passed": rule == "earned", "max_points": worth}
            for rule, worth in (("earned", points), ("lost", most - points))
            if worth
        ],
        "diagnosis": [{"name": key, "title": words, "advice": ""} for key, words in mistakes],
        "file": row.get("file", ""),
    }
    # A page that disagrees with the row is from an earlier run, or the row was edited.
    page = page if f'"score">{points:g} of {most:g} points' in page else ""
    return {**who, "report": report, "released_page": page}


def _text(path: Path) -> str:
    return file_text(path.read_bytes()) if path.is_file() else ""


def _number(cell: str) -> float:
    return float(cell.replace(",", "."))
