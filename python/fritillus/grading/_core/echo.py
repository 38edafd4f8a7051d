"""Takes a program's copy of its input out of its output, where it could pass for an answer."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from .learning import Lesson

# The signs between a label and its echo.
_SIGNS = r"[^\w\n]{0,9}"
_MOST_LINES = 200


def label_in(lessons: Sequence[Lesson], runs: Sequence[Sequence[str]]) -> str:
    """A pattern for the word before the echo, if every run has one besides its answer."""
    # A lone number may as well be a count that goes one too far.
    if all(item.strip().lstrip("-").isdigit() for items in runs for item in items):
        return ""
    labels = set()
    for (output, right), items in zip(lessons, runs):
        lines = Counter(_lines(items[0]))
        if not 0 < len(lines) <= _MOST_LINES:
            return ""
        for line, times in lines.items():
            if len([*_copies(line, output)]) < times + len([*_copies(line, right[0])]):
                return ""
        found = _start(r"(^|[^\W\d]{1,20})", output, items)
        labels.add(found and (found[1] or "^"))
    return "".join(filter(None, labels)) if len(labels) == 1 else ""


def removed(label: str, output: str, items: Sequence[str]) -> str:
    """The output less a copy of each whole item, from where the `label` first has one."""
    if not (label and (start := _start(label, output, items))):
        return output
    kept, done = [output[: start.end()]], start.end()
    for item in items:
        between, at = [], done
        for line in _lines(item):
            if (found := next(_copies(line, output, at), None)) is None:
                return "".join(kept) + output[done:]
            between.append(output[at:found])
            at = found + len(line)
        kept, done = kept + between, at
    return "".join(kept) + output[done:]


def _start(label: str, output: str, items: Sequence[str]) -> re.Match[str] | None:
    first = re.escape("".join(_lines(items[0])[:1])[:100]) if items else ""
    return re.search(rf"(?m){label}(?={_SIGNS}(?<!\w){first})", output) if first else None


def _lines(item: str) -> list[str]:
    return [*filter(None, map(str.strip, item.splitlines()))]


def _copies(line: str, text: str, start: int = 0) -> Iterator[int]:
    """Where the line stands in the text, as no part of a longer word or number."""
    while (start := text.find(line, start)) >= 0:
        end = start + len(line)
        if not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()):
            yield start
        start += 1
