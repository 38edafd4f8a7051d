"""What a name in a download says about a person."""

from __future__ import annotations

import functools
import re
import unicodedata

from .._problems import PROBLEM_WORDS

_WORK_WORDS = frozenset(PROBLEM_WORDS).union(
    """
    dice die game board player solution solver main program code src source helper helpers util
    utils test tests check starter run draft final copy old new v project assignment homework hw
    lab week unit period section class group my
    """.split()  # noqa: SIM905
)


def names_work(name: str) -> bool:
    """Whether a name such as `DiceGame2` or `period_3` is about the work, and so is nobody's."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
    return bool(words) and set(words) <= _WORK_WORDS


@functools.lru_cache(4096)
def name_words(name: str) -> tuple[str, ...]:
    """A person's name in a form that its order, case and punctuation don't change."""
    plain = unicodedata.normalize("NFC", name).casefold().replace("'", "")
    return tuple(sorted(re.findall(r"[^\W_]+", plain)))
