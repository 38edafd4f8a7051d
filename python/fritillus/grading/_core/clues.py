"""What a program's code and error messages tell of how it wants its input."""

from __future__ import annotations

import re
from itertools import islice, product

from .model import Run

INPUT, OUTPUT = "input.txt", "output.txt"
OPENS_A_FILE = re.compile(r"open|File|fstream|Path|read_to_string")
TAKES_ARGUMENTS = re.compile(r"\barg[sv] ?\[ ?\d|argparse|env::args")
ASKS_IN_DIALOGS = re.compile(r"JOptionPane\.show(?:Input|Message)Dialog")
_MOST_NAMED, _MOST_BUILT = 8, 60
_MISSING_FILE = re.compile(
    r"(?:^FileNotFoundError|Error: ENOENT): .*['\"](.+)['\"]$"
    r"|(?:FileNotFound|NoSuchFile)Exception: (.+?)(?: \([^()]*\))?$",
    re.MULTILINE,
)
_ENDING = r"\.(?i:txt|in|inp|out|dat|csv|text)"
_FILE_IN_CODE = re.compile(
    r"""(?:open|File|Reader|Writer|Stream|Sync|Path|Paths\.get|Path\.of|fstream \w{1,30}) ?[({] ?"""
    rf"""r?(["'])([^"'\n]{{1,200}})\1|(["'])([^"'\n]{{1,200}}{_ENDING})\3"""
)
_STRING = re.compile(r"""(["'`])([^"'`\n]{0,40})\1""")
_BLANK = re.compile(r"%0?\d?[sd]|\$?\{[^{}]*\}")
_IS_CODE = re.compile(r"\.(?:py|java|c|cpp|h|rs|js)$")
_VARIABLE = re.compile(r"""(?:getenv|environ(?:\.get)?|env::var|process\.env)[\s(\[."']+(\w+)""")


def is_for_answers(path: str) -> bool:
    """Whether a file's name suggests that it is written, and not read."""
    return bool(re.search(r"(?:out|ans|result|sol)[^/\\]*$", path, re.IGNORECASE))


def files(run: Run, source: str, typed: str) -> tuple[str, ...]:
    """The paths that it may look for: those in its error message, then those in its code."""
    said = f"{run.stderr}\n{run.output[:2000]}"
    missing = [(python or java) for python, java in _MISSING_FILE.findall(said)]
    # A program that asks for a name takes the first line for one, or its first word.
    first = re.escape("".join(typed.split()[:1]))
    word = re.compile(rf"(?:.*[/\\])?{first}(?:\.\w+)?")
    names = [name for name in missing if typed.strip() not in name and not word.fullmatch(name)]
    is_known = bool(names)
    names += [match[1] or match[3] for match in _FILE_IN_CODE.findall(source)]
    paths = dict.fromkeys(name.replace("\\\\", "\\") for name in names)
    named = [path for path in paths if not _IS_CODE.search(path)][:_MOST_NAMED]
    built = [] if is_known or not OPENS_A_FILE.search(source) else _built_names(source)
    return tuple(dict.fromkeys([*named, *built]))


def variables(source: str) -> tuple[tuple[str, str], ...]:
    """A file's name for each variable of the environment that the code may take one from."""
    names = [*_VARIABLE.findall(source), *re.findall(r"\bOUTPUT_PATH\b", source)]
    return tuple(
        (name, OUTPUT if is_for_answers(name) else INPUT)
        for name in dict.fromkeys(names)
        if name != "PATH" and re.search(r"(?i)in|out|file|path|data", name.replace("ONLINE", ""))
    )


def _built_names(source: str) -> list[str]:
    """Names that it may put together as it runs, from a word in its code and an ending."""
    strings = list(dict.fromkeys(text for _, text in _STRING.findall(source)))
    words = [text for text in strings if re.fullmatch(r"\w[\w/-]*", text)]
    endings = [text for text in strings if re.search(rf"{_ENDING}$", text)]
    names: list[str] = []
    for ending, word in product(endings, [*words, "1"]):
        if _BLANK.search(ending):
            names.append(_BLANK.sub("1", _BLANK.sub(word, ending, count=1)))
        elif ending[0] in "._" and "/" not in ending:
            names += [word + ending, f"{word}1{ending}"]
        elif re.search(rf"""{re.escape(word)}["']\)? ?[,+/]""", source):
            names.append(f"{word.rstrip('/')}/{ending.lstrip('/')}")
    return list(islice((name for name in names if not is_for_answers(name)), _MOST_BUILT))
