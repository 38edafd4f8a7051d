"""Tells an output's wording from its values, for a problem that has only examples to go by."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import groupby, product

from .reading import Syntax

# Inputs, each with its right output.
Examples = Sequence[Sequence[str]]
# Gives the values in a right output.
ValuesIn = Callable[[str], tuple[str, ...]]

NUMBER = r"(?:(?<!\w)-)?\d+(?:\.\d+)?"
WORD_END = r"(?![^\W\d])"
_TOKEN = re.compile(rf"{NUMBER}|[^\W\d]+|\S")
_PUNCTUATION = "()[]{}'\".!="
_MOST_PHRASES = 100


def plain_syntax(examples: Examples) -> Syntax:
    """Spacing, capitals, punctuation and labels are layout, unless they may be the problem."""
    inputs, outputs = ([_TOKEN.findall(each[side]) for each in examples] for side in (0, 1))
    fixed = set.intersection(*map(set, outputs)) if len(examples) > 2 else set()
    fixed = {token for token in fixed if not token[-1].isdigit()}
    words = {token for tokens in outputs for token in tokens if token.isalpha()} - fixed
    is_a_picture = any(re.search(r"(?m)^ |\A\W+\n\W+\Z", output) for _, output in examples)
    if is_a_picture or 2 * sum(a == b for a, b in zip(inputs, outputs)) > len(examples):
        return Syntax(r".+", "(?!)", slices=False, loose=False)
    if len(words) > 2 and any(token.isalpha() for tokens in inputs for token in tokens):
        return Syntax(_TOKEN.pattern, r"\s*", slices=False, loose=False)
    # A word at the end of a line may be a verdict that happens to be the same in all examples.
    lines = [_TOKEN.findall(line) for _, output in examples for line in output.split("\n")]
    last = {t for line in lines for n, t in enumerate(line) if fixed.issuperset(line[n:])}
    labels = sorted(token for token in fixed - last if token.isalpha())
    signs = [sign for sign in _PUNCTUATION if len({each.count(sign) for each in outputs}) < 2]
    value = rf"{NUMBER}|[^\W\d]+|[^\s,;:{re.escape(''.join(signs))}]"
    # In other capitals a short label may be a value, as in `It is a grade A`.
    patterns = (f"(?{'i' * (len(label) > 2)}:{_pattern_for(label)})" for label in labels)
    return Syntax(value, r"[\s,]*", "|".join(patterns) or "(?!)", slices=False)


def own_phrases(
    examples: Examples, values_in: ValuesIn, outputs: Sequence[str], right: Sequence[str]
) -> list[str]:
    """Patterns for a program's phrases: those that recur, or are beside its answer."""
    known = {value.lower() for _, text in examples for value in values_in(text)}
    inputs = {text: given for given, text in examples}
    phrases: list[str] = []
    for output, text in zip(outputs, right):
        others = {",", *known, *_TOKEN.findall(f"{inputs[text]} {text}".lower())}
        own = {phrase for line in output.split("\n") for phrase in _phrases(line, others)}
        phrases += [*own] * (1 + all(value in output.lower() for value in values_in(text)))
    kept = sorted({p for p in phrases if phrases.count(p) > 1}, key=lambda p: (-len(p), p))
    return [*_openings(examples, outputs, right), *kept][:_MOST_PHRASES]


def own_verdicts(
    examples: Examples, values_in: ValuesIn, outputs: Sequence[str], right: Sequence[str]
) -> tuple[tuple[str, str], ...]:
    """Where each answer is one word, the phrase that a program prints for that word alone."""
    typed = {token for given, _ in examples for token in _TOKEN.findall(given.lower())}
    seen: dict[str, list[set[str]]] = {}
    for output, values in zip(outputs, map(values_in, right)):
        if len(values) != 1 or not values[0].isalpha():
            return ()
        lines = output.split("\n")[-_MOST_PHRASES:]
        seen.setdefault(values[0], []).append({p for line in lines for p in _phrases(line, typed)})
    found = []
    for word, own in seen.items():
        others = (each for other in seen.keys() - {word} for each in seen[other])
        phrases = set.intersection(*own).difference(*others)
        found.append((max(sorted(phrases), key=len, default=""), word))
    for phrase, word in found:
        users = [each for text, each in found if _pattern_for(word).lower() in text.lower()]
        # The problem's own word means that answer, unless it is also in one such as `not prime`.
        if not (phrase and found[1:]) or (len(users) == 1 and users != [word]):
            return ()
    return tuple(sorted(found, key=lambda each: -len(each[0])))


def _openings(examples: Examples, outputs: Sequence[str], right: Sequence[str]) -> list[str]:
    """Patterns for what stands before several right lines, though it has words of answers."""
    starts = "".join(f"\n{text}" for _, text in examples)
    before: dict[str, set[str]] = {}
    for output, text in zip(outputs, right):
        for line, wanted in product(output.split("\n")[:_MOST_PHRASES], text.split("\n")[:9]):
            opening = line.rstrip().removesuffix(wanted)
            if opening.endswith((" ", ":-")) and f"\n{opening}" not in starts:
                before.setdefault(opening, set()).add(wanted)
    openings = (each for each, lines in before.items() if len(lines) > 1)
    tokens = (_TOKEN.findall(each) for each in openings if not re.search(r"\d", each))
    return ["^" + r"\s*".join(map(_pattern_for, each)) for each in tokens if each]


def _phrases(line: str, others: set[str]) -> list[str]:
    """A pattern for each stretch of the line that has no number, and none of the other tokens."""
    stretches = groupby(_TOKEN.findall(line), lambda t: t.lower() in others or t[-1].isdigit())
    return [
        r"\s*".join(map(_pattern_for, tokens)) for is_other, tokens in stretches if not is_other
    ]


def _pattern_for(token: str) -> str:
    """It stands as a whole word, in either number."""
    stem = f"{token.removesuffix('s')}s?" if len(token) > 3 else token
    return rf"(?<![^\W\d]){stem}{WORD_END}" if token.isalpha() else re.escape(token)
