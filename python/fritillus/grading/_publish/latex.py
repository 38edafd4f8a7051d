"""Turns the Markdown of our own handouts into LaTeX, so that a problem is worded only once."""

from __future__ import annotations

import re

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}
_LISTS = {"- ": "itemize", "1. ": "enumerate"}


def escaped(text: str) -> str:
    """Text that LaTeX prints as it is."""
    return "".join(_SPECIAL.get(sign, sign) for sign in text)


def latex(markdown: str) -> str:
    """Paragraphs, headings, lists, tables and code spans."""
    return "\n\n".join(map(_paragraph, re.split(r"\n{2,}", markdown.strip())))


def _paragraph(text: str) -> str:
    if text.startswith("## "):
        return rf"\section*{{{_inline(text[3:])}}}"
    for mark, kind in _LISTS.items():
        if text.startswith(mark):
            items = (rf"\item {_inline(item)}" for item in f"\n{text}".split(f"\n{mark}")[1:])
            return _environment(kind, *items)
    if text.startswith("|"):
        head, _, *body = (line.strip("| ").split(" | ") for line in text.splitlines())
        first, *rows = (" & ".join(map(_inline, cells)) + r" \\" for cells in (head, *body))
        table = _environment("tabular", f"{{{'l' * len(head)}}}", first, r"\hline", *rows)
        return _environment("center", table)
    return _inline(text)


def _environment(name: str, *lines: str) -> str:
    return "\n".join([rf"\begin{{{name}}}", *lines, rf"\end{{{name}}}"])


def _inline(text: str) -> str:
    return re.sub(r"`([^`]+)`", r"\\texttt{\1}", escaped(text))
