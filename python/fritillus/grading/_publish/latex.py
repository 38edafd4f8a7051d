"""Turns a statement's Markdown into LaTeX, so that a problem is worded only once."""

from __future__ import annotations

from typing import Any

from mistletoe.block_token import Document
from mistletoe.latex_renderer import LaTeXRenderer

_SPECIAL = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
}


def escaped(text: str) -> str:
    """Text that LaTeX prints as it is."""
    return "".join(_SPECIAL.get(sign, sign) for sign in text)


def latex(markdown: str) -> str:
    """The body of a statement."""
    with _StatementRenderer() as renderer:
        return str(renderer.render_inner(Document(markdown))).strip()


class _StatementRenderer(LaTeXRenderer):
    """Uses only what a judge's document class has loaded."""

    def render_raw_text(self, token: Any, escape: bool = True) -> str:
        return escaped(token.content) if escape else str(token.content)

    def render_inline_code(self, token: Any) -> str:
        return rf"\texttt{{{self.render_inner(token)}}}"

    def render_block_code(self, token: Any) -> str:
        return f"\n\\begin{{verbatim}}\n{token.children[0].content}\\end{{verbatim}}\n"

    def render_heading(self, token: Any) -> str:
        return f"\n\\section*{{{self.render_inner(token)}}}\n"

    def render_quote(self, token: Any) -> str:
        return f"\\begin{{quote}}\n{self.render_inner(token)}\\end{{quote}}\n"

    def render_table(self, token: Any) -> str:
        table = super().render_table(token)  # type: ignore[no-untyped-call]
        return f"\n\\begin{{center}}\n{table}\\end{{center}}\n"
