"""Finds how a program wants its input and gives its answers, by trying it on a few easy items."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from . import clues, echo
from .answers import Answer, Format, as_seen, one_each
from .learning import learn
from .model import LIMITS, Run, Verdict
from .reading import Page, Reading

MOST_TRIALS = 60
_MOST_SLOW_TRIALS = 3
_MOST_WAYS_RESPELLED = 2
# Characters of output to learn from while the way to give the input is sought.
_MOST_STUDIED = 20_000
# Of a flood of output, so much is read for each item.
_FLOOD_READ = 800
# In place of `arguments`, this stands for the words of the input's first line.
_THE_INPUT = ("{}",)
# What a program may want typed after an item: to go on, and to stop.
_REPLIES = (("", ""), ("y", "n"), ("yes", "no"), ("1", "0"))


class Habit(NamedTuple):
    """How a program is given its input, and where its answers are.

    `files` are paths at which it finds the input, unless it only `logs` there. `stdin` replaces
    standard input, `arguments` go on its command line, `variables` in its environment, and
    `keyboard` gives it a line at a time. `spelling` is the format's, and `replies` are typed after
    the items. With `alone`, each item gets a run of its own, in which it is repeated to fill the
    run if `filled`. That is the name of a slip, or `spread` if only the reader needs it. With
    `writes`, its answers are what it writes to files, and with `displays` they include the values
    of a notebook's cells. `reading` finds them there, once any `echo` of the input is taken out.
    With `dialogs` it uses windows for both. `mute` says that no way of asking got an answer.
    """

    files: tuple[str, ...] = ()
    stdin: str | None = None
    keyboard: bool = False
    spelling: str = ""
    replies: tuple[str, ...] = ()
    alone: str = ""
    filled: bool = True
    mute: bool = False
    arguments: tuple[str, ...] = ()
    writes: bool = False
    variables: tuple[tuple[str, str], ...] = ()
    logs: bool = False
    displays: bool = False
    dialogs: bool = False
    echo: str = ""
    reading: Reading | None = None

    @property
    def inputs(self) -> list[str]:
        """The `files` that it seems to read. One that it writes is there only for its folder."""
        files = () if self.logs else self.files
        return [name for name in files if not (self.writes and clues.is_for_answers(name))]

    def slips(self, items: int) -> tuple[str, ...]:
        """What is wrong with this habit, on an input of so many items."""
        file = "asks-for-a-file" if self.stdin else "reads-a-file" if self.inputs else ""
        if self.arguments:
            file = "data-as-arguments" if self.arguments == _THE_INPUT else "file-as-argument"
        names = (
            file,
            *(each.partition(":")[0] for each in self.spelling.split("+") if each != "crlf"),
            "blank-line-between" if self.replies else "",
            self.alone if items > 1 and self.alone != "spread" else "",
            "writes-a-file" if self.writes else "",
            "uses-dialogs" if self.dialogs else "",
            "value-not-printed" if self.displays else "",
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
    typed = items
    if habit.replies:
        typed = [f"{item}\n{habit.replies[n == len(items)]}" for n, item in enumerate(items, 1)]
    opening, _, spelling = habit.spelling.rpartition("+")
    text = form.framed(form.text(typed, spelling), len(items), opening)
    if habit.arguments == _THE_INPUT:
        habit = habit._replace(arguments=tuple(text.partition("\n")[0].split()))
    ran = run(text, habit)
    ran = ran._replace(output=ran.written) if habit.writes else ran
    output = _legible(ran, len(items))
    found = form.read(echo.removed(habit.echo, output, items), habit.reading)
    answers = one_each(found, len(items), cut_off=ran.failure in LIMITS)
    if answers and habit.spelling.startswith("enter-first:"):
        ran = Run(output)  # We don't know how its menu is left, so it may end as it likes.
    return Reply(ran, len(items), found, answers)


def ask_alone(form: Format, run: RunFunction, habit: Habit, item: str) -> Reply:
    """Put one item to the program. It is repeated for programs that read a fixed number."""
    count = (form.run_size or 1) if habit.filled else 1
    ran, _, found, answers = ask(form, run, habit, [item] * count)
    if answers:
        slips = tuple(dict.fromkeys(answers[0].slips + answers[-1].slips))
        return Reply(ran, count, found, [answers[0]._replace(slips=slips)])
    return Reply(ran, count, found, one_each(found, 1))


def find_habit(form: Format, run: RunFunction, source: str = "", language: str = "") -> Habit:
    """The plainest way of giving the input on which the program does best, with its reading.

    `source` is its code, if that is known. This takes at most `MOST_TRIALS` runs.
    """
    search = _Search(form, run)
    best = plain = search.together(Habit(), search.probes)
    if plain.reply.run.failure is Verdict.COMPILE_ERROR:
        return Habit(mute=True)
    if language == "notebook" and not plain.right:
        best = max(best, search.together(Habit(displays=True), search.probes), key=_Trial.rank)
    ways = [] if best.right else _ways_in(plain.reply.run, source, search.probes[0])
    for habit in () if best.right else search.habits(ways):
        if best.is_perfect or search.slow >= _MOST_SLOW_TRIALS:
            break
        best = max(best, search.together(habit, search.probes), key=_Trial.rank)
    for habit in search.ways_to_go_on(best, source):
        if best.reply.answers or search.slow >= _MOST_SLOW_TRIALS:
            break
        trial = search.together(habit, search.probes)
        if trial.reply.answers or not habit.replies:
            best = max(best, trial, key=_Trial.rank)
    habit = best.habit if best.is_perfect else search.one_at_a_time(best)
    if habit.inputs and habit.stdin is None and not habit.arguments and best.right:
        untyped = search.together(best.habit._replace(stdin=""), search.probes)
        habit = habit._replace(logs=not untyped.right and not untyped.reply.found)
    if search.slow < _MOST_SLOW_TRIALS:
        habit = search.taught_in_full(habit)
    dialogs = language == "Java" and bool(clues.ASKS_IN_DIALOGS.search(source))
    return habit._replace(mute=not search.has_answered, dialogs=dialogs)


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
        self._right = dict([*form.probes, *form.rare_probes])
        self._wanted = {item: form.right(text)[0] for item, text in self._right.items()}
        self.probes = list(dict(form.probes))[: form.run_size]
        self._studied: set[str] = set()
        self.slow, self.has_answered = 0, False

    def habits(self, ways_in: list[Habit]) -> Iterator[Habit]:
        """Other ways to give the input, the plainest first."""
        yield from ways_in
        yield Habit(keyboard=True)
        # A way that changes nothing in the run is seldom the program's.
        plain = self.together(Habit(), self.probes).reply.run
        likely = sorted(ways_in, key=lambda way: self.together(way, self.probes).reply.run == plain)
        for way in (Habit(), *likely[:_MOST_WAYS_RESPELLED]):
            for spelling in self._form.spellings:
                yield way._replace(spelling=spelling)
        # Without its variables a program may stop before it reads anything.
        needed = [way for way in likely[:1] if way.variables and plain.failure]
        for spelling in self._form.typed_spellings:
            yield [*needed, Habit()][0]._replace(keyboard=True, spelling=spelling)

    def ways_to_go_on(self, best: _Trial, source: str) -> Iterator[Habit]:
        """Ways to get more answers from a program that stops after the first."""
        yield best.habit._replace(keyboard=True)
        if "\\r\\n" in source and not best.habit.spelling:
            yield best.habit._replace(spelling="crlf")
        if best.right and len(self.probes) > 1:
            yield from (best.habit._replace(replies=replies) for replies in _REPLIES)

    def together(self, habit: Habit, probes: list[str]) -> _Trial:
        """One run, read for what it prints and for what it writes."""
        trials = (self._read(habit._replace(writes=writes), probes) for writes in (False, True))
        return max(trials, key=lambda trial: (*trial.rank(), trial.is_perfect))

    def taught_in_full(self, habit: Habit) -> Habit:
        """The habit with the reading that all of the probes teach."""
        if habit.alone:
            return self._taught(habit, [self._alone(habit, item) for item in self._right])
        rest = [item for item in self._right if item not in self.probes]
        size = self._form.run_size or len(self._right)
        runs = [self.probes, *(rest[at : at + size] for at in range(0, len(rest), size))]
        return self._taught(habit, [*map(self._filled, runs)])

    def _taught(self, habit: Habit, runs: list[list[str]]) -> Habit:
        lessons = []
        for items in runs:
            if self.slow <= _MOST_SLOW_TRIALS:
                ran = ask(self._form, self._run_once, habit, items).run
                lessons.append((_legible(ran, len(items)), tuple(self._right[i] for i in items)))
        is_spent = sum(map(len, self._studied)) > _MOST_STUDIED and habit.spelling and not runs[1:]
        self._studied.update(output for output, _ in lessons)
        # An echo of the input may hold the answer by chance, and teaches nothing.
        if label := echo.label_in(lessons, runs):
            bare = (echo.removed(label, o, items) for (o, _), items in zip(lessons, runs))
            lessons = [(output, right) for output, (_, right) in zip(bare, lessons)]
        reading = self._form.standard if is_spent else learn(self._form, tuple(lessons))
        self.has_answered |= any(self._form.read(output, reading) for output, _ in lessons)
        return habit._replace(reading=reading, echo=label)

    def _filled(self, probes: list[str]) -> list[str]:
        return list(islice(cycle(probes), self._form.run_size or len(probes)))

    def _alone(self, habit: Habit, item: str) -> list[str]:
        return self._filled([item]) if habit.filled else [item]

    def _read(self, habit: Habit, probes: list[str]) -> _Trial:
        items = self._filled(probes)
        habit = self._taught(habit, [items])
        reply = ask(self._form, self._run_once, habit, items)
        given = reply.answers or reply.found
        right = {item for item, answer in zip(probes, given) if self._is_right(item, answer)}
        # Dealt out in another way, the numbers can still get answers, and by luck a right one.
        is_doubtful = habit.spelling and len(right) < 2 and probes[0] not in right
        is_stray = right and not reply.answers
        if is_doubtful and (is_stray or not all(map(self._form.concerns, items, given))):
            return _Trial(habit, reply._replace(found=[], answers=None), set(), False)
        return _Trial(habit, reply, right, bool(reply.answers) and len(right) == len(probes))

    def one_at_a_time(self, best: _Trial) -> Habit:
        """The habit with a run for each item, if that gets right what one run can't."""
        if len(self.probes) == 1:
            return best.habit
        for filled in (True, False) if self._form.run_size else (True,):
            habit = best.habit._replace(filled=filled)
            habit = self._taught(habit, [self._alone(habit, item) for item in self.probes])
            right = [p for p in self.probes if p in best.right or self._is_right_alone(habit, p)]
            if len(right) > max(1, len(best.right)):
                # A crash on one probe may have cost the others, and that is no habit.
                again = best if right == self.probes else self.together(best.habit, right)
                if again.is_perfect:
                    break
                return habit._replace(alone=self._why_alone(habit, right))
            if best.reply.answers:
                break
        return best.habit

    def _why_alone(self, habit: Habit, probes: list[str]) -> str:
        """What goes wrong in one run with probes that are each answered rightly alone."""
        assert habit.reading
        reply = ask(self._form, self._run_once, habit, self._filled(probes))
        if reply.answers:
            return "state-carried-over"
        places, syntax = habit.reading.fields[0].places, habit.reading.syntax

        def printed(run: Run) -> list[str]:
            return [v.text for v in Page(as_seen(_legible(run, 9)), syntax).values(places)]

        first = ask_alone(self._form, self._run_once, habit, probes[0]).run
        goes_on = printed(reply.run) not in (printed(first), [])
        return "spread" if goes_on and not reply.run.failure else "only-first-case"

    def _is_right_alone(self, habit: Habit, item: str) -> bool:
        if self.slow > _MOST_SLOW_TRIALS:
            return False
        answers = ask_alone(self._form, self._run_once, habit, item).answers
        return answers is not None and self._is_right(item, answers[0])

    def _is_right(self, item: str, answer: Answer) -> bool:
        return self._form.earns("probe", self._wanted[item], answer)

    def _run_once(self, text: str, habit: Habit, /) -> Run:
        unread = habit._replace(writes=True, reading=None, echo="")
        key = text, unread._replace(alone="", filled=True, logs=False, replies=())
        if key not in self._runs:
            ran = self._runs[key] = self._run(*key)
            if ran.failure is Verdict.TIME_LIMIT:
                self.slow += not self._form.read(_legible(ran, 1) + ran.written, habit.reading)
        return self._runs[key]


