"""A problem that looks its answers up, and so knows only the items that went into its tables."""

from __future__ import annotations

import base64
import dataclasses
import functools
import json
import zlib
from collections.abc import Sequence
from importlib import import_module

from .._core.inference import combined, shows, telling_items
from .._core.problem import Bugs, Problem, Rule
from .._core.shrinking import shrunk_by_model
from .._core.wording import excerpt

# Tables for three mistakes at once would take ten times as long to make.
_MOST_TOGETHER = 2
# A longer item has no explanation, and is tabled for one mistake at a time.
_LONGEST_IN_FULL = 70
_PACKAGE = __name__.rsplit(".", 2)[0]


class KnownAnswers(Problem):
    """Stands in for the problem from which `answer_tables` made the `tables`."""

    def __init__(self, tables: str) -> None:
        data = json.loads(zlib.decompress(base64.b64decode(tables)))
        module, name, fields = data["format"]
        self.format = getattr(import_module(module, _PACKAGE), name)(**fields)
        self.variants, self.advice = data["variants"], data["advice"]
        self.most_together = data["together"]
        self.layout_signs, self._spare, self._rows = data["signs"], data["spare"], data["items"]
        self._columns = {frozenset(bugs.items()): n for n, bugs in enumerate(_columns(self))}
        for row in self._rows.values():
            row["contents"] = _with_tuples(row["contents"])

    def rules(self) -> Sequence[Rule]:
        return ()

    def solve(self, text: str) -> str:
        return self.format.output([self._rows[item]["output"] for item in self.format.items(text)])

    def explain(self, item: str) -> str:
        return str(self._rows[item]["explanation"])

    def smaller(self, item: str) -> list[str]:
        return sorted((other for other in self._rows if len(other) < len(item)), key=len)

    def predict(self, item: str, bugs: Bugs) -> object:
        row, column = self._rows[item], self._columns.get(frozenset(bugs.items()))
        return None if column is None else row["contents"][row["choices"][column]]

    def hazards(self, item: str) -> list[tuple[str, str]]:
        return [(name, way) for name, way in self._rows[item]["hazards"]]

    def spare_items(self) -> Sequence[str]:
        return list(self._spare)


def answer_tables(problem: Problem, inputs: Sequence[str]) -> str:
    """The right and the mistaken answers to these inputs, and to those that diagnosis will add."""
    scored = [item for text in inputs for item in problem.format.items(text)]
    spare = _spare_items(problem)
    shortest_first = sorted([*scored, *spare], key=len)
    smallest: list[str] = []
    for bugs in combined(problem, 1):
        leads = [(item,) for item in shortest_first if shows(problem, item, bugs)][:1]
        smallest += shrunk_by_model(problem, leads, bugs) if leads else ()
    kind = type(problem.format)
    data = {
        "format": [
            kind.__module__[len(_PACKAGE) :],
            kind.__name__,
            dataclasses.asdict(problem.format),
        ],
        "variants": problem.variants,
        "advice": problem.advice,
        "signs": problem.layout_signs,
        "spare": spare,
        "together": min(_MOST_TOGETHER, problem.most_together),
        "items": {item: _row(problem, item) for item in dict.fromkeys(scored + spare + smallest)},
    }
    return base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()


@functools.lru_cache(maxsize=8)
def _spare_items(problem: Problem) -> list[str]:
    telling = {item for bugs in combined(problem, 1) for item in telling_items(problem, bugs)}
    return [item for item in problem.spare_items() if item in telling]


def _columns(problem: Problem) -> list[Bugs]:
    return [bugs for size in range(_MOST_TOGETHER + 1) for bugs in combined(problem, size)]


@functools.lru_cache(maxsize=1024)
def _row(problem: Problem, item: str) -> dict[str, object]:
    places: dict[object, int] = {}
    is_short, columns = len(item) <= _LONGEST_IN_FULL, _columns(problem)
    contents = (problem.predict(item, b) if is_short or len(b) < 2 else None for b in columns)
    choices = [places.setdefault(content, len(places)) for content in contents]
    return {
        "output": problem.solve(problem.format.text([item])),
        "explanation": excerpt(problem.explain(item), 40) if is_short else "",
        "hazards": problem.hazards(item),
        "contents": list(places),
        "choices": choices,
    }


def _with_tuples(value: object) -> object:
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
