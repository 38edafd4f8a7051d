"""Finds the programs among the files that one student handed in."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import PurePosixPath

from ..._text import listed
from .._core.model import Ungradable
from .._run.code import Sources
from .._run.java import top_level_types, without_comments
from .files import File, with_zips_opened, without_copy_mark, without_txt

LANGUAGES = {
    ".py": "Python",
    ".ipynb": "notebook",
    ".java": "Java",
    ".c": "C",
    ".cpp": "C++",
    ".cc": "C++",
    ".cxx": "C++",
    ".rs": "Rust",
    ".js": "JavaScript",
    ".mjs": "JavaScript",
    ".cjs": "JavaScript",
}
MOST_CANDIDATES = 8
_LONGEST_SEARCHED = 2**16
_HEADERS = (".h", ".hpp", ".hh")
_MAIN = re.compile(r"\bmain\s*\(")
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+([^#\n]+)", re.MULTILINE)
_READS_INPUT = re.compile(
    r"\b(?:stdin|input\s*\(|fileinput|System\.in|cin|scanf|__main__|readFileSync|prompt\s*\()"
)
_REQUIRED = re.compile(r"""(?:require\(|from )["']\.[\w./]*/([\w-]+)""")
_PRINTS = re.compile(r"console\.log|process\.stdout|\balert\(|createWriteStream|writeFile")
_TEST_FILE = re.compile(r"test_.*|.*_test|.*Tests?|tests?|conftest|setup|__init__")
# What the kit, an editor or a compiler leaves beside a program.
_NOBODYS_WORK = re.compile(
    r"handout\..*|check\.py|(?:.*\.)?(?:in|ans|out|dat|csv|json|toml|xml|iml|ini|cfg|ya?ml|lock|log"
    r"|class|ctxt|bluej|pyc|o|obj|exe|cmake|nix|properties|sln|h|hpp|hh|makefile|license)",
    re.IGNORECASE,
)
_PLAIN_TEXT = ("", ".txt", ".text", ".md")
_CODE_OR_LINK = re.compile(r"\w\(.*\)[ \t]*[:;{]|\bprint\w*\(|https?://")


def find_programs(
    handed_in: Iterable[File],
    decode: Callable[[bytes], str],
    problem: str,
    function: str | None,
    chosen: Sequence[str] = (),
) -> list[Sources]:
    """Each file that could be the program, the likeliest first.

    A file named after the `problem` is likely. `chosen` has the ways to spell the one to take.
    """
    files = with_zips_opened(handed_in)
    texts = _texts(files, decode)
    programs = [name for name in texts if _language(name)]
    found = listed(file.name for file in files) or "no files"
    if not programs:
        raise Ungradable(f"no program ({', '.join(LANGUAGES)}) was handed in; found {found}")
    starts = _starting_points(programs, texts, function)
    if chosen:
        candidates = _named(chosen, programs)
        if len(candidates) != 1:
            raise Ungradable(f"the file to grade, {chosen[0]}, is not one program among {found}")
    else:
        candidates = _candidates(starts or programs, programs, texts, problem, function)
    others = [file for file in files if without_txt(file.name) not in texts]
    unread = [file.name for file in others if _may_hold_work(file, decode)]
    unread += [n for n in programs if n not in candidates and not _TEST_FILE.fullmatch(n.stem)]
    # A path may be put together in the code, but its ending will be there.
    python = "\n".join(texts[n] for n in programs if _language(n) in ("Python", "notebook"))
    data = {f.name: f.read() for f in others if (f.name.suffix or f.name.name) in python}
    doubts = () if chosen else tuple(unread)
    texts = {**_under_original_names(texts), **texts}
    each = (_sources(main, programs, starts, texts, function) for main in candidates)
    return [dataclasses.replace(sources, data=data, unread=doubts) for sources in each]


def _may_hold_work(file: File, decode: Callable[[bytes], str]) -> bool:
    """Whether it could be a document, a picture, an archive, a link or another language's code."""
    if not file.size or _NOBODYS_WORK.fullmatch(file.name.name):
        return False
    if file.name.suffix.lower() in _PLAIN_TEXT:
        text = decode(file.read()[:_LONGEST_SEARCHED])
        return "\0" not in text and any(_CODE_OR_LINK.search(n[:200]) for n in text.splitlines())
    return True


def _texts(files: list[File], decode: Callable[[bytes], str]) -> dict[PurePosixPath, str]:
    names = {file.name for file in files}
    texts = {}
    for file in files:
        name = without_txt(file.name)
        if name != file.name and name in names:
            name = file.name.with_name(file.name.name + name.suffix)
        if _language(name) or name.suffix.lower() in _HEADERS:
            text = decode(file.read())
            # Code that was pasted through a document or a web page is indented with these.
            text = text.replace("\N{NO-BREAK SPACE}", " ")
            # The checker from the students' kit is often handed in with their work.
            if not (without_copy_mark(name.stem) == "check" and "Fritillus" in text):
                texts[name] = text
    return texts


def _under_original_names(texts: dict[PurePosixPath, str]) -> dict[PurePosixPath, str]:
    """A program still imports `rules` when an upload has made that file `rules (1).py`."""
    return {
        name.with_stem(without_copy_mark(name.stem)): text
        for name, text in texts.items()
        if name.suffix.lower() in (".py", ".js", *_HEADERS)
    }


def _named(chosen: Sequence[str], programs: list[PurePosixPath]) -> list[PurePosixPath]:
    """The programs that a teacher may mean, who can leave out folders."""
    for spelling in chosen:
        exact = [name for name in programs if str(name) == spelling]
        ending = [name for name in programs if f"/{name}".lower().endswith(f"/{spelling}".lower())]
        if exact or ending:
            return exact or ending
    return []


def _candidates(
    starts: list[PurePosixPath],
    programs: list[PurePosixPath],
    texts: dict[PurePosixPath, str],
    problem: str,
    function: str | None,
) -> list[PurePosixPath]:
    def is_test(name: PurePosixPath) -> bool:
        return bool(_TEST_FILE.fullmatch(name.stem))

    def is_well_named(name: PurePosixPath) -> bool:
        return without_copy_mark(name.stem).lower() in ("solution", "main", problem)

    def reads(name: PurePosixPath) -> bool:
        return bool(_READS_INPUT.search(texts[name]))

    # A script that another imports may be the real program, and the other a stub.
    imported = [n for n in programs if n not in starts and _language(n) == "Python" and reads(n)]
    possible = starts if function else starts + imported
    candidates = [name for name in possible if reads(name) or not is_test(name)] or possible
    candidates.sort(key=lambda name: (is_test(name), name in imported, not is_well_named(name)))
    if len(candidates) <= MOST_CANDIDATES:
        return candidates
    # A whole term's project, or several students' work in one folder.
    likely = [n for n in candidates if is_well_named(n) or problem in n.stem.lower()]
    if not 0 < len(likely) <= MOST_CANDIDATES:
        raise Ungradable(
            f"can't tell which program to grade: {listed(candidates)}; "
            f"keep at most {MOST_CANDIDATES}, or name the right one solution or main"
        )
    return likely


def _sources(
    main: PurePosixPath,
    programs: list[PurePosixPath],
    starts: list[PurePosixPath],
    texts: dict[PurePosixPath, str],
    function: str | None,
) -> Sources:
    language = _language(main)
    others = [name for name in programs if _language(name) == language and name != main]
    if language == "Java":
        helpers = _java_needs(main, others, texts)
    else:
        helpers = tuple(n for n in others if n not in starts and not _TEST_FILE.fullmatch(n.stem))
    is_python = language in ("Python", "notebook")
    return Sources(language, main, helpers, texts, function if is_python else None)


def _language(name: PurePosixPath) -> str:
    return LANGUAGES.get(name.suffix.lower(), "")


def _starting_points(
    programs: list[PurePosixPath], texts: dict[PurePosixPath, str], function: str | None
) -> list[PurePosixPath]:
    """The files that could be run: those with a `main`, or that only tests import."""
    imported = {
        word
        for name in programs
        if _language(name) == "Python" and not _TEST_FILE.fullmatch(name.stem)
        for line in _IMPORT.findall(texts[name])
        for word in re.findall(r"\w+", line)
        if word != name.stem
    }

    required = {stem for name in programs for stem in _REQUIRED.findall(texts[name])}

    def can_start(name: PurePosixPath) -> bool:
        if _language(name) == "JavaScript":
            return name.stem not in required and bool(_PRINTS.search(texts[name]))
        if _language(name) not in ("Python", "notebook"):
            return bool(_MAIN.search(without_comments(texts[name])))
        if function:
            return bool(re.search(rf"\bdef\s+{function}\b", texts[name]))
        return without_copy_mark(name.stem) not in imported

    return [name for name in programs if can_start(name)]


def _java_needs(
    main: PurePosixPath, others: list[PurePosixPath], texts: dict[PurePosixPath, str]
) -> tuple[PurePosixPath, ...]:
    """The files whose classes the program uses. An IDE's project holds much else."""
    declares = {name: top_level_types(texts[name]) for name in (main, *others)}
    needed, found = [main], set(declares[main])
    for user in needed:
        words = set(re.findall(r"[\w$]+", without_comments(texts[user])))
        # A class's own file comes before any copy of it.
        for name in sorted(others, key=lambda name: name.stem not in words):
            if declares[name] & words - found:
                needed.append(name)
                found |= declares[name]
    return tuple(needed[1:])
