"""Every choice that a teacher makes, and the TOML file that holds them."""

from __future__ import annotations

import dataclasses
import difflib
import os
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from fritillus import InputError, RuleError

from . import _checks as check
from ._problems import PROBLEMS, Problem
from ._text import decode

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

FORMAT_VERSION = 1
FILE_NAME = "assignment.toml"
READINGS = ("statement", "most-markers", "all-dice")
SANDBOX_SETTINGS = ("auto", "required", "off")
_SEPARATORS = {",": ",", " ": " ", "comma": ",", "space": " "}
_CASE_KEYS = ("name", "input", "description", "weight", "hidden")


@dataclass(frozen=True)
class Assignment:
    """A problem, `"lcr"` or `"scripta"`, and how to grade it.

    seed: picks the visible cases. hidden_seed: a private number that adds hidden ones.
    points: the full score. title: the name in reports and gradebooks.
    reading: Scripta's reading; without one, boards on which readings differ aren't used.
    exact: compare byte for byte. function: call this Python function, text in and text out.
    input_file: also put the input in a file of this name.
    boards_per_run, separator: the form of Scripta's input; `","` or `" "`.
    time_limit (seconds), memory_limit and output_limit (MiB): for each run.
    sandbox: `"auto"`, `"required"` or `"off"`.
    weights: each rule's share of the points, by name; 0 leaves a rule out.
    extra_cases: dicts of `name` and `input`, and maybe `description`, `weight` and `hidden`.

    >>> from fritillus.grading import Assignment
    >>> Assignment("scripta", points=20, weights={"sample": 0}).boards_per_run
    5
    """

    problem: str
    _: KW_ONLY
    seed: int = 0
    hidden_seed: int | None = field(default=None, repr=False)
    points: float = 100
    title: str = ""
    reading: str | None = None
    exact: bool = False
    function: str | None = None
    input_file: str | None = None
    boards_per_run: int = 5
    separator: str = ","
    time_limit: float = 2
    memory_limit: float = 256
    output_limit: float = 1
    sandbox: str = "auto"
    weights: Mapping[str, float] = field(default_factory=dict, hash=False)
    extra_cases: Sequence[Mapping[str, Any]] = field(default=(), hash=False, repr=False)
    _path: Path | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        check.choice("problem", self.problem, PROBLEMS)
        checked = {
            "seed": check.whole("seed", self.seed, 0, 2**64 - 1),
            "points": check.number("points", self.points, 0.01, 1e6),
            "title": check.kind("title", self.title, str) or PROBLEMS[self.problem].title,
            "exact": check.kind("exact", self.exact, bool),
            "boards_per_run": check.whole("boards_per_run", self.boards_per_run, 1, 100),
            "separator": _SEPARATORS[check.choice("separator", self.separator, _SEPARATORS)],
            "time_limit": check.number("time_limit (seconds)", self.time_limit, 0.05, 600),
            "memory_limit": check.number("memory_limit (MiB)", self.memory_limit, 32, 65536),
            "output_limit": check.number("output_limit (MiB)", self.output_limit, 0.05, 256),
            "sandbox": check.choice("sandbox", self.sandbox, SANDBOX_SETTINGS),
        }
        if self.hidden_seed is not None:
            checked["hidden_seed"] = check.whole("hidden_seed", self.hidden_seed, 0, 2**64 - 1)
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        self._check_options()
        object.__setattr__(self, "extra_cases", self._checked_extra_cases())
        object.__setattr__(self, "weights", self._checked_weights())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Assignment:
        """Read a TOML file whose keys are the arguments' names. `fritillus init` writes one.

        >>> import pathlib, tempfile
        >>> from fritillus.grading import Assignment
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     file = pathlib.Path(folder, "assignment.toml")
        ...     _ = file.write_text('problem = "lcr"\\npoints = 20')
        ...     Assignment.load(file).points
        20
        """
        settings = _read_toml(Path(path))
        try:
            version = settings.pop("version", FORMAT_VERSION)
            if version != FORMAT_VERSION:
                raise RuleError(
                    f"version is {version!r}; this Fritillus reads version = {FORMAT_VERSION}"
                )
            known = [item.name for item in dataclasses.fields(cls) if item.name != "_path"]
            _refuse_unknown("setting", settings, known)
            if "problem" not in settings:
                raise RuleError('problem is missing; add problem = "lcr" or problem = "scripta"')
            return cls(**settings, _path=Path(path).resolve())
        except (RuleError, TypeError) as error:
            raise RuleError(f"{os.fspath(path)}: {error}") from None

    @property
    def _problem(self) -> Problem[Any, Any]:
        return PROBLEMS[self.problem](self.reading, self.boards_per_run, self.separator)

    def _check_options(self) -> None:
        if self.reading is not None:
            check.choice("reading", self.reading, READINGS)
        if self.problem == "lcr":
            for name in ("reading", "boards_per_run", "separator"):
                if getattr(self, name) != getattr(Assignment, name):
                    raise RuleError(f"{name} is a setting of scripta, and the problem is lcr")
        function, file = self.function, self.input_file
        if function is not None and not check.kind("function", function, str).isidentifier():
            raise RuleError(f"function must be a Python name such as 'solve', not {function!r}")
        if file is not None and not check.is_file_name(check.kind("input_file", file, str)):
            raise RuleError(f"input_file must be a file's name without a folder, not {file!r}")

    def _checked_extra_cases(self) -> tuple[dict[str, Any], ...]:
        if not isinstance(self.extra_cases, list | tuple):
            raise TypeError("extra_cases must be a list; in TOML, head each with [[extra_cases]]")
        taken = [rule.name for rule in self._problem.rules()]
        for number, case in enumerate(self.extra_cases, 1):
            where = f"extra case {number}"
            _refuse_unknown(f"key of {where}", check.kind(where, case, dict), _CASE_KEYS)
            if "name" not in case or "input" not in case:
                raise RuleError(f"{where} needs a name and an input")
            name = check.kind(f"name of {where}", case["name"], str)
            if not re.fullmatch(r"\w[\w -]{0,59}", name):
                raise RuleError(f"name of {where} must be 1 to 60 letters, digits, - or spaces")
            if any(_could_share_a_case(name, other) for other in taken):
                raise RuleError(f"name of {where}, {name!r}, is taken by another rule or case")
            taken.append(name)
            check.kind(f"description of {where}", case.get("description", ""), str)
            check.number(f"weight of {where}", case.get("weight", 1), 0, 1e6)
            check.kind(f"hidden of {where}", case.get("hidden", False), bool)
            try:
                self._problem.own_runs(check.kind(f"input of {where}", case["input"], str))
            except (InputError, RuleError) as error:
                raise RuleError(f"input of {where}, {name!r}: {error}") from None
        return tuple(dict(case) for case in self.extra_cases)

    def _checked_weights(self) -> dict[str, float]:
        if not isinstance(self.weights, Mapping):
            raise TypeError(f"weights must be a dict, not {type(self.weights).__name__}")
        defaults = {rule.name: rule.weight for rule in self._problem.rules()}
        defaults |= {case["name"]: case.get("weight", 1) for case in self.extra_cases}
        _refuse_unknown("rule under weights", self.weights, list(defaults))
        weights = {
            name: check.number(f"weight of {name}", weight, 0, 1e6)
            for name, weight in self.weights.items()
        }
        if not any((defaults | weights).values()):
            raise RuleError("every weight is 0, so there is nothing to grade")
        return weights


