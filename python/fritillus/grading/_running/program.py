"""A submission made ready to run: copied to a folder of its own and compiled once."""

from __future__ import annotations

import contextlib
import dataclasses
import os
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from .._assignment import Assignment
from .._intake.files import checked, folder_files
from .._intake.sources import Sources
from .._results import Verdict
from .languages import COMPILED, find_tool
from .launchers import Job
from .notebook import notebook_code
from .runner import GUARD, Limits, Run, Runner, Site, Stopped
from .sandbox import choose_sandbox, is_installed, site_folders

REFERENCE_REFUSED = "a submission may not use fritillus, which holds the answers"
_COMPILER_LIMITS = Limits(seconds=60, memory_mib=2048, output_mib=16, file_mib=256)
_sound_compilers: set[tuple[Path, bool]] = set()


class Program:
    """A submission that can be run on any input. Close it when done.

    `private` lists files and folders that the sandbox must hide even if they lie
    among the system's. Setting `stop` makes a run in another thread raise `Stopped`.
    """

    def __init__(
        self,
        assignment: Assignment,
        submission: Sources | Sequence[str],
        private: Sequence[Path] = (),
        stop: threading.Event | None = None,
    ) -> None:
        self.assignment = assignment
        self.file = self.source_text = ""
        self.compile_error: str | None = None
        self._tools: list[Path] = []
        self._job = Job()
        self._limits = Limits(
            assignment.time_limit, assignment.memory_limit, assignment.output_limit
        )
        sandbox = choose_sandbox(assignment.sandbox)
        self.isolation = "bubblewrap" if sandbox else "limits"
        with contextlib.ExitStack() as resources:
            folder = resources.enter_context(_build_folder())
            private = [*private, *filter(None, [assignment._path])]
            self._site = Site(Path(folder).resolve(), sandbox, private, stop or threading.Event())
            # Hidden cases get a runner of their own, so that nothing seen in one
            # can be kept and printed in a visible case.
            self._visible, self._hidden = (Runner(self._site, self._tools) for _ in range(2))
            resources.callback(self._visible.close)
            resources.callback(self._hidden.close)
            guard = {PurePosixPath("fritillus.py"): f"raise ImportError({REFERENCE_REFUSED!r})\n"}
            _write(self._site.folder / GUARD, guard)
            if isinstance(submission, Sources):
                self.language, self.source_text = submission.language, submission.text
                self.file = str(submission.main)
                prepare = self._compile if self.language in COMPILED else self._prepare_python
                prepare(submission)
            else:
                self.language = "command"
                self._prepare_command(submission)
            self._resources = resources.pop_all()

    def run(self, text: str, *, hidden: bool = False, input_file: str | None = None) -> Run:
        """Run the program on an input."""
        return self._run(self._job, text.encode(), hidden, input_file or self.assignment.input_file)

    def call(self, function: str, pickled_arguments: bytes, *, hidden: bool = False) -> Run:
        """Call a function of a Python submission. What it "prints" is its pickled result."""
        job = self._job
        if self.compile_error is None:
            if job.python is None:
                reason = f"Only a Python function can be called, and this is {self.language}."
                return Run(b"", "", Verdict.RUNTIME_ERROR, reason)
            job = Job(python={**job.python, "action": "call", "function": function})
        return self._run(job, pickled_arguments, hidden, None)

    def close(self) -> None:
        """End the program's processes and remove its files."""
        self._resources.close()

    def _run(self, job: Job, data: bytes, hidden: bool, input_file: str | None) -> Run:
        if self._site.stop.is_set():
            raise Stopped
        if self.compile_error is not None:
            return Run(b"", self.compile_error, Verdict.COMPILE_ERROR, "It doesn't compile.")
        return (self._hidden if hidden else self._visible).run(job, data, self._limits, input_file)

    def _prepare_python(self, sources: Sources) -> None:
        files, main, action = dict(sources.files), sources.main, "script"
        if sources.language == "notebook":
            action = "notebook"
            try:
                files[main] = self.source_text = notebook_code(files[main])
            except ValueError as error:
                self.compile_error = f"{main} is not a notebook that can be read: {error}"
                return
        _write(self._site.folder / "source", files)
        if (name := self.assignment.input_file) and os.name == "posix":
            # Many scripts look for the file beside themselves.
            with contextlib.suppress(FileExistsError):
                (self._site.folder / "source" / main).with_name(name).symlink_to("/dev/stdin")
        self._job = Job(
            python={
                "action": "text" if sources.function else action,
                "path": self._site.inside(f"source/{main}"),
                "function": sources.function or "",
                "search_path": [str(folder) for folder in site_folders()],
            }
        )
        if self._job.python and action == "script":
            check = Job(python={**self._job.python, "action": "check"})
            self.compile_error = _complaint(self._visible.run(check, b"", _COMPILER_LIMITS))

    def _compile(self, sources: Sources) -> None:
        language = COMPILED[sources.language]
        self._limits = dataclasses.replace(
            self._limits, spare_seconds=language.spare_seconds, spare_mib=language.spare_mib
        )
        argv, tools, self.compile_error = self._build(sources, self._site)
        self._job = Job(tuple(argv))
        self._tools += tools
        compiler = (tools[0], self._site.sandbox is not None)
        if self.compile_error is not None and compiler not in _sound_compilers:
            self._check_compiler(sources.language)
        _sound_compilers.add(compiler)

    def _build(self, sources: Sources, site: Site) -> tuple[list[str], list[Path], str | None]:
        recipe = COMPILED[sources.language].recipe(sources, site, self._limits.memory_mib)
        _write(site.folder / "source", recipe.files)
        complaints = []
        with contextlib.closing(Runner(site, recipe.tools, compiles=True)) as runner:
            for command in recipe.compile:
                built = runner.run(Job(tuple(command)), b"", _COMPILER_LIMITS)
                if built.failure is None:
                    return recipe.run, recipe.tools, None
                complaints.append(_complaint(built))
                if built.failure is not Verdict.RUNTIME_ERROR:
                    break  # Another try would only reach the same limit.
        return recipe.run, recipe.tools, complaints[0]

    def _check_compiler(self, language: str) -> None:
        """Make sure that a compile error is the student's: a broken compiler fails everyone."""
        name, text = COMPILED[language].trivial
        trivial = Sources(language, PurePosixPath(name), (), {PurePosixPath(name): text})
        with _build_folder() as folder:
            site = dataclasses.replace(self._site, folder=Path(folder).resolve())
            _, tools, complaint = self._build(trivial, site)
        if complaint is not None:
            where = " in the sandbox" if site.sandbox else ""
            raise OSError(f"{tools[0]} can't compile even an empty program{where}: {complaint}")

    def _prepare_command(self, command: Sequence[str]) -> None:
        """Copy in each file or folder that the command names, and point the command at it."""
        argv = [str(find_tool("run the command", command[0])), *command[1:]]
        for index, word in enumerate(argv):
            if not os.path.exists(word):  # noqa: PTH110 - Path.exists raises on a long word
                continue
            path = Path(os.path.normpath(Path(word).absolute()))
            if (index == 0 and command[0] == Path(command[0]).name) or is_installed(path):
                self._tools.append(path)
                argv[index] = str(path)
                continue
            copy = f"source/{index}/{path.name}"
            for file in checked(folder_files(path)):
                if file.origin != self.assignment._path:
                    target = self._site.folder / copy / (file.name if path.is_dir() else "")
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(file.read())
                    target.chmod(0o755)
            argv[index] = self._site.inside(copy)
        self._job = Job(tuple(argv))


def _build_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="fritillus-", ignore_cleanup_errors=True)


def _write(folder: Path, files: Mapping[PurePosixPath, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="replace"))


def _complaint(compiled: Run) -> str | None:
    if compiled.failure is None:
        return None
    if compiled.failure is Verdict.RUNTIME_ERROR and (said := compiled.stderr or compiled.text):
        return said.strip()
    return f"The compiler was stopped. {compiled.message}"
