"""Every choice that a teacher makes."""

from __future__ import annotations

import dataclasses
import datetime
import functools
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NoReturn, TypeAlias, get_type_hints

from fritillus import RuleError
from fritillus._pickles import PickledByFields, reduced

from .._core.problem import Problem
from .._problems import PROBLEMS, problem_class
from .._problems.own.problem import load
from .._problems.tests_only import NoProblem
from .._released import VERSION_1_SCORING
from .._validation import Between, Matching, OneOf, check_names, checked
from .toml import read_toml

FILE_NAME = "assignment.toml"
FORMAT_VERSION = 3
_DEDUCTIONS = {"layout": 10, "input": 10, "ending": 10}

Points = Annotated[float, Between(0, 1e6)]
SandboxSetting = Annotated[str, OneOf(("auto", "required", "off"))]
_Percent = Annotated[float, Between(0, 100, "percent")]
_Seed = Annotated[int, Between(0, 2**64 - 1)]
_FunctionName = Annotated[str, Matching(r"[^\W\d]\w*", "a Python name such as 'solve'")]
_FileName = Annotated[str, Matching(r"(?!\.\.?$)[^/\\\0]{1,100}", "a file's name without a folder")]
_EXTRA_CASE = {
    "name": Annotated[str, Matching(r"\w[\w -]{0,59}", "1 to 60 letters, digits, - or spaces")],
    "input": str,
    "description": str,
    "weight": Points,
    "hidden": bool,
}


