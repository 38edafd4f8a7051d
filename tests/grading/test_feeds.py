"""A program gets its input where it looks for it, and nothing is written anywhere else."""

import ast
import sys

import pytest

from tests.grading.internals.judging import Habit
from tests.grading.programs import need

PATHS = [
    "in.txt",
    "./data/in.txt",
    "../../data/../in.txt",
    "/Users/student_01/Desktop/my input.txt",
    "/usr/../../in.txt",
    "C:\\Users\\student_01\\in.txt",
    "C:/Users/student_01/in.txt",
    "..\\in.txt",
]
JAVA = "import java.util.*; class A { public static void main(String[] a) throws Exception { %s } }"


@pytest.mark.parametrize("path", PATHS)
def test_a_file_is_found_as_the_program_spells_it(build, mode, path):
    program = build(f"print(open({path!r}).read(), input())", sandbox=mode)
    for text in ("one", "two"):
        run = program.run(text, Habit((path,), stdin="typed"))
        assert run.output == f"{text} typed\n", run.stderr
    assert program.run("three").failure == "runtime error"


@pytest.mark.parametrize(
    "place",
    [
        "Path(__file__).with_name('in.txt')",
        "Path(__file__).resolve().parent.parent / 'data' / 'in.txt'",
        "Path.home() / 'Desktop' / 'in.txt'",
        "Path.cwd() / 'in.txt'",
        "Path('/home/student_01') / 'in.txt'",
    ],
)
def test_the_path_in_an_error_message_can_be_supplied(build, mode, place):
    program = build(f"from pathlib import Path\nprint(({place}).read_text())", sandbox=mode)
    path = ast.literal_eval(program.run("").stderr.rpartition("directory: ")[2])
    assert program.run("found", Habit((path,))).output == "found\n"


def test_supplying_a_file_writes_nothing_outside(build, mode, write, tmp_path):
    kept, new = write("kept.txt", "the teacher's"), tmp_path / "new" / "in.txt"
    paths = (str(kept), str(new), "../" * 40 + str(new), "a\0b", "x" * 999, "", "/", "..")
    program = build(f"print(open({str(kept)!r}).read(), '/')", sandbox=mode)
    assert program.run("input", Habit(paths)).output == "input /\n"
    assert (kept.read_text(), new.parent.exists()) == ("the teacher's", False)


def test_an_absolute_path_in_a_compiled_program(compiled, mode):
    need("gcc")
    body = 'putchar(getc(fopen("/home/student_01/in.txt", "r")));'
    program = compiled("a.c", f"#include <stdio.h>\nint main(void) {{ {body} }}", sandbox=mode)
    assert program.run("7", Habit(("/home/student_01/in.txt",))).output == "7"


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pipe whose size can be set")
def test_at_a_keyboard_each_read_gets_one_line(build, mode):
    source = "import os\nfor _ in range(300): print(len(os.read(0, 9999)))"
    program = build(source, sandbox=mode)
    for lines in (299, 400):
        sizes = program.run("ab\n" * lines, Habit(keyboard=True)).output.split()
        assert sizes == (["3"] * lines + ["0"])[:300]


def test_java_can_make_a_scanner_for_each_line_at_a_keyboard(compiled):
    need("javac")
    loop = "for (int i = 0; i < 3; i++) System.out.println(new Scanner(System.in).nextLine());"
    program, text = compiled("A.java", JAVA % loop), f"a\n{'b' * 20_000}\nc"
    assert program.run(text).failure == "runtime error"
    assert program.run(text, Habit(keyboard=True)).output == text + "\n"
    short = program.run("a\n", Habit(keyboard=True))
    assert short.stderr.startswith('Exception in thread "main" java.util.NoSuchElementException')