def _legible(run: Run, items: int) -> str:
    """A run's output, or the first whole lines of a flood."""
    if run.failure is not Verdict.OUTPUT_LIMIT:
        return run.output
    return run.output[: _FLOOD_READ * (items + 1)].rpartition("\n")[0]


def _ways_in(plain: Run, source: str, typed: str) -> list[Habit]:
    """The ways to give the input besides standard input, as far as the code may want them."""
    files, variables = clues.files(plain, source, typed), clues.variables(source)
    ways = [Habit(files)] if files else []
    if variables:
        given = tuple(path for _, path in variables if not clues.is_for_answers(path))
        ways.insert(0, Habit(given, variables=variables))
    takes_arguments = clues.TAKES_ARGUMENTS.search(source)
    ways += [Habit(arguments=_THE_INPUT)] if takes_arguments else []
    if source and not clues.OPENS_A_FILE.search(source):
        return ways
    given = (clues.INPUT, f"{clues.INPUT}.txt", *filter(clues.is_for_answers, files))
    names = [(clues.INPUT,), (clues.INPUT, clues.OUTPUT)]
    asking = [Habit(given, "".join(f"{name}\n" for name in each)) for each in names]
    taking = [Habit(given, arguments=each) for each in names]
    # The order matters to a program that hangs without its file, since that ends the search.
    return taking + ways + asking if takes_arguments else ways + asking + taking
