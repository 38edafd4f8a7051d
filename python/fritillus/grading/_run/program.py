"""A program that has been built, and can be run on any input."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import threading
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from .._core.habits import Habit
from .._core.model import Run, Verdict
from .building import COMPILER_LIMITS, build, complaint
from .code import Command, Sources
from .host.scratch import MARK
from .machine import MIB
from .pool import Stopped
from .runner import Limits, Runner
from .sandbox import Needs, Sandbox
from .scratch import Layout, lay_out, relocated, root_of
from .windows_names import as_written, storable

_PLAIN = Habit()


class Program:
    """Close it when done.

    Each input is also put in `input_file`, if that is named. `private` lists files and folders
    that the sandbox must hide even if they lie among the system's. Setting `stop` makes a run in
    another thread raise `Stopped`.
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
        with contextlib.ExitStack() as resources:
            self.folder = resources.enter_context(sandbox.new_build(private, self._stop))
            self.built = built = build(code, self.folder, limits)
            self.source_text = built.text
            # Hidden cases get a runner of their own, so that nothing seen in one
            # can be kept and printed in a visible case.
            self._visible, self._hidden = (
                Runner(Needs(self.folder, built.tools)) for _ in range(2)
            )
            resources.callback(self._visible.close)
            resources.callback(self._hidden.close)
            self.compile_error = built.error
            if built.error and isinstance(given, Sources):
                self.compile_error = as_written(built.error, given)
            if built.check:
                self.compile_error = complaint(self._visible.run(built.check, b"", COMPILER_LIMITS))
            self.resources = resources.pop_all()

    def run(self, text: str, habit: Habit = _PLAIN, *, hidden: bool = False) -> Run:
        """Run the program on an input, which reaches it as its habit says."""
        if self._stop.is_set():
            raise Stopped
        if self.compile_error is not None:
            return Run("", self.compile_error, Verdict.COMPILE_ERROR, "It doesn't compile.")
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
        if habit.files:
            # A script runs from a copy among the files, since many look beside themselves.
            main = self._main if job.python else PurePosixPath()
            layout = lay_out(habit.files, text.encode(), self.built.script, main.parent, {})
            if job.python:
                job = dataclasses.replace(job, python={**job.python, "path": main.name})
        if job.python:
            job = dataclasses.replace(job, python={**job.python, "arguments": [*habit.arguments]})
        else:
            job = dataclasses.replace(job, argv=job.argv + habit.arguments)
        if habit.writes:
            layout = dataclasses.replace(layout, collected=int(self.built.limits.output_mib * MIB))
        typed = text if habit.stdin is None else habit.stdin
        runner = self._hidden if hidden else self._visible
        run = runner.run(job, typed.encode(), self.built.limits, layout)
        output, _, written = run.output.partition(MARK) if habit.writes else (run.output, "", "")
        return run._replace(output=output, written=written)
