"""Puts a program's files in its build folder, and compiles them once."""

from __future__ import annotations

import contextlib
import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from .._core.model import REFERENCE_REFUSED, Run, Verdict
from .code import Command, Sources
from .java import with_ascii_names
from .languages import COMPILED, Recipe, trivial_program
from .launcher import HOST, Job
from .machine import SHORTAGE
from .notebook import notebook_code
from .runner import Limits, Runner
from .sandbox import GUARD, BuildFolder, Needs, site_folders

COMPILER_LIMITS = Limits(seconds=60, memory_mib=2048, output_mib=16, file_mib=256)
_CODING_LINE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+")
_GUARD_FILES = {PurePosixPath("fritillus.py"): f"raise ImportError({REFERENCE_REFUSED!r})\n"}
_sound_compilers: set[tuple[Path, str]] = set()


@dataclass(frozen=True)
class Build:
    """How to start a program, or why it can't be. `check` is a job that must end well first.

    `at_keyboard` stands in for `job` when lines are to come one at a time. `script` has the
    files of a program that runs from its source.
    """

    limits: Limits
    job: Job = field(default_factory=Job)
    tools: tuple[Path, ...] = ()
    error: str | None = None
    check: Job | None = None
    text: str = ""
    at_keyboard: Job | None = None
    script: Mapping[PurePosixPath, str] = field(default_factory=dict)


def build(code: Sources | Command, folder: BuildFolder, limits: Limits) -> Build:
    """Make the code ready to run. A compiler that is missing or broken raises OSError."""
    _write(folder.path / GUARD, _GUARD_FILES)
    if isinstance(code, Command):
        return _stage_command(code, folder, limits)
    if code.language in COMPILED:
        return _compile(code, folder, limits)
    return _stage_python(code, folder, limits)


def on_python(python: Path, job: Job, folder: BuildFolder) -> Job:
    """A task for the Python host, as a command line for another interpreter."""
    assert job.python
    home = folder.path / "python" / HOST.name
    if not home.exists():
        _write(home, {PurePosixPath(path.name): path.read_bytes() for path in HOST.glob("*.py")})
    # Our own packages are built for our own version.
    task = {**job.python, "search_path": []}
    start = f"import sys; sys.path[0] = {folder.inside('python')!r}"
    code = f"{start}; from {HOST.name} import python_host; python_host.run({task!r})"
    return Job((str(python), "-S", "-B", "-c", code), keyboard=job.keyboard)


def complaint(compiled: Run) -> str | None:
    """What a compiler had against the code, if anything."""
    if compiled.failure is None:
        return None
    if compiled.failure is Verdict.RUNTIME_ERROR and (said := compiled.stderr or compiled.output):
        return said.strip()
    return f"The compiler was stopped. {compiled.message}"


def _stage_python(sources: Sources, folder: BuildFolder, limits: Limits) -> Build:
    files, main, action, text = dict(sources.files), sources.main, "script", sources.text
    if sources.language == "notebook":
        action = "notebook"
        try:
            files[main] = text = notebook_code(files[main])
        except ValueError as error:
            return Build(limits, error=f"{main} is not a notebook that can be read: {error}")
    # The copies are in UTF-8, whatever the originals declare.
    files = {name: _CODING_LINE.sub(r"\1utf-8", source) for name, source in files.items()}
    _write(folder.path / "source", files)

    def job(action: str) -> Job:
        return Job(
            python={
                "action": action,
                "path": folder.inside(f"source/{main}"),
                "arguments": [],
                "function": sources.function or "",
                "search_path": [*map(str, site_folders())],
                "channel": -1,
                "forks": False,
            }
        )

    check = job("check") if action == "script" else None
    start = job("text" if sources.function else action)
    # A notebook's cells are told apart by how far they have read in a file.
    at_keyboard = start if action == "notebook" else None
    return Build(limits, start, check=check, text=text, at_keyboard=at_keyboard, script=files)


def _compile(sources: Sources, folder: BuildFolder, limits: Limits) -> Build:
    built = _run_compiler(sources, folder, limits)
    if built.error is not None and sources.language in ("C", "C++"):
        # Before version 10, GCC takes only ASCII in names, where Visual C++ takes any letter.
        files = {name: with_ascii_names(text) for name, text in sources.files.items()}
        if files != sources.files:
            again = _run_compiler(dataclasses.replace(sources, files=files), folder, limits)
            built = built if again.error else dataclasses.replace(again, text=sources.text)
    compiler = (built.tools[0], folder.sandbox.name)
    if built.error is not None and (
        compiler not in _sound_compilers or SHORTAGE.search(built.error)
    ):
        _check_compiler(sources.language, folder, limits)
    _sound_compilers.add(compiler)
    return built


def _run_compiler(sources: Sources, folder: BuildFolder, limits: Limits) -> Build:
    language = COMPILED[sources.language]
    recipe = language.recipe(sources, folder, limits.memory_mib)
    error = _complaint_about(recipe, folder)
    if error is not None and (newer := recipe.newer()):
        recipe, error = newer, _complaint_about(newer, folder)
    limits = dataclasses.replace(
        limits, spare_seconds=language.spare_seconds, spare_mib=language.spare_mib
    )
    job, tools = Job(tuple(recipe.run), control=tuple(recipe.control)), tuple(recipe.tools)
    at_keyboard, script = None, recipe.files if sources.language == "JavaScript" else {}
    if recipe.at_keyboard:
        # A script may also read the stream itself, past our stand-in for it.
        at_keyboard = dataclasses.replace(
            job, argv=tuple(recipe.at_keyboard), keyboard=bool(script)
        )
    return Build(limits, job, tools, error, None, sources.text, at_keyboard, script)


def _complaint_about(recipe: Recipe, folder: BuildFolder) -> str | None:
    _write(folder.path / "source", recipe.files)
    error = None
    with contextlib.closing(Runner(Needs(folder, recipe.tools, compiles=True))) as runner:
        for command in recipe.compile:
            compiled = runner.run(Job(tuple(command)), b"", COMPILER_LIMITS)
            error = compiled.failure and (error or complaint(compiled))
            if compiled.failure is not Verdict.RUNTIME_ERROR:
                break  # It worked, or another try would only reach the same limit.
    return error


def _check_compiler(language: str, folder: BuildFolder, limits: Limits) -> None:
    """Make sure that a compile error is the student's: a broken compiler fails everyone."""
    with folder.sandbox.new_build(folder.private, folder.stop) as elsewhere:
        _write(elsewhere.path / GUARD, _GUARD_FILES)
        built = _run_compiler(trivial_program(language), elsewhere, limits)
    if built.error is not None:
        where = "" if folder.sandbox.name == "limits" else " in the sandbox"
        raise OSError(f"{built.tools[0]} can't compile even an empty program{where}: {built.error}")


def _stage_command(command: Command, folder: BuildFolder, limits: Limits) -> Build:
    _write(folder.path / "source", command.files)
    for name in command.files:
        (folder.path / "source" / name).chmod(0o755)
    argv = (w if isinstance(w, str) else folder.inside(f"source/{w}") for w in command.words)
    return Build(limits, Job(tuple(argv)), command.tools)


def _write(folder: Path, files: Mapping[PurePosixPath, str | bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode(errors="replace") if isinstance(content, str) else content
        (folder / name).write_bytes(data)