class FrozenDict(dict[str, Any]):
    """Cases are cached by their assignment, so nothing in one may change."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("an Assignment is frozen; make another with dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


@dataclass(frozen=True)
class Assignment(PickledByFields):
    """A problem, and how to grade it.

    Args:
        problem: `"lcr"`, `"scripta"`, the path of a file with a `Problem` of your own, or None
            for an assignment that is only your `tests`.
        seed: picks the visible cases.
        hidden_seed: a private number that adds hidden cases.
        points: the full score.
        title: the name in reports and gradebooks.
        reading: Scripta's reading; without one, boards on which readings differ aren't used.
        exact: compare byte for byte.
        function: call this Python function, text in and text out.
        input_file: also put the input in a file of this name.
        boards_per_run: the lines in each of Scripta's inputs.
        separator: `","` or `" "`, in Scripta's input.
        time_limit: seconds for each run.
        memory_limit: MiB for each run.
        output_limit: MiB for each run.
        sandbox: `"auto"`, `"required"` or `"off"`.
        weights: each rule's share of the points, by name; 0 leaves a rule out.
        extra_cases: dicts of `name` and `input`, and maybe `description`, `weight` and `hidden`.
        partial_credit: `"cases"` gives a rule the share of its games or boards that are right;
            with `"rules"` it is all or nothing.
        deductions: the percentage taken off, once, for a slip of `layout`, `input` or `ending`.
        late_penalty: the percentage taken off late work.
        tests: your own pytest files, whose points come on top of `points`, which may then be 0.
        hold_below: a score under this percentage waits for you, as does any whose output was
            partly unreadable or always the same. 0 holds none of these.
        attempt: which of a student's attempts counts, the `"latest"` or the `"best"`.
        due: the deadline, with its offset from UTC or else in this machine's time zone. A date
            stands for the end of that day.
        late_per_day: a further percentage for each day begun after the deadline.
        rubric: lines that you mark yourself, with their points, which come on top of `points`.

    >>> from fritillus.grading import Assignment
    >>> Assignment("scripta", points=20, weights={"sample": 0}).boards_per_run
    5
    """

    problem: str | os.PathLike[str] | None = None
    _: KW_ONLY
    seed: _Seed = 0
    hidden_seed: _Seed | None = field(default=None, repr=False)
    points: Points = 100
    title: str = ""
    reading: str | None = None
    exact: bool = False
    function: _FunctionName | None = None
    input_file: _FileName | None = None
    boards_per_run: int = 5
    separator: str = ","
    time_limit: Annotated[float, Between(0.05, 600, "seconds")] = 2
    memory_limit: Annotated[float, Between(32, 65536, "MiB")] = 256
    output_limit: Annotated[float, Between(0.05, 256, "MiB")] = 1
    sandbox: SandboxSetting = "auto"
    weights: Mapping[str, Points] = field(default_factory=dict, hash=False)
    extra_cases: Sequence[Mapping[str, Any]] = field(default=(), hash=False, repr=False)
    partial_credit: Annotated[str, OneOf(("cases", "rules"))] = "cases"
    deductions: Mapping[str, _Percent] = field(default_factory=dict, hash=False)
    late_penalty: _Percent = 0
    tests: Sequence[str | os.PathLike[str]] | None = None
    hold_below: _Percent = 50
    attempt: Annotated[str, OneOf(("latest", "best"))] = "latest"
    due: datetime.datetime | datetime.date | str | None = None
    late_per_day: _Percent = 0
    rubric: Mapping[str, Points] = field(default_factory=dict, hash=False)
    _path: Path | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.extra_cases, Mapping):
            raise TypeError("extra_cases must be a list; in TOML, head each with [[extra_cases]]")
        given = vars(self)
        given.update(problem=_named_problem(self.problem))
        own = problem_class(self.problem).settings if self.problem in PROBLEMS else {}
        types = {**_types(), **own}
        given.update({name: checked(name, given[name], kind) for name, kind in types.items()})
        self._refuse_other_problems_settings()
        given.update(_problem=self._posed())
        self._check_extra_cases()
        check_names("slip under deductions", self.deductions, list(_DEDUCTIONS))
        given.update(
            title=self.title or self._problem.title,
            weights=FrozenDict(self.weights),
            extra_cases=tuple(map(FrozenDict, self.extra_cases)),
            deductions=FrozenDict({**_DEDUCTIONS, **self.deductions}),
            tests=_test_files(self.tests),
            due=_deadline(self.due),
            rubric=FrozenDict(self.rubric),
        )
        check_names("rule under weights", self.weights, list(self._own_weights()))
        if self.problem is None:
            self._check_tests_alone()
        elif not any(self._all_weights().values()):
            raise RuleError("every weight is 0, so there is nothing to grade")
        if self.points < 0.01 and not self.tests:
            raise RuleError(
                f"points must be from 0.01 without tests of your own, not {self.points}"
            )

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
        settings, file = read_toml(Path(path)), Path(path).resolve()
        names = [item.name for item in dataclasses.fields(cls) if item.name != "_path"]
        try:
            version = checked("version", settings.pop("version", FORMAT_VERSION), Points)
            if version not in range(1, FORMAT_VERSION + 1):
                raise RuleError(f"version is {version}; this Fritillus reads 1 to {FORMAT_VERSION}")
            check_names("setting", settings, names)
            if isinstance(problem := settings.get("problem"), str) and _is_a_file(problem):
                settings["problem"] = file.parent / problem.replace("\\", "/")
            settings["tests"] = _test_files(settings.get("tests"), file.parent)
            return cls(**{**(VERSION_1_SCORING if version == 1 else {}), **settings}, _path=file)
        except (RuleError, TypeError) as error:
            raise RuleError(f"{os.fspath(path)}: {error}") from None

    if TYPE_CHECKING:

        @property
        def _problem(self) -> Problem:
            """The problem as it was when the assignment was made."""

    @property
    def _problem_file(self) -> Path | None:
        return None if self.problem is None or self.problem in PROBLEMS else Path(self.problem)

    @property
    def _problem_name(self) -> str:
        """A word for the problem, after which students may name their files."""
        name = self._problem_file.stem if self._problem_file else str(self.problem or "tests")
        return re.sub(r"\W", "_", name.lower())

    @property
    def _own_files(self) -> list[Path]:
        """The teacher's files, which no submission may see."""
        return [
            Path(file) for file in (self._path, self._problem_file, *(self.tests or ())) if file
        ]

    def _posed(self) -> Problem:
        if file := self._problem_file:
            return load(file)
        kind = problem_class(str(self.problem)) if self.problem else NoProblem
        return _built_in(kind, **{name: getattr(self, name) for name in kind.settings})

    def _check_tests_alone(self) -> None:
        if not self.tests:
            choices = ", ".join(f'"{name}"' for name in PROBLEMS)
            raise RuleError(f'problem is missing; add problem = {choices} or "FILE.py", or tests')
        if self.points not in (0, Assignment.points):
            raise RuleError("points are for a problem's cases; give each test its own instead")
        vars(self)["points"] = 0

    def _own_weights(self) -> dict[str, float]:
        rules = {rule.name: rule.weight for rule in self._problem.rules()}
        return {**rules, **{case["name"]: case.get("weight", 1) for case in self.extra_cases}}

    def _all_weights(self) -> dict[str, float]:
        """Each rule's and extra case's weight: its own, unless `weights` gives another."""
        return {**self._own_weights(), **self.weights}

    def _refuse_other_problems_settings(self) -> None:
        for other in (name for name in PROBLEMS if name != self.problem):
            for name in problem_class(other).settings:
                if getattr(self, name) != getattr(Assignment, name):
                    raise RuleError(
                        f"{name} is a setting of {other}, and the problem is {self._problem_name}"
                    )

    def _check_extra_cases(self) -> None:
        taken = [rule.name for rule in self._problem.rules()]
        for number, case in enumerate(self.extra_cases, 1):
            where = f"extra case {number}"
            check_names(f"key of {where}", case, list(_EXTRA_CASE))
            if "name" not in case or "input" not in case:
                raise RuleError(f"{where} needs a name and an input")
            for key, value in case.items():
                checked(f"{key} of {where}", value, _EXTRA_CASE[key])
            name = case["name"]
            if any(_could_share_a_case(name, other) for other in taken):
                raise RuleError(f"name of {where}, {name!r}, is taken by another rule or case")
            taken.append(name)
            try:
                self._problem.own_runs(case["input"])
            except ValueError as error:
                raise RuleError(f"input of {where}, {name!r}: {error}") from None

    def _reduced(self, maker: str) -> tuple[Any, ...]:
        settings = self._fields()
        path = settings.pop("_path")
        settings["tests"] = self.tests and [os.fspath(file) for file in self.tests]
        return reduced(f"{maker}._restore", settings=settings, file=path and str(path))

    @classmethod
    def _restore(cls, settings: dict[str, Any], file: str | None) -> Assignment:
        return cls(**{**VERSION_1_SCORING, **settings}, _path=Path(file) if file else None)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Reads a pickle of release 0.1, which holds the fields as they were."""
        Assignment.__init__(self, **{**VERSION_1_SCORING, **state})


AssignmentLike: TypeAlias = Assignment | str | os.PathLike[str]


def as_assignment(value: AssignmentLike, **changes: Any) -> Assignment:
    """An assignment from itself, its file or its problem, with each change that isn't None."""
    if isinstance(value, Assignment):
        assignment = value
    elif not isinstance(value, str | os.PathLike):
        raise TypeError(f"expected an Assignment, a problem or a path, not {type(value).__name__}")
    elif value in PROBLEMS or _is_a_file(os.fspath(value)):
        assignment = Assignment(value)
    elif Path(value).exists():
        assignment = Assignment.load(Path(value, FILE_NAME) if Path(value).is_dir() else value)
    else:
        raise RuleError(f"{os.fspath(value)} is not {', '.join(PROBLEMS)} or an assignment file")
    changes = {name: change for name, change in changes.items() if change is not None}
    return dataclasses.replace(assignment, **changes) if changes else assignment


