"""`fritillus grade`."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from fritillus import RuleError
from fritillus.cli._assignment_options import assignment_options
from fritillus.cli._common import emit_json, json_option
from fritillus.cli._exit import BAD_INPUT
from fritillus.grading._downloads.layouts import LAYOUTS
from fritillus.grading._extra import needing_the_extra

if TYPE_CHECKING:
    from fritillus.grading import Assignment, Report

_FAILED = 1
_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(short_help="Grade one submission, or a whole class.")
@click.argument("assignment")
@click.argument("path", required=False)
@click.option("--command", "command_line", help="Grade this command line instead of a PATH.")
@click.option("--single", is_flag=True, help="The folder or zip is one student's.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder for a class's results.  [default: grades, or grades-NAME if that is taken]",
)
@click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS)),
    help="How the class's files are named.  [default: recognised]",
)
@click.option("--worksheet", type=_FILE, help="Your Moodle worksheet or Canvas gradebook export.")
@click.option("--fresh", is_flag=True, help="Regrade everyone, and drop students not in PATH.")
@click.option("--forget", is_flag=True, help="Take out the attempts that PATH brought.")
@click.option("--html", type=_FILE, help="Write one student's report as a web page.")
@click.option("--gradescope", type=_FILE, help="Write one student's results.json.")
@click.option("--no-diagnosis", is_flag=True, help="Only score; don't look for mistakes.")
@click.option("--threads", type=int, help="Students graded at once.  [default: all cores]")
@assignment_options()
@json_option
def command(
    assignment: str,
    path: str | None,
    command_line: str | None,
    single: bool,
    out: Path | None,
    layout: str | None,
    worksheet: Path | None,
    fresh: bool,
    forget: bool,
    html: Path | None,
    gradescope: Path | None,
    no_diagnosis: bool,
    threads: int | None,
    as_json: bool,
    **settings: Any,
) -> None:
    """Grade one submission, or a whole class, and name the mistakes.

    ASSIGNMENT is lcr, scripta or an assignment file. PATH is a program, FILE:FUNCTION,
    or a class: a folder, or a zip such as Canvas's or Moodle's download. Every attempt
    is kept, so another run grades only what has changed, and needs no PATH.

    Exits with 1 if a single submission fails, and with 2 if any can't be graded.
    """
    if path is not None and command_line is not None:
        raise click.UsageError("give either a PATH or --command")
    if forget and (fresh or path is None):
        raise click.UsageError("--forget takes the download to forget, and no --fresh")
    with needing_the_extra(click.ClickException):
        from fritillus.grading._assignment import as_assignment
        from fritillus.grading._grade import split_command

        chosen = as_assignment(assignment, **settings)
        holds_many = path and (Path(path).is_dir() or path.lower().endswith(".zip"))
        is_one = single or html or gradescope or command_line is not None
        if is_one and path is None and command_line is None:
            raise click.UsageError("give either a PATH or --command")
        if (path is None or holds_many) and not is_one:
            options: dict[str, object] = {
                "layout": layout,
                "worksheet": worksheet,
                "fresh": fresh,
                "forget": forget,
            }
            options |= {"threads": threads, "diagnose": not no_diagnosis}
            status = _grade_class(chosen, path, out, as_json, **options)
        elif layout or worksheet or fresh or forget:
            raise click.UsageError("--layout, --worksheet, --fresh and --forget are for a class")
        elif out:
            raise click.UsageError("--out is for a class; for one student use --html")
        else:
            submission = split_command(command_line or "") if path is None else path
            status = _grade_one(chosen, submission, html, gradescope, not no_diagnosis, as_json)
    click.get_current_context().exit(status)


def _grade_one(
    assignment: Assignment,
    submission: str | list[str],
    html: Path | None,
    gradescope: Path | None,
    diagnose: bool,
    as_json: bool,
) -> int:
    from fritillus._files import write_whole
    from fritillus.grading._core.gradescope import refusal_json
    from fritillus.grading._core.model import Ungradable
    from fritillus.grading._grade import grade_named

    try:
        report = grade_named(assignment, submission, diagnose=diagnose)
    except Ungradable as error:
        if gradescope:
            write_whole(gradescope, refusal_json(str(error)))
        raise RuleError(str(error)) from error
    if gradescope and isinstance(submission, str):
        from fritillus.grading._gradebook.lateness import with_gradescopes_lateness

        metadata = Path(submission).resolve().parent / "submission_metadata.json"
        report = with_gradescopes_lateness(report, assignment, metadata)
    if html:
        report.to_html(html)
    if gradescope:
        report.to_gradescope(gradescope)
    if as_json:
        emit_json(_report_data(report))
    else:
        click.echo(str(report))
    return 0 if report.passed else _FAILED


def _grade_class(
    assignment: Assignment, path: str | None, out: Path | None, as_json: bool, **options: Any
) -> int:
    from fritillus._text import counted, one_line
    from fritillus.grading._classroom import grade_class

    try:
        reports, has_doubts, gradebook = grade_class(
            assignment, Path(path) if path else None, out=out, **options
        )
    except KeyboardInterrupt:
        click.echo("\nWhatever was finished is saved. Run this again to go on.", err=True)
        raise
    out = gradebook.parent
    lines = [f"The grades are in {gradebook}, and the summary in {out / 'index.html'}."]
    if as_json:
        fields = (
            "title",
            "max_points",
            "source",
            "mistakes",
            "ungraded",
            "held",
            "similar",
            "notes",
        )
        data = {name: getattr(reports, name) for name in fields}
        emit_json({**data, "reports": [_report_data(report) for report in reports]})
        lines[:0] = reports.notes
    else:
        click.echo(str(reports))
    if reports.similar:
        lines.append(f"The summary lists {counted(len(reports.similar), 'group')} of look-alikes.")
    if reports.ungraded:
        lines.append(
            f"Not graded, for the reasons given: {counted(len(reports.ungraded), 'student')}."
        )
    if has_doubts:
        lines.append("A grade is out of date, or an override was not applied: see the notes.")
    if reports.held:
        rubric = "mark the rubric, " * bool(assignment.rubric)
        folder = f'"{out}"' if " " in str(out) else out
        lines.append(
            f"Held for you, and in no import file: {counted(len(reports.held), 'grade')}. To "
            f"settle them, run `fritillus review {folder}`. Or in {out / 'overrides.csv'}, "
            f"{rubric}put yes under Accept or give the Points, and run this again."
        )
    click.echo("\n".join(map(one_line, lines)), err=True)
    return BAD_INPUT if reports.ungraded or has_doubts else 0


def _report_data(report: Report) -> dict[str, object]:
    """Every field of the report, and the totals."""
    totals = ("passed", "score", "points", "max_points")
    return {
        **{name: getattr(report, name) for name in totals},
        **asdict(report),
        "rules": [{**asdict(rule), "points": rule.points} for rule in report.rules],
        "attempts": [{**asdict(a), "time": a.time and a.time.isoformat()} for a in report.attempts],
    }
