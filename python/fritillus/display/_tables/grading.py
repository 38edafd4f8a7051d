"""Tables of a student's report and of a class's."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from fritillus._text import counted
from fritillus.display._markup import Content, Markup, tag
from fritillus.display._tables.parts import bar, folded, note, panel, table, verbatim
from fritillus.grading._core import feedback, wording
from fritillus.grading._core.wording import amount

if TYPE_CHECKING:
    from fritillus.grading import ClassReport, Report

_BLOCKS_SIDE_BY_SIDE = 3
_GREEN, _RED = "#35935a", "#d6604d"


def report(report: Report) -> Markup:
    counts, has_rules = report.override is None, wording.has_rules(report)
    rules = (
        [
            rule.name,
            _mark(rule.passed, feedback.verdict_on(report, rule)),
            f"{amount(rule.points)} / {amount(rule.max_points)}" if counts else "",
            rule.description,
        ]
        for rule in report.rules
    )
    return panel(
        f"{report.student}: {wording.score(report)}",
        note(f"{report.title}." + f" {wording.rules_passed(report)}." * has_rules),
        map(note, wording.remarks(report)),
        (
            note(
                tag("strong", f"{fix.title}."), f" {fix.advice}", fix.cost and f" Cost: {fix.cost}."
            )
            for fix in feedback.fixes(report)
        ),
        _counterexample(report),
        table(["Rule", "Result", "Points" * counts, "What it checks"], rules, "llrw")
        if has_rules
        else None,
        (note(f"Rubric, {line.name}: {wording.marked(line)}") for line in report.rubric if counts),
        table(
            ["Attempt", "Handed in", "File", "Points"],
            map(wording.history, report.attempts),
            "lllr",
        )
        if len(report.attempts) > 1
        else None,
    )


def class_report(reports: ClassReport) -> Markup:
    students: list[list[Content]] = [
        [
            each.student,
            f"{each.points:,.2f}",
            bar(min(each.score, 1)),
            [_mark(each.passed, feedback.remark(each)), *_teachers_part(each)],
        ]
        for each in reports
    ]
    students += ([name, "–", "", f"Not graded: {why}"] for name, why in reports.ungraded.items())
    counts = [(title, len(who)) for title, who in reports._students_by_mistake]
    mistakes = ([title, str(count), bar(count / len(reports))] for title, count in counts)
    columns = ["Student", f"Points of {amount(reports.max_points)}", "", "Result"]
    return panel(
        f"{reports.title}: {counted(len(students), 'submission')}",
        note(f"{reports._headline}."),
        map(note, reports.notes),
        table(columns, students, "lrlw"),
        table(["Mistake", "Students", ""], mistakes, "wrl") if counts else None,
    )


def _teachers_part(report: Report) -> Iterator[Content]:
    if report.override is not None:
        yield tag("div", "Points set by you.")
    if report.held:
        yield tag("div", tag("strong", "Held. "), " ".join(report.held))


def _counterexample(report: Report) -> Iterator[Content]:
    failed = (result for result in report.results if result.message)
    failure = feedback.compile_error(report) or report.counterexample or next(failed, None)
    if failure is None:
        return
    lead = "A small input that fails. " * (failure is report.counterexample)
    sentence, _, details = feedback.sentence(failure).partition("\n")
    yield note(lead + sentence)
    if details:
        yield verbatim(details)
    blocks = feedback.blocks(failure)
    if first := blocks[:_BLOCKS_SIDE_BY_SIDE]:
        cells = [[verbatim(block.text) for block in first]]
        yield table([block.title for block in first], cells, "w" * len(first), headed=False)
    for title, text, _ in blocks[_BLOCKS_SIDE_BY_SIDE:]:
        yield folded(title, verbatim(text))


def _mark(passed: bool, failure: str) -> Content:
    sign, colour = ("✓", _GREEN) if passed else ("✗", _RED)
    return tag("strong", sign, style=f"color:{colour}"), " ", "passed" if passed else failure
