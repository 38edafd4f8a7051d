"""The command line of `check.py`, and its tests."""

from __future__ import annotations

import argparse
import contextlib
import functools
import io
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from ..._text import listed, printable
from .._core import feedback, report_text, wording
from .._core.judge import Judge
from .._core.model import Case, Ungradable
from .._core.report import Report
from .._core.scoring import report_on
from .._core.shrinking import explained
from .._intake.choosing import best_program
from .._intake.files import folder_files
from .._intake.programs import find_programs
from .._run.code import Sources
from .._run.program import Program
from .._run.runner import Limits
from .._run.sandbox import Sandbox
from .known_answers import KnownAnswers

_FAILED, _NOT_CHECKED, _INTERRUPTED = 1, 2, 130
_EVERY_LINE = 10_000


class Checker:
    """The kit in the folder `home`, whose data is the JSON text `facts`."""

    def __init__(self, home: Path, facts: str) -> None:
        self._home, self._facts = home, json.loads(facts)
        self._settings = SimpleNamespace(**self._facts["settings"], hold_below=0)
        self._problem = KnownAnswers(self._facts["tables"])
        self._cases = [Case(**fields) for fields in self._facts["cases"]]
        self.rules = list(dict.fromkeys(case.rule for case in self._cases))

    def main(self, arguments: Sequence[str]) -> int:
        """Print a report, and return the exit status."""
        parser = argparse.ArgumentParser(
            prog="check.py", description="Check your program as the grader will."
        )
        parser.add_argument(
            "files", nargs="*", type=Path, help="what you will hand in (default: the kit's folder)"
        )
        parser.add_argument("--case", metavar="NAME", help="show one case in full")
        options = parser.parse_intermixed_args(arguments)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            text, passed = self._outcome(options.files, options.case)
        except (OSError, Ungradable) as error:
            print(_refusal(error), file=sys.stderr)
            return _NOT_CHECKED
        except KeyboardInterrupt:
            print("Interrupted.", file=sys.stderr)
            return _INTERRUPTED
        with contextlib.suppress(BrokenPipeError):
            print(text, flush=True)
        return 0 if passed else _FAILED

    def complaint(self, rule: str | None = None) -> str:
        """Why a rule's test fails, or else the whole check. It is empty for a pass."""
        return self._complaints.get(rule, "")

    @functools.cached_property
    def _complaints(self) -> dict[str | None, str]:
        try:
            report = self._report(*self._choose([]), diagnose=True)
        except (OSError, Ungradable) as error:
            return dict.fromkeys([None, *self.rules], _refusal(error))
        found: dict[str | None, str] = {None: "" if report.passed else self._text(report)}
        for result in reversed(feedback.costly_failures(report)):
            found[result.rule] = printable(f"{result.name}: {feedback.sentence(result)}")
        return found

    def _outcome(self, paths: Sequence[Path], name: str | None) -> tuple[str, bool]:
        if name is None:
            report = self._report(*self._choose(paths), diagnose=True)
            return self._text(report), report.passed
        case = next((case for case in self._cases if case.name == Path(name).stem), None)
        if case is None:
            own = [case.name for case in self._cases if case.rule == name]
            names = f"that rule has {', '.join(own)}" if own else "see the cases folder for names"
            raise Ungradable(f"no case is named {name}; {names}")
        with self._judge(self._choose(paths)[0]) as judge:
            report = report_on(judge, "", [case], [judge.check(case)], diagnose=False)
            text = report_text.failure_text(explained(judge, case.input), _EVERY_LINE)
        return f"{printable(report.file)}: {text}", report.passed

    def _choose(self, paths: Sequence[Path]) -> tuple[Sources, str]:
        settings = self._settings
        files = [file for path in paths or [self._home] for file in folder_files(path)]
        candidates = find_programs(files, _decoded, settings.problem, settings.function)
        return best_program(candidates, self._report, self._facts["starters"])

    def _report(self, sources: Sources, note: str = "", *, diagnose: bool = False) -> Report:
        with self._judge(sources) as judge:
            results = [*map(judge.check, self._cases)]
            report = report_on(judge, str(sources.main), self._cases, results, diagnose=diagnose)
        return replace(report, sandbox="", notes=(note,) if note else ())

    @contextlib.contextmanager
    def _judge(self, sources: Sources) -> Iterator[Judge]:
        settings = self._settings
        limits = Limits(settings.time_limit, settings.memory_limit, settings.output_limit)
        program = Program(sources, limits, Sandbox(), input_file=settings.input_file)
        with contextlib.closing(program):
            yield Judge(self._problem, program, settings)

    def _text(self, report: Report) -> str:
        lines = [str(report)]
        if points := self._facts["hidden_points"]:
            more = wording.amount(points)
            lines.append(f"Your grade also depends on hidden cases, with {more} more points.")
        elif self._facts["has_hidden_cases"]:
            lines.append("Your grade also depends on hidden cases of the same rules.")
        if (failed := feedback.costly_failures(report)) and not feedback.compile_error(report):
            names = listed(result.name for result in failed)
            lines.append(
                printable(f"To see a failed case in full, add --case and its name: {names}.")
            )
        return "\n".join(lines)


def _decoded(data: bytes) -> str:
    """The grader's reader of files is native code, so this is the standard library's nearest."""
    text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), "replace").read()
    return text.rstrip("\x1a")


def _refusal(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return printable(f"Nothing was checked: {error.filename}: {error.strerror}")
    return printable(f"Nothing was checked: {error}")
