"""Finds how a program wants its input, by trying it on a few easy items."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from .answers import Answer, Format, one_each
from .model import LIMITS, Run, Verdict

MOST_TRIALS = 50
_MOST_SLOW_TRIALS = 3
_MOST_FILES = 8
_MOST_WAYS_RESPELLED = 2
_GIVEN_NAME, _OUTPUT_NAME = "input.txt", "output.txt"
# In place of `arguments`, this stands for the words of the input's first line.
_THE_INPUT = ("{}",)
_MISSING_FILE = re.compile(
    r"^FileNotFoundError: .*['\"](.+)['\"]$|(?:FileNotFound|NoSuchFile)Exception: (.+?)"
    r"(?: \([^()]*\))?$",
    re.MULTILINE,
)
_OPENS_A_FILE = re.compile(r"open|File|fstream|Path|read_to_string")
_TAKES_ARGUMENTS = re.compile(r"\barg[sv] ?\[ ?\d|argparse|env::args")
_FILE_IN_CODE = re.compile(
    r"""(?:open|File|Reader|Writer|Stream|Path|Paths\.get|Path\.of|fstream \w{1,30}) ?[({] ?"""
    r"""r?(["'])([^"'\n]{1,200})\1|(["'])([^"'\n]{1,200}\.(?i:txt|in|out|dat|csv|text))\3"""
)
_IS_FOR_ANSWERS = re.compile(r"(?:out|ans|result|sol)[^/\\]*$", re.IGNORECASE)
_IS_CODE = re.compile(r"\.(?:py|java|c|cpp|h|rs)$")


class Habit(NamedTuple):
    """How a program is given its input, and where its answers are.

    `files` are paths at which it finds the input, `stdin` replaces standard input, `arguments` go
    on its command line, and `keyboard` gives it a line at a time. `spelling` is the format's.
    With `alone`, the name of a slip, each item gets a run of its own, in which it is repeated to
    fill the run if `filled`. With `writes`, its answers are what it writes to files, and not what
    it prints. `preamble` is what it prints before it has read anything, if that looks like answers.
    `spread` says that an answer takes many lines, so each item needs a run of its own to tell them
    apart. `mute` says that no way of asking got an answer.
    """

    files: tuple[str, ...] = ()
    stdin: str | None = None
    keyboard: bool = False
    spelling: str = ""
    alone: str = ""
    filled: bool = True
    mute: bool = False
    arguments: tuple[str, ...] = ()
    writes: bool = False
    preamble: str = ""
    spread: bool = False

    @property
    def inputs(self) -> list[str]:
        """The `files` that it seems to read. One that it writes is there only for its folder."""
        return [name for name in self.files if not (self.writes and _IS_FOR_ANSWERS.search(name))]

    def slips(self, items: int) -> tuple[str, ...]:
        """What is wrong with this habit, on an input of so many items."""
        file = "asks-for-a-file" if self.stdin else "reads-a-file" if self.inputs else ""
        if self.arguments:
            file = "data-as-arguments" if self.arguments == _THE_INPUT else "file-as-argument"
        names = (
            file,
            self.spelling.partition(":")[0],
            self.alone if items > 1 else "",
            "writes-a-file" if self.writes else "",
        )
        return tuple(filter(None, names))


# Runs the program on a text, with the habit's files, arguments and standard input.
RunFunction = Callable[[str, Habit], Run]


class Reply(NamedTuple):
    """A run and all the answers in it. `answers` has one for each item, or is None."""

    run: Run
    asked: int
    found: list[Answer]
    answers: list[Answer] | None


def ask(form: Format, run: RunFunction, habit: Habit, items: Sequence[str]) -> Reply:
    """Put the items to the program in one run."""
    text = form.text(items, habit.spelling)
    if habit.arguments == _THE_INPUT:
        habit = habit._replace(arguments=tuple(text.partition("\n")[0].split()))
    ran = run(text, habit)
    ran = ran._replace(
        output=ran.written if habit.writes else ran.output.removeprefix(habit.preamble)
    )
    cut_off = ran.failure in LIMITS
    # The output limit may have cut the last line anywhere.
    whole = ran.output.rpartition("\n")[0] if ran.failure is Verdict.OUTPUT_LIMIT else ran.output
    found = form.joined(whole) if habit.spread else form.read(whole, len(items))
    return Reply(ran, len(items), found, one_each(found, len(items), cut_off=cut_off))


def ask_alone(form: Format, run: RunFunction, habit: Habit, item: str) -> Reply:
    """Put one item to the program. It is repeated for programs that read a fixed number."""
    count = (form.run_size or 1) if habit.filled else 1
    ran, _, found, answers = ask(form, run, habit, [item] * count)
    if answers:
        slips = tuple(dict.fromkeys(answers[0].slips + answers[-1].slips))
        return Reply(ran, count, found, [answers[0]._replace(slips=slips)])
    return Reply(ran, count, found, one_each(found, 1))


def find_habit(form: Format, run: RunFunction, source: str = "") -> Habit:
    """The plainest way of giving the input on which the program does best.

    `source` is its code, if that is known. This takes at most `MOST_TRIALS` runs.
    """
    search = _Search(form, run)
    best = plain = search.together(Habit(), search.probes)
    if plain.reply.run.failure is Verdict.COMPILE_ERROR:
        return Habit(mute=True)
    if not plain.is_perfect and plain.reply.found and search.find_preamble(plain):
        best = plain = search.together(Habit(), search.probes)
    files = _files_wanted(plain.reply.run.stderr, source, search.probes[0])
    for habit in () if plain.right else search.habits(_ways_in(files, source)):
        if best.is_perfect or search.slow >= _MOST_SLOW_TRIALS:
            break
        best = max(best, search.together(habit, search.probes), key=_Trial.rank)
    if not (best.reply.answers or search.slow >= _MOST_SLOW_TRIALS):
        typed = search.together(best.habit._replace(keyboard=True), search.probes)
        best = max(best, typed, key=_Trial.rank)
    habit = best.habit if best.is_perfect else search.one_at_a_time(best)
    return habit._replace(mute=not search.has_answered)


class _Trial(NamedTuple):
    habit: Habit
    reply: Reply
    right: set[str]
    is_perfect: bool

    def rank(self) -> tuple[int, bool, bool]:
        """A program that is wrong on every probe still shows how it reads, by answering them.

        Answering only some is too weak a sign for the many ways that need a keyboard.
        """
        answers_some = bool(self.reply.found) and not self.habit.keyboard
        return len(self.right), bool(self.reply.answers and not self.right), answers_some


class _Search:
    def __init__(self, form: Format, run: RunFunction) -> None:
        self._form, self._run = form, run
        self._runs: dict[tuple[str, Habit], Run] = {}
        self._wanted = {item: form.read(text, 1)[0] for item, text in form.probes}
        self.probes = list(self._wanted)[: form.run_size]
        self.slow, self.has_answered = 0, False
        self._preamble = ""

    def find_preamble(self, plain: _Trial) -> bool:
        """Whether it answers before it is asked, as with a test of its own left at the top.

        What it prints with no input at all can't be one of several guesses at an answer.
        """
        outputs = (self._run_once("", Habit()).output, plain.reply.run.output)
        lines = os.path.commonprefix(outputs).rpartition("\n")[0]  # noqa: RUF071
        self._preamble = f"{lines}\n" if self._form.read(lines, 1) else ""
        return bool(self._preamble)

    def habits(self, ways_in: list[Habit]) -> Iterator[Habit]:
        """Other ways to give the input, the plainest first."""
        yield from ways_in
        # A way that changes nothing in the run is seldom the program's.
        plain = self.together(Habit(), self.probes).reply.run
        likely = sorted(ways_in, key=lambda way: self.together(way, self.probes).reply.run == plain)
        for way in (Habit(), *likely[:_MOST_WAYS_RESPELLED]):
            for spelling in self._form.spellings:
                yield way._replace(spelling=spelling)
        for spelling in self._form.typed_spellings:
            yield Habit(keyboard=True, spelling=spelling)

    def together(self, habit: Habit, probes: list[str]) -> _Trial:
        """One run, read in every way: past its preamble, for what it writes, and as spread out."""
        places = dict.fromkeys([(False, ""), (False, self._preamble), (True, "")])
        trials = (
            self._read(habit._replace(writes=writes, preamble=preamble, spread=spread), probes)
            for spread in (False, True)
            for writes, preamble in places
        )
        return max(trials, key=lambda trial: (*trial.rank(), trial.is_perfect))

    def _read(self, habit: Habit, probes: list[str]) -> _Trial:
        items = list(islice(cycle(probes), self._form.run_size or len(probes)))
        reply = ask(self._form, self._run_once, habit, items)
        given = reply.answers or reply.found
        right = {item for item, answer in zip(probes, given) if self._is_right(item, answer)}
        # Dealt out in another way, the numbers can still get answers, and by luck a right one.
        is_doubtful = habit.spelling and len(right) < 2 and probes[0] not in right
        if is_doubtful and not all(map(self._form.concerns, items, given)):
            return _Trial(habit, reply._replace(found=[], answers=None), set(), False)
        return _Trial(habit, reply, right, bool(reply.answers) and len(right) == len(probes))

    def one_at_a_time(self, best: _Trial) -> Habit:
        """The habit with a run for each item, if that gets right what one run can't."""
        for filled in (True, False) if self._form.run_size else (True,):
            habit = best.habit._replace(filled=filled)
            right = [p for p in self.probes if p in best.right or self._is_right_alone(habit, p)]
            if len(right) > max(1, len(best.right)):
                # A crash on one probe may have cost the others, and that is no habit.
                again = best if right == self.probes else self.together(best.habit, right)
                if again.is_perfect:
                    break
                slip = "state-carried-over" if again.reply.answers else "only-first-case"
                return habit._replace(alone=slip)
            if best.reply.answers:
                break
        return best.habit

    def _is_right_alone(self, habit: Habit, item: str) -> bool:
        if self.slow > _MOST_SLOW_TRIALS or len(self.probes) == 1:
            return False
        answers = ask_alone(self._form, self._run_once, habit, item).answers
        return answers is not None and self._is_right(item, answers[0])

    def _is_right(self, item: str, answer: Answer) -> bool:
        return self._form.earns("probe", self._wanted[item], answer)

    def _run_once(self, text: str, habit: Habit, /) -> Run:
        key = text, habit._replace(writes=True, preamble="", spread=False)
        if key not in self._runs:
            ran = self._runs[key] = self._run(*key)
            answers = any(self._form.read(each, 1) for each in (ran.output, ran.written))
            self.slow += ran.failure is Verdict.TIME_LIMIT and not answers
            self.has_answered |= answers
        return self._runs[key]


def _ways_in(files: tuple[str, ...], source: str) -> list[Habit]:
    """The ways to give the input besides standard input, as far as the code may want them."""
    ways = [Habit(files)] if files else []
    takes_arguments = _TAKES_ARGUMENTS.search(source)
    ways += [Habit(arguments=_THE_INPUT)] if takes_arguments else []
    if source and not _OPENS_A_FILE.search(source):
        return ways
    given = (_GIVEN_NAME, f"{_GIVEN_NAME}.txt", *filter(_IS_FOR_ANSWERS.search, files))
    names = [(_GIVEN_NAME,), (_GIVEN_NAME, _OUTPUT_NAME)]
    asking = [Habit(given, "".join(f"{name}\n" for name in each)) for each in names]
    taking = [Habit(given, arguments=each) for each in names]
    # The order matters to a program that hangs without its file, since that ends the search.
    return taking + ways + asking if takes_arguments else ways + asking + taking


def _files_wanted(errors: str, source: str, typed: str) -> tuple[str, ...]:
    """The paths that the program may look for: those in its error message, then in its code."""
    missing = [(python or java) for python, java in _MISSING_FILE.findall(errors)]
    # A program that asks for a name takes the first line for one, or its first word.
    word = re.compile(rf"(?:.*[/\\])?{re.escape(typed.split()[0])}(?:\.\w+)?")
    names = [name for name in missing if typed not in name and not word.fullmatch(name)]
    names += [match[1] or match[3] for match in _FILE_IN_CODE.findall(source)]
    paths = dict.fromkeys(name.replace("\\\\", "\\") for name in names)
    return tuple(path for path in paths if not _IS_CODE.search(path))[:_MOST_FILES]
