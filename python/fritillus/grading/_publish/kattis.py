"""A problem package in the legacy Kattis format, which DOMjudge takes too."""

from __future__ import annotations

import errno
import inspect
import io
import json
import math
import re
import uuid
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from mistletoe.block_token import Document
from mistletoe.html_renderer import HtmlRenderer

from fritillus import RuleError
from fritillus._files import write_whole

from .._assignment import Assignment, cases
from .._core import advice, answers, comparison, phrases, reading
from .._core.inference import shows
from .._core.model import Case
from .._output.stamps import replace_folder
from .._problems.texts import render
from .latex import escaped, latex

_SETTINGS, _ACCEPTED = "problem.yaml", "submissions/accepted/solution.py"
_ZIP_COMMENT = b"A problem package, written by Fritillus."
_READER = (reading, answers, phrases, comparison)
_OWN_IMPORT = re.compile(r"^from (?:\.|__future__ ).*\n", re.MULTILINE)


def write_package(assignment: Assignment, out: Path) -> list[str]:
    """Write the package as a folder and, for DOMjudge, a zip beside it. Returns notes.

    If `out` is a zip's name, only that is written. Earlier packages are replaced.
    """
    folder = out.resolve().with_suffix("") if out.suffix.lower() == ".zip" else out.resolve()
    name, zipped = folder.name, folder.with_name(f"{folder.name}.zip")
    if not re.fullmatch(r"[a-z0-9]+", name):
        raise RuleError(f"a package must be named with a to z and 0 to 9 alone, not {name}")
    if zipped.exists() and not _is_our_zip(zipped):
        raise FileExistsError(errno.EEXIST, "is not a package of ours, so it was left", str(zipped))
    files = {**_programs_and_texts(assignment, name), **_data(assignment)}
    if folder == out.resolve():
        replace_folder(out, files, _SETTINGS)
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = _ZIP_COMMENT
        for path, text in files.items():
            archive.writestr(path, text)
    zipped.parent.mkdir(parents=True, exist_ok=True)
    write_whole(zipped, content.getvalue())
    notes = [f"Upload {zipped} to DOMjudge."]
    if _ACCEPTED not in files:
        notes.append(f"Your solver needs modules that a judge lacks, so add your own {_ACCEPTED}.")
    return notes


def _is_our_zip(path: Path) -> bool:
    return path.is_file() and path.read_bytes().endswith(_ZIP_COMMENT)


def _programs_and_texts(assignment: Assignment, name: str) -> dict[str, str]:
    problem = assignment._problem
    title = " ".join(assignment.title.split())
    statement = render(problem, "judged.md", assignment=assignment)
    facts = {
        "assignment": assignment,
        "title": title,
        "latex_title": escaped(title),
        "uuid": uuid.uuid5(
            uuid.NAMESPACE_OID, json.dumps(["fritillus", assignment._problem_name, name, title])
        ),
        "ceil": math.ceil,
        "task": latex(statement),
        "statement": _html(statement),
        "sample": _sample(assignment),
        "forgiven": [kind for kind, percent in assignment.deductions.items() if not percent],
        "reader": _joined(*_READER, inspect.getmodule(problem.format), advice),
    }

    def text(template: str, mistake: str = "") -> str:
        return render(problem, template, mistake=mistake, **facts)

    files = {
        _SETTINGS: text(_SETTINGS),
        "domjudge-problem.ini": f"timelimit='{assignment.time_limit:g}'\n",
        "problem_statement/problem.en.tex": text("problem.en.tex"),
        "input_validators/validate.py": text("validate.py"),
        "problem_statement/problem.html": text("problem.html"),
        _ACCEPTED: text("reference.py"),
    }
    if not assignment.exact:
        files["output_validators/reader/reader.py"] = text("reader.py")
    items = [item for case in cases(assignment) for item in problem.format.items(case.input)]
    for mistake in problem.reference_mistakes:
        # A teacher may have left out the rules that a wrong solution breaks.
        if any(shows(problem, item, {mistake: problem.variants[mistake][0]}) for item in items):
            path = f"submissions/wrong_answer/{mistake.replace('-', '_')}.py"
            files[path] = text("reference.py", mistake)
    return {path: text for path, text in files.items() if text}


def _html(markdown: str) -> str:
    with HtmlRenderer(process_html_tokens=False) as renderer:
        return str(renderer.render(Document(markdown)))


def _data(assignment: Assignment) -> dict[str, str]:
    """The sample, and as secret data every other case, each input once."""
    sample = _sample(assignment)
    others = {case.input: case for case in cases(assignment) if case.input != sample.input}
    stems = {"data/sample/1": sample}
    for number, case in enumerate(others.values() or [sample], 1):
        stems[f"data/secret/{number:03}-{re.sub(r'[^A-Za-z0-9-]', '_', case.name)}"] = case
    return {
        f"{stem}.{suffix}": text
        for stem, case in stems.items()
        for suffix, text in (("in", case.input), ("ans", case.expected))
    }


def _sample(assignment: Assignment) -> Case:
    """A statement shows the sample even if it earns no points."""
    return cases(replace(assignment, weights={}, extra_cases=()))[0]


def _joined(*modules: Any) -> str:
    """Judges take a validator only as one file."""
    texts = map(inspect.getsource, dict.fromkeys(modules))
    return "\n\n".join(_OWN_IMPORT.sub("", text) for text in texts)
