"""Reduces source code to its statements, without comments, spacing or names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import TypeAlias

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Name, String

from .._intake.programs import LANGUAGES
from .._run.code import Sources
from .._run.notebook import notebook_code

Statement: TypeAlias = tuple[str, ...]

# By a file's suffix: names that Pygments knows.
LEXERS = {**LANGUAGES, ".ipynb": "Python", ".h": "C++", ".hpp": "C++", ".hh": "C++"}
# No solution is this long, and some lexers take quadratic time.
_LONGEST = 2**16
_PIECE = re.compile(r"\w+|\S|\n")


def program_statements(sources: Sources) -> list[list[Statement]]:
    """The statements of the main file, and of each other that it builds on."""
    main = sources.main
    text = sources.files[main]
    if sources.language == "notebook":
        try:
            text = notebook_code(text)
        except ValueError:
            return []
    files = [(text, main)]
    if sources.language in ("Python", "notebook"):
        others = [name for name in sources.files if name.suffix == ".py" and name != main]
        for user, _ in files:
            imports = " ".join(re.findall(r"^[ \t]*(?:from|import)[ \t].*", user, re.MULTILINE))
            used = [name for name in others if name.stem in re.findall(r"\w+", imports)]
            files += [(sources.files[name], name) for name in used]
            others = [name for name in others if name not in used]
    else:
        files += [(sources.files[name], name) for name in sources.helpers]
    if sum(len(text) for text, _ in files) > _LONGEST:
        return []
    return [statements(text, PurePosixPath(name).suffix) for text, name in files]


def statements(text: str, suffix: str) -> list[Statement]:
    """Each statement as a row of tokens, in which every name is the same."""
    lexer = LEXERS.get(suffix.lower(), "C++")
    ends = "\n;:" if lexer == "Python" else ";{}"
    opening, closing = ("([{", ")]}") if lexer == "Python" else ("", "")
    found: list[list[str]] = [[]]
    depth = 0
    for token in _tokens(text, lexer):
        depth = max(0, depth + (token in opening) - (token in closing))
        if token in ends and not depth:
            found.append([])
        elif token not in "\n(),":  # Formatters add and remove these.
            found[-1].append(token)
    return [tuple(tokens) for tokens in found if _is_code(tokens)]


def _tokens(text: str, lexer: str) -> Iterator[str]:
    """Lexers group characters by the spaces around them, so their tokens are split again."""
    for kind, value in get_lexer_by_name(lexer).get_tokens(text):
        kinds = kind.split()
        if Comment in kinds or String.Doc in kinds or value == "\\\n":
            continue
        if String in kinds:
            is_code = String.Interpol in kinds
            yield from (f'"{c}' for c in value if c not in "'\"" and not (is_code and c == " "))
        else:
            for piece in _PIECE.findall(value):
                yield "name" if Name in kinds and piece.isidentifier() else piece


def _is_code(tokens: list[str]) -> bool:
    """A string that stands alone is a comment, and editors rewrite imports."""
    is_prose = all(token.startswith('"') for token in tokens)
    return not is_prose and tokens[0] not in ("import", "from", "package", "using", "use")