@functools.cache
def _types() -> dict[str, Any]:
    hints = get_type_hints(Assignment, include_extras=True)
    return {
        name: kind
        for name, kind in hints.items()
        if name not in ("_", "_path", "problem", "tests", "due")
    }


@functools.lru_cache(maxsize=32)
def _built_in(kind: type[Problem], **settings: object) -> Problem:
    return kind(**settings)


def _is_a_file(problem: str) -> bool:
    return problem.lower().endswith(".py")


def _named_problem(given: object) -> str | None:
    """A registered name, or a file's whole path."""
    if given is None or (isinstance(given, str) and given in PROBLEMS):
        return given
    if not isinstance(given, str | os.PathLike):
        kind = type(given).__name__
        raise TypeError(f"problem must be a name, or the path of the file that has it, not {kind}")
    if not _is_a_file(path := os.fspath(given)):
        names = ", ".join(map(repr, PROBLEMS))
        raise RuleError(f"problem must be one of {names} or a .py file, not {path!r}")
    if not Path(path).is_file():
        raise RuleError(f"problem names {path}, and there is no such file")
    return str(Path(path).resolve())


def _deadline(given: object) -> datetime.datetime | None:
    if isinstance(given, str):
        try:
            is_date = len(given.strip()) <= len("2027-03-01")
            kind = datetime.date if is_date else datetime.datetime
            given = kind.fromisoformat(given.strip().replace("Z", "+00:00"))
        except ValueError:
            raise RuleError(f"due must be like 2027-03-01 23:59, not {given!r}") from None
    if isinstance(given, datetime.datetime):
        return given if given.tzinfo else given.astimezone()
    if isinstance(given, datetime.date):
        return datetime.datetime.combine(given, datetime.time(23, 59, 59)).astimezone()
    if given is not None:
        raise TypeError(f"due must be a date, or a date and time, not {type(given).__name__}")
    return None


def _test_files(given: object, folder: Path = Path()) -> tuple[Path, ...] | None:
    files = [given] if isinstance(given, str | os.PathLike) else [] if given is None else given
    if not isinstance(files, list | tuple) or not all(
        isinstance(file, str | os.PathLike) for file in files
    ):
        raise TypeError('tests must be a list of files, such as ["test_game.py"]')
    return tuple(dict.fromkeys((folder / file).absolute() for file in files)) or None


def _could_share_a_case(one: str, other: str) -> bool:
    shorter, longer = sorted((one.casefold(), other.casefold()), key=len)
    return bool(re.fullmatch(rf"{re.escape(shorter)}(-hidden)?(-\d+)?", longer))
