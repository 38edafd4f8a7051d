"""The folder that a teacher hands out. It is made from the visible cases alone."""

from __future__ import annotations

import contextlib
import inspect
import json
from collections.abc import Iterable
from pathlib import Path
from string import Template

import fritillus
from fritillus import RuleError
from fritillus._decoding import file_text
from fritillus._text import one_line

from .._assignment import Assignment, cases
from .._grade import grade
from .._intake.files import folder_files
from .._kit.known_answers import answer_tables
from .._output.stamps import digest, replace_folder, stamp_in
from .._problems.texts import STARTERS, starters
from .init import HANDOUT, handout
from .tests_kit import CHECKER, tests_kit

_MOST_FOR_A_STARTER = 0.5
_PACKAGE = Path(fritillus.__file__).parent
# These go into check.py as they are. They need only Python 3.9's standard library and each other.
SHIPPED = (
    *("_files.py", "_hand_over.py", "_pickles.py", "_text.py"),
    *("grading/_core", "grading/_intake", "grading/_kit", "grading/_run"),
)
_SETTINGS = (
    *("title", "exact", "function", "input_file"),
    *("time_limit", "memory_limit", "output_limit", "partial_credit", "deductions"),
)


def write_kit(assignment: Assignment, folder: Path) -> tuple[list[str], list[str]]:
    """Write the kit, over any earlier one. Returns its files' names, and notes for the teacher."""
    visible = [case for case in cases(assignment) if not case.hidden]
    if not (visible or assignment.tests):
        raise RuleError("this assignment has no visible cases, so a kit has nothing to check")
    if not visible:
        files = tests_kit(assignment, lambda path: _refuse_a_solution(assignment, path))
        replace_folder(folder, files, CHECKER)
        return list(files), ["It has the code of your visible tests, in tests/. Read that first."]
    given = starters(assignment._problem, assignment)
    fresh = {f"{STARTERS}/{name}": text for name, text in given.items()}
    own, notes = _teachers_files(assignment, fresh)
    edited_handout = own.pop(HANDOUT, None)
    code = {name.removeprefix(f"{STARTERS}/"): text for name, text in own.items()}
    files = {
        **code,
        HANDOUT: edited_handout or handout(assignment, list(code)),
        CHECKER: _check_py(assignment, code.values()),
    }
    for case in visible:
        files |= {f"cases/{case.name}.in": case.input, f"cases/{case.name}.ans": case.expected}
    replace_folder(folder, files, CHECKER)
    return list(files), notes


def kit_facts(assignment: Assignment, starter_texts: Iterable[str]) -> dict[str, object]:
    """All that `check.py` knows of the assignment."""
    every = cases(assignment)
    visible = [case for case in every if not case.hidden]
    shown = {case.rule for case in visible}
    return {
        "settings": {
            "problem": assignment._problem_name,
            **{name: getattr(assignment, name) for name in _SETTINGS},
        },
        "cases": [vars(case) for case in visible],
        "has_hidden_cases": len(visible) < len(every),
        "hidden_points": sum({c.rule: c.points for c in every if c.rule not in shown}.values()),
        "starters": list(starter_texts),
        "tables": answer_tables(assignment._problem, [case.input for case in visible]),
    }


def _check_py(assignment: Assignment, starter_texts: Iterable[str]) -> str:
    paths = [Path(inspect.getfile(type(assignment._problem.format)))]
    for name in SHIPPED:
        top = _PACKAGE / name
        paths += [top / file.name for file in folder_files(top)] if top.is_dir() else [top]
    files = {path.relative_to(_PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}
    files["facts.json"] = json.dumps(kit_facts(assignment, starter_texts))
    return Template(Path(__file__).with_name("check.py.template").read_text("utf-8")).substitute(
        title=one_line(assignment.title),
        version=fritillus.__version__,
        files="".join(f"{path!r}: {_literal(text)},\n" for path, text in sorted(files.items())),
    )


def _literal(text: str) -> str:
    """Code stays readable, for whoever wants to see what they are about to run."""
    return f"r'''{text}'''" if "'''" not in text and text.endswith("\n") else repr(text)


def _teachers_files(
    assignment: Assignment, fresh: dict[str, str]
) -> tuple[dict[str, str], list[str]]:
    """The starters and any edited handout. What `init` wrote follows today's settings."""
    if assignment._path is None:
        return fresh, []
    home, written = assignment._path.parent, stamp_in(assignment._path)
    paths = [home / HANDOUT] if (home / HANDOUT).is_file() else []
    has_starters = (home / STARTERS).is_dir()
    if not written:
        note = f"The kit's handout and starters are new ones, not those in {home}."
        return fresh, [note] if paths or has_starters else []
    if has_starters:
        paths += [home / STARTERS / file.name for file in folder_files(home / STARTERS)]
    files, notes = {} if has_starters else dict(fresh), []
    for path in paths:
        name, text = path.relative_to(home).as_posix(), file_text(path.read_bytes())
        if digest(name, text) in written:
            files |= {name: fresh[name]} if name in fresh else {}
        elif "\0" in text:
            notes.append(f"{name} was left out, since it isn't text.")
        else:
            if name != HANDOUT:
                _refuse_a_solution(assignment, path)
            files[name] = text
            notes.append(f"Your own {name} is in the kit. It doesn't follow the settings.")
    return files, notes


def _refuse_a_solution(assignment: Assignment, starter: Path) -> None:
    """A teacher may well have tried the assignment out in its starter file."""
    score = 0.0
    with contextlib.suppress(OSError, RuleError):  # It is no program, or there is no compiler.
        score = grade(assignment, starter, diagnose=False).score
    if score > _MOST_FOR_A_STARTER:
        raise RuleError(f"{starter} scores {score:.0%}, so it would give the solution away")
