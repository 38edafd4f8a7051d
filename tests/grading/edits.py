"""Changes to a right answer, as a student might lay it out."""

import functools
import re


def sub(*changes):
    """An edit of the right answer to one item."""
    pairs = list(zip(changes[::2], changes[1::2], strict=True))
    return lambda text, item: functools.reduce(lambda t, p: re.sub(*p, t), pairs, text)