AssignmentLike: TypeAlias = Assignment | str | os.PathLike[str]


def as_assignment(value: AssignmentLike, **changes: Any) -> Assignment:
    """An assignment from itself, a problem's name or its file, with each change that isn't None."""
    if isinstance(value, Assignment):
        assignment = value
    elif not isinstance(value, str | os.PathLike):
        raise TypeError(f"expected an Assignment, a problem or a path, not {type(value).__name__}")
    elif isinstance(value, str) and value in PROBLEMS:
        assignment = Assignment(value)
    elif Path(value).exists():
        assignment = Assignment.load(Path(value, FILE_NAME) if Path(value).is_dir() else value)
    else:
        raise RuleError(f"{os.fspath(value)} is not lcr, scripta or an assignment file")
    changes = {name: change for name, change in changes.items() if change is not None}
    return dataclasses.replace(assignment, **changes) if changes else assignment


def _could_share_a_case(one: str, other: str) -> bool:
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    return bool(re.fullmatch(rf"{re.escape(shorter)}(-hidden)?(-\d+)?", longer))


def _read_toml(path: Path) -> dict[str, Any]:
    text = decode(path.read_bytes()).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as cause:
        error = InputError(f"{path} is not valid TOML: {cause}")
        lines = text.split("\n")
        place = re.search(r"line (\d+), column (\d+)", str(cause))
        error.line, error.column = map(int, place.groups()) if place else (len(lines), 1)
        line = lines[error.line - 1]
        error._excerpt = (line[: error.column - 1][-60:], line[error.column - 1 :][:60])
        raise error from None


def _refuse_unknown(what: str, given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            close = difflib.get_close_matches(str(name).lower(), known, 1)
            hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(known)}"
            raise RuleError(f"{name!r} is not a {what}; {hint}")
