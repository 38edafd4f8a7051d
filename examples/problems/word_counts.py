"""The commonest word of a text."""

from collections import Counter

from fritillus.grading import Problem

STATEMENT = """
The first line gives the number of lines that follow, and each of those holds some words. Print the
commonest word in lower case, a space, and how often it occurs. Capitals don't matter. Of several
words that are equally common, print the first in alphabetical order.
"""
WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "owl", "pig", "ram", "yak"]


def commonest(words):
    counts = Counter(words)
    word = min(counts, key=lambda word: (-counts[word], word))
    return f"{word.lower()} {counts[word]}\n"


def solve(text):
    return commonest(text.lower().split()[1:])


def on_lines(rng, words):
    rng.shuffle(words)
    width = rng.randint(2, 5)
    lines = [" ".join(words[start : start + width]) for start in range(0, len(words), width)]
    return "\n".join([str(len(lines)), *lines])


problem = Problem("The commonest word", solve, statement=STATEMENT, sample="2\nto be or\nnot to\n")


@problem.rule
def counting(rng):
    """Words are counted over all of the lines."""
    winner, *others = rng.sample(WORDS, rng.randint(2, 6))
    return on_lines(rng, [winner] * rng.randint(2, 5) + others)


@problem.rule
def capitals(rng):
    """A word is the same in capitals."""
    winner, *others = rng.sample(WORDS, rng.randint(2, 6))
    return on_lines(rng, [winner.upper(), winner.title(), *others])


@problem.rule
def ties(rng):
    """A tie goes to the first word in alphabetical order."""
    return on_lines(rng, rng.sample(WORDS, rng.randint(2, 6)) * rng.randint(1, 3))


@problem.mistake
def capitals_count(text):
    """Capitals make another word.

    Put each word in lower case before you count it.
    """
    return commonest(text.split()[1:])


@problem.mistake
def first_seen_wins(text):
    """A tie goes to the word that came first.

    Compare the words themselves when their counts are equal.
    """
    word, count = Counter(text.lower().split()[1:]).most_common(1)[0]
    return f"{word} {count}\n"
