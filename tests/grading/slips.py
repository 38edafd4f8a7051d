"""Each slip as a change to a right solution: its kind, the name that it gets, and the change."""

from tests.grading.programs import RIGHT, patched

_MAIN = '    print(solve(sys.stdin.read()), end="")\n'
_LINES = "text.splitlines()"


def _then(code):
    return (_MAIN, f"{_MAIN}    {code}\n")


def _reading(code):
    return ("sys.stdin.read()", code)


def _typed(side, dice):
    """Asks for each count of squares, and then for the rest as those expressions do."""
    code = f"""
    def row(between, size):
        numbers = [int(word) for word in input("? ").split(between)]
        assert len(numbers) == size
        return numbers
    num = lambda: row(",", 1)[0]
    for _ in range(5):
        board = []
        for _ in range(2):
            board += [count := num(), *{side}]
        print(solve(",".join(map(str, board + {dice}))), end="")
"""
    return (_MAIN, code)


def _asking_after_each(stop):
    """Answers a line at a time, until that expression is true."""
    code = f"""
    for number in range(1, 999):
        line = sys.stdin.readline()
        if line.strip() in ("", "0"):
            break
        print(solve(line).replace("Game 1:", f"Game {{number}}:"))
        if {stop}:
            break
"""
    return (_MAIN, code)


def _writing(file):
    return ('end="")', f'end="", file={file})')


_DICE = "[num(), num(), num()]"
_PAIRS = "[n for _ in range(count) for n in row(%s, 2)]"
_BOTH = {
    "banner": (None, None, (_MAIN, f'    print("Welcome! Enter 5 lines:")\n{_MAIN}')),
    "farewell": (None, None, _then('print("Goodbye")')),
    "echo": (None, None, ("def solve(text):\n", "def solve(text):\n    print(text)\n")),
    "press-enter": ("ending", "reads-past-the-end", _then('input("Press Enter")')),
    "exit-status": ("ending", "ends-with-an-error", _then("raise RuntimeError")),
    "one-case": ("input", "only-first-case", (_LINES, f"{_LINES}[:1]")),
    "menu": ("input", "enter-first", (_MAIN, f'    assert input("1) Play") == "1"\n{_MAIN}')),
    "endless-menu": (
        "input",
        "enter-first",
        (_MAIN, f'    assert input("1) Play") == "1"\n{_MAIN}    input("1) Play  7) Quit")\n'),
    ),
    "pause-between": ("input", "blank-line-between", _asking_after_each("input() is None")),
    "play-again": ("input", "blank-line-between", _asking_after_each('input("More?") != "y"')),
    "until-blank": ("input", "blank-line-last", _reading('"\\n".join(iter(input, ""))')),
    "count-first": ("input", "count-first", (_LINES, f"{_LINES}[1:][: int({_LINES}[0])]")),
}
SLIPS = {
    "lcr": {
        **_BOTH,
        "trace": (None, None, ("        used += dice\n", "        used += dice; print(chips)\n")),
        "own-test": (None, None, (_MAIN, f'    print(solve("3 LLC"))\n{_MAIN}')),
        "spaced": ("layout", "wrong-layout", ("{i + 1}:", "{i + 1}: ")),
        "bare-star": ("layout", "wrong-layout", ('"(*)"', '"*"')),
        "from-zero": ("layout", "games-misnumbered", ("len(games) + 1", "len(games)")),
        "two-lines": (
            "input",
            "split-over-lines",
            (_LINES, f"[f'{{int(a)}} {{b}}' for a, b in zip(*[iter({_LINES})] * 2)]"),
        ),
        "no-zero": ("input", "no-closing-zero", ("int(words[0]) == 0", "not words[1]")),
    },
    "scripta": {
        **_BOTH,
        "trace": (
            None,
            None,
            ("    three = ", "    print([low, high], 'dice', dice)\n    three = "),
        ),
        "label": (None, None, ("output += ", "output += 'Output #1: ' + ")),
        "spaces": ("layout", "wrong-layout", ('",".join(f"{mine[s]},', '" ".join(f"{mine[s]} ')),
        "pair-a-line": ("layout", "wrong-layout", ('return ",".join', r'return "\n".join')),
        "number-a-line": (
            "layout",
            "wrong-layout",
            ('",".join(f"{mine[s]},', r'"\n".join(f"{mine[s]}\n'),
        ),
        "backwards": ("layout", "squares-unsorted", ("range(1, 25)", "range(24, 0, -1)")),
        "comma-space": ("input", "comma-and-space", ('replace(",", " ").split()', 'split(", ")')),
        "numbers": (
            "input",
            "split-over-lines",
            _typed("[num() for _ in range(2 * count)]", _DICE),
        ),
        "pairs": ("input", "split-over-lines", _typed(_PAIRS % "','", "row(',', 3)")),
        "spaced-pairs": ("input", "split-over-lines", _typed(_PAIRS % "' '", _DICE)),
        "numbered": ("input", "lines-numbered", ("line.replace", 'line.split(". ")[1].replace')),
        "own-test": (None, None, (_MAIN, f'    print(solve("0,0,1,2,3"))\n{_MAIN}')),
        "windows-line-ends": (None, None, (_LINES, 'text.strip().split("\\r\\n")')),
        "blanks": ("input", "other-separator", ('replace(",", " ").split()', "split()")),
    },
}
# These need real runs, with files and limits.
OUTSIDE = {
    "file": ("input", "reads-a-file", _reading('open("in.txt").read()')),
    "folder": ("input", "reads-a-file", _reading('open("../data/" + "day" + str(3)).read()')),
    "desktop": ("input", "reads-a-file", _reading(r'open("C:\\Users\\me\\in.txt").read()')),
    "home": ("input", "reads-a-file", _reading('open("/Users/me/in.txt").read()')),
    "asks": ("input", "asks-for-a-file", _reading('open(input("File? ")).read()')),
    "asks-a-stem": ("input", "asks-for-a-file", _reading('open(input() + ".txt").read()')),
    "argument": ("input", "file-as-argument", _reading("open(sys.argv[1]).read()")),
    "writes": ("input", "writes-a-file", _writing('open("lcr.out", "w")')),
    "appends": ("input", "writes-a-file", _writing(r'open("C:\\Users\\me\\out.txt", "a")')),
    "flood": ("ending", "never-ends", _then('while True: print("bad line" * 9)')),
}


def with_slips(problem, *names, source=None):
    known = {**SLIPS[problem], **OUTSIDE}
    return patched(source or RIGHT[problem], *(known[name][2] for name in names))
