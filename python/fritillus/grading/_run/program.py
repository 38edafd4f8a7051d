"""A program that has been built, and can be run on any input."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import re
import threading
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from .._core.habits import Habit
from .._core.model import Run, Verdict
from .building import COMPILER_LIMITS, build, complaint, on_python
from .code import Command, Sources
from .host.scratch import MARK
from .launcher import Job
from .machine import MIB
from .pool import Stopped
from .runner import Limits, Runner
from .sandbox import Needs, Sandbox
from .scratch import Layout, lay_out, relocated, root_of
from .versions import NO_MODULE, TOO_OLD, gap_in_a_crash, newer_python, version_gap
from .windows_names import as_written, storable

_PLAIN = Habit()
_LOOKS_BESIDE_ITSELF = re.compile(r"__file__|__dirname|sys\.(?:path|argv)\[0\]|import\.meta")


class Program:
    """Close it when done.

    Each input is also put in `input_file`, if that is named. `private` lists files and folders
    that the sandbox must hide even if they lie among the system's. Setting `stop` makes a run in
    another thread raise `Stopped`. `version_gap` says why it can't run, if that is the cause.
    """

    def __init__(
        self,
        code: Sources | Command,
        limits: Limits,
        sandbox: Sandbox,
        *,
        input_file: str | None = None,
        private: Sequence[Path] = (),
        stop: threading.Event | None = None,
    ) -> None:
        self.language = code.language if isinstance(code, Sources) else "command"
        self.file = str(code.main) if isinstance(code, Sources) else ""
        self.isolation = sandbox.name
        self._input_file, self._stop = input_file, stop or threading.Event()
        given, code = code, storable(code) if isinstance(code, Sources) else code
        self.code = code
        self._main = code.main if isinstance(code, Sources) else PurePosixPath()
        self._rebuild = functools.partial(
            Program, limits=limits, sandbox=sandbox, private=private, stop=self._stop
        )
        self._relocated: dict[frozenset[str], Program] = {}
        self._runners: dict[object, Runner] = {}
        self.needs_newer_python = False
        with contextlib.ExitStack() as resources:
            self.folder = resources.enter_context(sandbox.new_build(private, self._stop))
            self.built = built = build(code, self.folder, limits)
            self.source_text = built.text
            self._runs_from_a_copy = bool(built.script and _LOOKS_BESIDE_ITSELF.search(built.text))
            self._open_runners = resources.enter_context(contextlib.ExitStack())
            self.compile_error = built.error
            if built.error and isinstance(given, Sources):
                self.compile_error = as_written(built.error, given)
            if built.check:
                self.compile_error = complaint(self._start(built.check, "", COMPILER_LIMITS))
            error, tool = self.compile_error, next(iter(built.tools), None)
            self.version_gap = version_gap(self.language, error, tool) if error else ""
            self.resources = resources.pop_all()

    def run(self, text: str, habit: Habit = _PLAIN, *, hidden: bool = False) -> Run:
        """Run the program on an input, which reaches it as its habit says."""
        if self._stop.is_set():
            raise Stopped
        if self.compile_error is not None:
            message = f"It doesn't compile. {self.version_gap}".strip()
            return Run("", self.compile_error, Verdict.COMPILE_ERROR, message)
        files = (*habit.files, *filter(None, [self._input_file]))
        roots = frozenset(filter(None, map(root_of, files)))
        program = self._looking_in_scratch(roots) if roots else self
        return program._feed(text, habit._replace(files=files), hidden)

    def close(self) -> None:
        """End the program's processes and remove its files."""
        self.resources.close()

    def _looking_in_scratch(self, roots: frozenset[str]) -> Program:
        """This program, rebuilt to look in its scratch folder for paths that start with `roots`."""
        if roots not in self._relocated:
            code = relocated(self.code, roots)
            if code == self.code:
                return self
            self._relocated[roots] = self._rebuild(code)
            self.resources.callback(self._relocated[roots].close)
        return self if self._relocated[roots].compile_error else self._relocated[roots]

    def _feed(self, text: str, habit: Habit, hidden: bool) -> Run:
        job, layout = self.built.job, Layout()
        if habit.keyboard:
            job = self.built.at_keyboard or dataclasses.replace(job, keyboard=True)
        if habit.files or self._runs_from_a_copy:
            # A script runs from a copy among the files, since many read or write beside themselves.
            main = self._main if self.built.script else PurePosixPath()
            depth = int(self._runs_from_a_copy)  # It may look in the folder above its own.
            layout = lay_out(habit.files, text.encode(), self.built.script, main.parent, {}, depth)
            if job.python:
                job = dataclasses.replace(job, python={**job.python, "path": main.name})
            elif self.built.script:
                job = dataclasses.replace(job, argv=(*job.argv[:-1], f"./{main.name}"))
        if job.python and habit.displays and job.python["action"] == "notebook":
            job = dataclasses.replace(job, python={**job.python, "action": "notebook-values"})
        if job.python:
            job = dataclasses.replace(job, python={**job.python, "arguments": [*habit.arguments]})
        else:
            job = dataclasses.replace(job, argv=job.argv + habit.arguments)
        if habit.writes:
            layout = dataclasses.replace(layout, collected=int(self.built.limits.output_mib * MIB))
        typed = text if habit.stdin is None else habit.stdin
        run = self._start(job, typed, self.built.limits, layout, habit, hidden)
        if job.python and run.failure and not (hidden or self.version_gap):
            self.version_gap = gap_in_a_crash(run.stderr, on_newer_python=self.needs_newer_python)
        output, _, written = run.output.partition(MARK) if habit.writes else (run.output, "", "")
        return run._replace(output=output, written=written)

    def _start(
        self,
        job: Job,
        typed: str,
        limits: Limits,
        layout: Layout | None = None,
        habit: Habit = _PLAIN,
        hidden: bool = False,
    ) -> Run:
        """Run the job, and again on the newest Python if ours may be too old for it."""

        def run(job: Job, needs: Needs) -> Run:
            # Hidden cases get a runner of their own, so that nothing seen in one
            # can be kept and printed in a visible case.
            if (key := (hidden, habit.variables, needs.tools)) not in self._runners:
                variables = {"ONLINE_JUDGE": "1", **dict(habit.variables)}
                self._runners[key] = Runner(dataclasses.replace(needs, variables=variables))
                self._open_runners.callback(self._runners[key].close)
            return self._runners[key].run(job, typed.encode(), limits, layout)

        first = None if self.needs_newer_python else run(job, Needs(self.folder, self.built.tools))
        is_sound = first and not (
            (first.failure or not first.output) and TOO_OLD.search(first.stderr)
        )
        if is_sound or not job.python or not (newer := newer_python()):
            assert first
            return first
        python = newer[1]
        second = run(on_python(python, job, self.folder), Needs(self.folder, (python,)))
        if job.python["action"] == "check":
            self.needs_newer_python = not second.failure
        elif (
            first and second.failure and any(s.search(second.stderr) for s in (TOO_OLD, NO_MODULE))
        ):
            return first
        return second
