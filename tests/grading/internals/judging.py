"""Private names for tests that read, judge and diagnose thousands of outputs."""

import dataclasses
import functools
from pathlib import Path
from types import SimpleNamespace

import fritillus.grading
from fritillus.grading import Case, Verdict, cases
from fritillus.grading._core.advice import SLIPS, SYMPTOMS
from fritillus.grading._core.answers import Answer
from fritillus.grading._core.habits import MOST_TRIALS, Habit, find_habit
from fritillus.grading._core.judge import Judge
from fritillus.grading._core.model import Run
from fritillus.grading._core.plain_format import PlainFormat
from fritillus.grading._core.scoring import report_on, settle
from fritillus.grading._core.shrinking import MOST_RUNS
from fritillus.grading._kit.known_answers import KnownAnswers
from fritillus.grading._publish.kit import kit_facts
from fritillus.grading._run import java_archives, versions
from fritillus.grading._run.host.scratch import MARK, written
from fritillus.grading._run.java import read_java

__all__ = [
    "MARK",
    "MOST_RUNS",
    "MOST_TRIALS",
    "Answer",
    "Habit",
    "PlainFormat",
    "Run",
    "find_habit",
    "settle",
    "versions",
    "written",
]

_GRADING = Path(fritillus.grading.__file__).parent
# Code that a kit must hold, and code that it must not.
JUDGING_CODE = _GRADING / "_core/judge.py"
SOLVING_CODE = [
    _GRADING / "_assignment/named_cases.py",
    *(f for f in _GRADING.glob("_problems/*/[a-z]*.py") if f.stem != "answers"),
    *_GRADING.glob("_problems/*/templates/reference.py.jinja"),
]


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
    program = SimpleNamespace(run=lambda text, habit, hidden: run(text, habit), version_gap="")
    judge = Judge(assignment._problem, program, assignment)
    judge._habit = (habit or Habit())._replace(mute=True)
    return lambda text, expected: judge._judge(Case("", "", "", 0, True, text, expected)).result


def learnt_checker(assignment, run, form=None):
    """Like `checker`, for a program whose habit and layout are found on the probes."""

    def run_or_crash(text, habit, hidden):
        try:
            return run(text)
        except ValueError:  # It was tried on another spelling of the input.
            return Run("", "", Verdict.RUNTIME_ERROR)

    program = SimpleNamespace(run=run_or_crash, source_text="", language="", version_gap="")
    judge = Judge(SimpleNamespace(format=form or form_of(assignment)), program, assignment)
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


def java_classes(source):
    """The public class of a file named File.java, and the one to run."""
    return dataclasses.astuple(read_java(source, "File"))


def command_of(program):
    """The words that start a compiled program."""
    return program.built.job.argv


def as_if_java_was_often_built(monkeypatch, javac):
    """The next build then makes the archive of the JDK's classes."""
    if javac not in java_archives._made:
        monkeypatch.setitem(java_archives._builds, javac, java_archives.BUILDS_WITHOUT)
