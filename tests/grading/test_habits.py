"""Right programs that want files, arguments or libraries that the assignment doesn't promise."""

import pytest

from fritillus.grading import grade, grade_all
from tests.grading.bugs import with_bugs
from tests.grading.internals.judging import MARK, Habit, Run, written
from tests.grading.internals.running import without_fork
from tests.grading.programs import RIGHT, SOLUTIONS, need, only, patched
from tests.grading.slips import with_slips

SMALL = only("lcr", "next-player")
SOLVER = RIGHT["lcr"].partition("if __name__")[0]


def outcome(path, assignment=SMALL):
    report = grade(assignment, path)
    return report.points, [mistake.name for mistake in report.diagnosis]


@pytest.mark.parametrize(
    ("main", "way"),
    [
        ("_, a, b = sys.argv", "file-as-argument"),
        ("a, b = input('From? '), input('To? ')", "asks-for-a-file"),
        ("a, b = 'lcr.in', 'results/lcr.out'", "reads-a-file"),
    ],
)
def test_both_files_cost_one_deduction(write, main, way):
    source = f"{SOLVER}{main}\nopen(b, 'w').write(solve(open(a).read()))\nprint('Saved.')"
    assert outcome(write("a.py", source)) == (90, [way, "writes-a-file"])


def test_a_compiled_program_gets_its_argument_and_is_read_from_its_file(write):
    need("gcc")
    source = patched((SOLUTIONS / "lcr.c").read_text(), ("int main(void)", "int real(void)"))
    source += """int main(int n, char **words) {
        if (n != 2) return puts("Usage: lcr FILE");
        freopen(words[1], "r", stdin), freopen("lcr.out", "w", stdout);
        return real();
    }"""
    assert outcome(write("a.c", source)) == (90, ["file-as-argument", "writes-a-file"])


def test_java_gets_its_arguments_at_a_keyboard_too(compiled):
    need("javac")
    source = "class A { public static void main(String[] a) { System.out.print(a[0]); } }"
    program = compiled("A.java", source)
    for keyboard in (False, True):
        assert program.run("", Habit(arguments=("x",), keyboard=keyboard)).output == "x"


def test_a_copy_of_the_printed_answers_costs_nothing(write):
    source = f"{SOLVER}text = solve(sys.stdin.read())\nprint(text)\nopen('a.out', 'w').write(text)"
    assert outcome(write("a.py", source)) == (100, [])


def test_a_mistake_in_the_file_costs_what_it_does_when_printed(write):
    source = with_bugs("lcr", "star-on-empty-player")
    assignment = only("lcr", "center", "next-player")
    printed = grade(assignment, write("a.py", source), diagnose=False).points
    path = write("b.py", with_slips("lcr", "writes", source=source))
    assert 0 < printed < 100
    assert grade(assignment, path, diagnose=False).points == pytest.approx(printed * 0.9)


def test_an_exact_assignment_names_the_file_and_does_not_read_it(write):
    path = write("a.py", with_slips("lcr", "writes"))
    assert outcome(path, only("lcr", "sample", exact=True)) == (0, ["writes-a-file"])


@pytest.mark.parametrize("forks", [True, False])
def test_a_run_leaves_its_files_to_no_other(build, monkeypatch, forks):
    if not forks:
        without_fork(monkeypatch)
    program = build("print('said'); print(input(), file=open('out', 'a'))", sandbox="off")
    for text in ("one", "two"):
        assert program.run(text, Habit(writes=True)) == Run("said\n", written=f"{text}\n")


def test_only_new_text_is_collected_and_only_so_much(write, tmp_path):
    placed = {"in.txt": b"input", "data/log.txt": b"input"}
    for name, content in {
        **placed,
        "data/log.txt": b"input+",
        ".cache/a": b"x",
        "b": b"\0",
    }.items():
        write(f"run/{name}", content)
    assert written(str(tmp_path / "run"), placed, 9) == f"{MARK}+".encode()
    write("run/z", "1234567890")
    assert written(str(tmp_path / "run"), placed, 4) == f"{MARK}+\n123".encode()


def test_a_program_from_visual_studio_compiles(run_once):
    need("g++")
    source = '#include "stdafx.h"\n#include <conio.h>\nvoid main() { puts("a"); _getch(); return; }'
    result = run_once(source, "a.cpp")
    assert (result.actual, result.verdict) == ("a\n", "wrong answer"), result.stderr


def test_a_game_may_be_wanted_on_the_command_line(write):
    source = SOLVER + "print(solve(f'{int(sys.argv[1])} {sys.argv[2]}'))"
    assert outcome(write("a.py", source), only("lcr", "sample")) == (
        90,
        ["data-as-arguments", "only-first-case"],
    )


def test_what_is_printed_for_no_input_is_kept_where_it_is_an_answer(write):
    source = with_slips("scripta", "file").replace('open("in.txt").read()', "boards()")
    source = source.replace(
        "def solve",
        """def boards():
    try: return open("in.txt").read()
    except OSError: return "3,5,1,5,2,5,3,0,1,2,3\\n" * 5
def solve""",
    )
    assert outcome(write("a.py", source), only("scripta", "no-move")) == (90, ["reads-a-file"])


def test_a_pause_that_costs_cases_is_named(write):
    path = write("a.py", f"import time\ntime.sleep(9)\n{RIGHT['lcr']}")
    assert outcome(path, only("lcr", "sample", time_limit=0.05)) == (0, ["pauses"])


@pytest.mark.parametrize(
    ("name", "source", "reason"),
    [
        ("a.py", "print('Welcome')\nimport my_dice", "it needs my_dice, which is neither"),
        ("a.c", '#include "dice.h"\nint main(void) {}', "it needs dice.h"),
    ],
)
def test_a_program_that_lacks_a_library_gets_no_grade(write, name, source, reason):
    if name == "a.c":
        need("gcc")
    path = write(f"class/{name}", source)
    assert reason in grade_all(SMALL, path.parent).ungraded["a"]
    with pytest.raises(OSError, match=reason):
        grade(SMALL, path)


def test_a_library_that_is_wanted_only_after_the_answers_is_a_bad_ending(write):
    path = write("a.py", RIGHT["lcr"] + "import my_plots")
    assert outcome(path) == (90, ["ends-with-an-error"])


@pytest.mark.parametrize(
    ("errors", "is_lacking"),
    [
        ("A.java:1: error: package javafx.util does not exist\nimport javafx.util.Pair;", True),
        ("A.java:1: error: package java.utils does not exist\nimport java.utils.*;", False),
        ("A.java:9: error: package system does not exist\n    system.out.println();", False),
        ("\tat java.desktop/javax.swing.JOptionPane.showInputDialog(JOptionPane.java:445)", True),
        ("_tkinter.TclError: no display name and no $DISPLAY environment variable", True),
        ("ImportError: win32 only", True),
        ("ImportError: cannot import name 'rand' from 'random'", False),
    ],
)
def test_a_slip_of_the_pen_is_no_lack_of_the_machine(run_once, errors, is_lacking):
    source = f"import sys; sys.exit({errors!r})"
    if is_lacking:
        with pytest.raises(OSError, match=r"it needs|it opens a window"):
            run_once(source)
    else:
        assert run_once(source).verdict == "runtime error"
