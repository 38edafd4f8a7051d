"""Every private name that the grading tests use. When the grader's code moves, only this changes.

A test belongs on the public functions and commands. It comes here only if it needs thousands of
runs, an input that is no case, or a fault that can't be brought about for real.
"""

import dataclasses
import functools
from pathlib import Path
from types import SimpleNamespace

import psutil

# Loaded now, since pytester forgets the modules that a session imports, and cases with them.
import fritillus.grading._output.pages
import fritillus.grading._pytest.outcomes
from fritillus import _files
from fritillus._decoding import source_text
from fritillus.cli._exit import exit_cleanly
from fritillus.grading import Case, _classroom, cases
from fritillus.grading._competition.pairings import in_rounds, missing_link, pairings
from fritillus.grading._core.advice import SLIPS, SYMPTOMS
from fritillus.grading._core.answers import Answer
from fritillus.grading._core.habits import MOST_TRIALS, Habit, find_habit
from fritillus.grading._core.judge import Judge
from fritillus.grading._core.model import Run
from fritillus.grading._core.scoring import report_on, settle
from fritillus.grading._core.shrinking import MOST_RUNS
from fritillus.grading._downloads.roster import distinct_names, read_roster
from fritillus.grading._grade import open_program
from fritillus.grading._gradebook import look_alikes
from fritillus.grading._gradebook.fingerprints import of_assignment as fingerprint_of
from fritillus.grading._intake.files import File, folder_files
from fritillus.grading._intake.programs import find_programs
from fritillus.grading._kit.known_answers import KnownAnswers
from fritillus.grading._live import bridge
from fritillus.grading._live.session import Ended, Session
from fritillus.grading._publish.kit import kit_facts
from fritillus.grading._pytest.live import CannotTest, Live
from fritillus.grading._run import java_archives, launcher, runner, streams
from fritillus.grading._run.host.scratch import MARK, written
from fritillus.grading._run.java import read_java
from fritillus.grading._sandbox import bubblewrap, meter
from fritillus.grading._sandbox.unconfined import Unconfined

__all__ = [
    "MARK",
    "MOST_RUNS",
    "MOST_TRIALS",
    "Answer",
    "CannotTest",
    "Ended",
    "File",
    "Habit",
    "Live",
    "Run",
    "Session",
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
LIKENESSES_FILE = _GRADING / "_gradebook/shipped.json"
# Code that a kit must hold, and code that it must not.
JUDGING_CODE = _GRADING / "_core/judge.py"
SOLVING_CODE = [
    _GRADING / "_assignment/named_cases.py",
    *(f for f in _GRADING.glob("_problems/*/[a-z]*.py") if f.stem != "answers"),
    *_GRADING.glob("_problems/*/templates/reference.py.jinja"),
]


# Grading without a process


def model_of(assignment):
    """The problem's solver, and its predictions for each known mistake."""
    return assignment._problem


def form_of(assignment):
    """What reads the answers out of an output."""
    return assignment._problem.format


def mistake_names(assignment):
    """Every mistake that a report on the assignment can name."""
    return [*SLIPS, *SYMPTOMS, *form_of(assignment).slips, *model_of(assignment).advice]


def checker(assignment, run, habit=None):
    """A function from an input and its answer to the result, for a program of that habit."""
    program = SimpleNamespace(run=lambda text, habit, hidden: run(text, habit))
    judge = Judge(assignment._problem, program, assignment)
    judge._habit = (habit or Habit())._replace(mute=True)
    return lambda text, expected: judge._judge(Case("", "", "", 0, True, text, expected)).result


def report_of(assignment, program, *, diagnose, problem=None):
    """The grader's report on anything that runs as a built program does."""
    judge, named = Judge(problem or assignment._problem, program, assignment), cases(assignment)
    return report_on(judge, "student_01", named, [*map(judge.check, named)], diagnose=diagnose)


@functools.cache
def _kit_problem(assignment):
    return KnownAnswers(kit_facts(assignment, [])["tables"])


def kit_report(program, *, diagnose=True):
    """The report that `check.py` would give such a program."""
    problem = _kit_problem(program.assignment)
    return report_of(program.assignment, program, diagnose=diagnose, problem=problem)


def kit_answer(assignment, text):
    """The answer that a kit has for an input, or None."""
    try:
        return _kit_problem(assignment).solve(text)
    except KeyError:
        return None


# Looking inside


def likeness(path, problem):
    """The digest that look-alikes share."""
    return look_alikes.likeness(
        find_programs(folder_files(path), source_text, problem, None)[0], problem
    )


def java_classes(source):
    """The public class of a file named File.java, and the one to run."""
    return dataclasses.astuple(read_java(source, "File"))


def command_of(program):
    """The words that start a compiled program."""
    return program.built.job.argv


def sandbox_command(tool):
    """The words that start bubblewrap, for a program that needs that tool."""
    box = bubblewrap.Bubblewrap("bwrap", True)
    return box.command(tool.parent, writable=False, tools=[tool], private=[])


def note_who_is_graded(monkeypatch, names):
    """Adds to `names` each student whose work a class's run opens."""
    grade_student = _classroom.grade_student

    def noted(assignment, task, *others):
        names.append(task.record.name)
        return grade_student(assignment, task, *others)

    monkeypatch.setattr(_classroom, "grade_student", noted)


# Other machines, and their faults


class _MeteredLauncher(launcher.PlainLauncher):
    def meter(self, *, from_now=False):
        def find():
            first = psutil.Process(self._process.pid)
            return meter.Processes([first, *meter.descendants(first)])

        return meter.ProcessMeter(find, from_now=from_now)


def without_fork(monkeypatch):
    """Each run is a new process, as on Windows."""
    if can_fork():
        monkeypatch.setattr(Unconfined, "new_launcher", _MeteredLauncher)


def can_fork():
    return Unconfined.new_launcher.forks


def before_the_launcher(monkeypatch, code):
    """The process that forks each run first runs this line of Python."""
    monkeypatch.setattr(
        "fritillus.grading._sandbox.forking.host_command",
        lambda *given: launcher.host_command(*given[:2], f"{code}; {given[2]}"),
    )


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


def meter_on_clock(monkeypatch, monotonic, process):
    """A meter of the process, which reads the time from that function."""
    for module in (launcher, meter):
        monkeypatch.setattr(module, "time", SimpleNamespace(monotonic=monotonic))
    return meter.ProcessMeter(lambda: meter.Processes([process]))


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
