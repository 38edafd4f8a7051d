"""Finds what javac and java need to know about a source file."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|\'(?:\\.|[^\'\\\n])\'',
    re.DOTALL,
)
_FOREIGN = re.compile(rf"({_NOT_CODE.pattern})|[^\0-\x7f]", re.DOTALL)
_IMPORT = re.compile(r"^[ \t]*import (?!java\.)[\w.]+\.(\w+);", re.MULTILINE)
_PACKAGE = re.compile(r"\bpackage\s+([\w.]+)\s*;")
_LANDMARK = re.compile(
    r"(?<![.\w])(?:class|interface|enum|record)\s+(?P<type>[\w$]+)"
    r"|(?P<main>\bvoid\s+main\s*\()|\bpublic\b|[{};]"
)


@dataclass(frozen=True)
class JavaFile:
    """The public class that the file must be named after, and the class that has `main`."""

    public_class: str | None
    main_class: str | None


def without_comments(source: str) -> str:
    """Code in the C family with its comments and strings blanked out."""
    return _NOT_CODE.sub(" ", source)


def with_ascii_names(source: str) -> str:
    """Code in the C family with each other character of its names spelled out in ASCII."""
    return _FOREIGN.sub(lambda found: found[1] or f"_u{ord(found[0]):04x}", source)


def without_idle_imports(source: str) -> str:
    """An editor may have imported a class by accident, from a package that only it can see."""
    words = Counter(re.findall(r"\w+", without_comments(source)))
    return _IMPORT.sub(lambda line: line[0] if words[line[1]] > 1 else "", source)


def top_level_types(source: str) -> set[str]:
    """The names of the classes, interfaces, enums and records that aren't inside another."""
    names, depth = set(), 0
    for mark in _LANDMARK.finditer(without_comments(source)):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if mark["type"] and depth == 0:
            names.add(mark["type"])
    return names


def read_java(source: str, stem: str) -> JavaFile:
    """Scan a file whose name, less `.java`, is `stem`."""
    code = without_comments(source)
    public_class = main_class = declared = None
    is_public = False
    enclosing: list[str | None] = []
    for mark in _LANDMARK.finditer(code):
        if mark["type"]:
            declared = mark["type"]
            if is_public and not enclosing:
                public_class = public_class or declared
        elif mark["main"]:
            name = "$".join(filter(None, enclosing)) or stem
            if main_class is None or name == public_class:
                main_class = name
        elif mark[0] == "public":
            is_public = True
        else:
            if mark[0] == "{":
                enclosing.append(declared)
            elif mark[0] == "}" and enclosing:
                enclosing.pop()
            declared, is_public = None, False
    if main_class and (package := _PACKAGE.search(code)):
        main_class = f"{package[1]}.{main_class}"
    return JavaFile(public_class, main_class)
