"""Every private name that the grading tests use. When the grader's code moves, only this changes.

A test belongs on the public functions and commands. It comes here only if it needs thousands of
runs, an input that is no case, or a fault that can't be brought about for real.
"""

import dataclasses
import functools
import json
from pathlib import Path
from types import SimpleNamespace

# Loaded now, since pytester forgets the modules that a session imports, and cases with them.
import fritillus.grading._output.pages
import fritillus.grading._testing.scoring
from fritillus import _files
from fritillus.cli._exit import exit_cleanly
from fritillus.grading import _classroom, _similar, cases
from fritillus.grading._competition.pairings import in_rounds, missing_link, pairings
from fritillus.grading._diagnosis.catalog import CATALOG
from fritillus.grading._diagnosis.shrinking import MOST_RUNS
from fritillus.grading._gradebook.fingerprints import of_assignment as fingerprint_of
from fritillus.grading._grader import grade_with, open_program
from fritillus.grading._intake.files import File, folder_files
from fritillus.grading._intake.roster import distinct_names, read_roster
from fritillus.grading._intake.sources import find_programs
from fritillus.grading._judge import Judge
from fritillus.grading._kit.checker import judging as kit_judging
from fritillus.grading._kit.checker.tables import Tables
from fritillus.grading._kit.facts import facts
from fritillus.grading._live import bridge
from fritillus.grading._portable.forms import Answer
from fritillus.grading._portable.habits import MOST_TRIALS, Habit, Ran, find_habit
from fritillus.grading._portable.marking import Marker
from fritillus.grading._portable.scoring import Tally, settle
from fritillus.grading._running import java_archives, launchers, meter, runner, sandbox, streams
from fritillus.grading._running._inside.written import MARK, written
from fritillus.grading._running.feed import Feed
from fritillus.grading._running.java import read_java
from fritillus.grading._running.session import Ended
from fritillus.grading._testing.live import CannotTest, Live

__all__ = [
    "CATALOG",
    "MARK",
    "MOST_RUNS",
    "MOST_TRIALS",
    "Answer",
    "CannotTest",
    "Ended",
    "Feed",
    "File",
    "Habit",
    "Live",
    "Marker",
    "Ran",
    "Tally",
    "distinct_names",
    "exit_cleanly",
    "find_habit",
    "fingerprint_of",
    "in_rounds",
    "meter",
    "missing_link",
    "open_program",
    "pairings",
    "read_roster",
    "settle",
    "written",
]

_GRADING = Path(fritillus.grading.__file__).parent
DRAFTS = _files.DRAFTS
LIKENESSES_FILE = _GRADING / "_similar/shipped.json"
# Code that a kit must hold, and code that it must not.
JUDGING_CODE = _GRADING / "_portable/marking.py"
SOLVING_CODE = [
    _GRADING / "_cases.py",
    *(file for file in _GRADING.glob("_problems/[a-z]*.py") if "advice" not in file.name),
    *_GRADING.glob("_judge_package/templates/*/solution.py.jinja"),
]


# Grading without a process


def model_of(assignment):
    """The problem's own reading of inputs, and its predictions for each known mistake."""
    return assignment._problem


def form_of(assignment):
    """What reads the answers out of an output."""
    return assignment._problem.form()


def finished_run(printed, errors, failure):
    """What a built program's `run` returns."""
    return runner.Run(printed.encode(), errors, failure)


def runner_of(program):
    """The function through which a marker runs a program."""

    def run(text, habit):
        done = program.run(text)
        return Ran(done.text, done.stderr, str(done.failure or ""))

    return run


def report_of(assignment, program, *, diagnose):
    """The grader's report on anything that runs as a built program does."""
    return grade_with(Judge(assignment, program), "student_01", diagnose=diagnose)


@functools.cache
def _kit_facts(assignment):
    return json.loads(facts(assignment, cases(assignment), {}))


def _kit_judge(assignment, program):
    known = _kit_facts(assignment)
    stand_in = SimpleNamespace(run=runner_of(program), source_text=program.source_text)
    return kit_judging.Judge(known, stand_in, [kit_judging.Case(*row) for row in known["cases"]])


def kit_points(assignment, program):
    """The score that `check.py` would give such a program."""
    return round(_kit_judge(assignment, program).points, 2)


def kit_findings(assignment, program):
    """Its score, the names of its mistakes, a small failing input, and that input's explanation."""
    judge = _kit_judge(assignment, program)
    mistakes, example = judge.diagnose()
    explanation = judge.problem.explain(judge.form.items(example)[0]) if example else ""
    return SimpleNamespace(
        points=round(judge.points, 2), mistakes=mistakes, input=example, explanation=explanation
    )


def kit_answer(assignment, text):
    """The answer that a kit has for an input, or None."""
    try:
        return Tables(_kit_facts(assignment)).solve(text)
    except KeyError:
        return None


# Looking inside


def likeness(path, problem):
    """The digest that look-alikes share."""
    return _similar.likeness(find_programs(folder_files(path), problem, None)[0], problem)


def java_classes(source):
    """The public class of a file named File.java, and the one to run."""
    return dataclasses.astuple(read_java(source, "File"))


def command_of(program):
    """The words that start a compiled program."""
    return program._job.argv


def sandbox_command(tool):
    """The words that start bubblewrap, for a program that needs that tool."""
    box = sandbox.Sandbox("bwrap", True)
    return box.command(tool.parent, writable=False, tools=[tool], private=[])


def note_who_is_graded(monkeypatch, names):
    """Adds to `names` each student whose work a class's run opens."""
    grade_student = _classroom.grade_student

    def noted(assignment, task, *others):
        names.append(task.record.name)
        return grade_student(assignment, task, *others)

    monkeypatch.setattr(_classroom, "grade_student", noted)


# Other machines, and their faults


def without_fork(monkeypatch):
    """Each run is a new process, as on Windows."""
    monkeypatch.setattr(launchers, "new_launcher", launchers.DirectLauncher)


def can_fork():
    return launchers.new_launcher is not launchers.DirectLauncher


def before_the_launcher(monkeypatch, code):
    """The process that forks each run first runs this line of Python."""
    real = launchers._python
    monkeypatch.setattr(launchers, "_python", lambda *a: real(*a[:2], f"{code}; {a[2]}"))


def before_output_is_read(monkeypatch, action):
    """Calls `action` with a run's output file, each time that one is about to be read."""
    read = streams.Streams.read

    def later(self, number, most, **options):
        action(self.files[number])
        return read(self, number, most, **options)

    monkeypatch.setattr(streams.Streams, "read", later)


def limit_address_space(monkeypatch, size):
    backstops = runner._backstops
    monkeypatch.setattr(runner, "_backstops", lambda x: {**backstops(x), "RLIMIT_AS": size})


def always_waiting_for_a_processor(monkeypatch, *, given_up_after):
    monkeypatch.setattr(runner.Limits, "clock_seconds", given_up_after)
    monkeypatch.setattr(meter, "_wants_to_run", lambda _: True)


def limit_processes(monkeypatch, most):
    monkeypatch.setattr(runner, "MOST_PROCESSES", most)


def limit_calls_in_a_test(monkeypatch, most):
    monkeypatch.setattr(bridge, "MOST_REQUESTS", most)


def without_waiting_for_held_files(monkeypatch):
    monkeypatch.setattr(_files, "_PAUSES", ())


def as_if_java_was_often_built(monkeypatch, javac):
    """The next build then makes the archive of the JDK's classes."""
    if javac not in java_archives._made:
        monkeypatch.setitem(java_archives._builds, javac, java_archives.BUILDS_WITHOUT)
