"""Code that is right with the student's own tools: other compilers, versions and editors."""

import json
import sys

import pytest

from fritillus.grading import grade
from tests.grading.internals.judging import Habit, versions
from tests.grading.programs import RIGHT, need, only

ONE_GAME = only("lcr", "center")
SOLVER = RIGHT["lcr"].partition("if __name__")[0]
NESTED_QUOTES = SOLVER + 'print(f"{solve(sys.stdin.read() + "")}")'


def outcome(path):
    report = grade(ONE_GAME, path)
    return report.points, [mistake.name for mistake in report.diagnosis]


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": cell} for cell in cells]})


@pytest.mark.parametrize(
    ("main", "slips"),
    [
        ("open(os.environ['OUTPUT_PATH'], 'w').write(solve(sys.stdin.read()))", ["writes-a-file"]),
        ("os.chdir('C:/Users/me'); print(solve(open('in.txt').read()))", ["reads-a-file"]),
        ("os.chdir('drive/MyDrive'); print(solve(sys.stdin.read()))", []),
        ("try: os.chdir('data')\nexcept OSError: print(solve(sys.stdin.read()))", []),
        ("print(os.getlogin().center(os.get_terminal_size()[0]), solve(sys.stdin.read()))", []),
        ("print(solve(open(os.getenv('GAMES_FILE')).read()))", ["reads-a-file"]),
        (
            "if 'ONLINE_JUDGE' in os.environ: print(solve(sys.stdin.read()))",
            [],
        ),
        ("open(__file__ + '.log', 'w').write('1'); print(solve(sys.stdin.read()))", []),
        ("open('logs/run.txt', 'a').write('go'); print(solve(sys.stdin.read()))", []),
        *(
            (
                f"try: print(solve(open({path}).read()))\nexcept OSError: print('No')",
                ["reads-a-file"],
            )
            for path in (
                "'%s.in' % 'dice'",
                "'dice' + str(1) + '.txt'",
                "os.path.join('d', 'a.dat')",
            )
        ),
    ],
)
def test_a_path_may_come_from_anywhere(write, main, slips):
    assert outcome(write("a.py", f"import os\n{SOLVER}{main}")) == (100 - 10 * len(slips), slips)


@pytest.mark.parametrize(
    ("cells", "slips"),
    [
        (["get_ipython().system('ls')\ndisplay(solve(sys.stdin.read()))"], []),
        (
            ["from IPython.display import clear_output as c\nc()\nprint(solve(sys.stdin.read()))"],
            [],
        ),
        (["!python check.py\nprint(solve(sys.stdin.read()))"], []),
        (["if 'google.colab' not in sys.modules: print(solve(sys.stdin.read()))"], []),
        (["sys.stdin.read()", "solve(_)", "print(_)"], []),
        ([f"%%writefile game.py\n{RIGHT['lcr']}", "%run game.py"], []),
        ([f"%%writefile test.py\n{RIGHT['lcr']}", "%run test.py"], []),
        ([f"%%writefile game.py\n{RIGHT['lcr']}", "!python game.py"], []),
        (["from google.colab import files", "print(solve(open(*files.upload()).read()))"], []),
        (
            [
                "from google.colab import drive\ndrive.mount('/content/drive')",
                "print(solve(open('/content/drive/MyDrive/games.txt').read()))",
            ],
            ["reads-a-file"],
        ),
        (["solve('3 CCC')", "text = sys.stdin.read()", "solve(text)"], ["value-not-printed"]),
    ],
)
def test_a_notebook_has_what_a_kernel_provides(write, cells, slips):
    assert outcome(write("a.ipynb", notebook(SOLVER, *cells))) == (100 - 10 * len(slips), slips)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", NESTED_QUOTES),
        ("a.py", f"from itertools import batched\n{RIGHT['lcr']}"),
        ("a.py", f"assert (3).is_integer()\n{RIGHT['lcr']}"),
        ("a.ipynb", notebook(NESTED_QUOTES)),
    ],
    ids=["syntax", "library", "method", "notebook"],
)
def test_the_newest_python_runs_what_ours_cannot(write, name, source):
    if (versions.newer_python() or sys.version_info[1:])[0] < 12:
        pytest.skip("this machine has no Python 3.12")
    assert outcome(write(name, source)) == (100, [])


@pytest.mark.parametrize(
    ("language", "error", "said"),
    [
        ("Python", "SyntaxError: f-string: unmatched '('", "Python 3.12 or later"),
        ("Python", "SyntaxError: '(' was never closed", ""),
        ("Java", "error: cannot find symbol\n  symbol:   method getLast()", "Java 21 or later"),
        ("Java", "error: ';' expected", ""),
        ("C++", "a.cpp:1:10: fatal error: print: No such file or directory", "<print>"),
    ],
)
def test_a_version_gap_is_told_from_a_slip_of_the_pen(monkeypatch, write, language, error, said):
    monkeypatch.setattr(versions, "newer_python", lambda: (11, None))
    home = write("jdk/release", 'JAVA_VERSION="17.0.2"').parent
    gap = versions.version_gap(language, error, home / "bin/javac")
    assert (said in gap, bool(gap)) == (True, bool(said))


@pytest.mark.parametrize("source", ["print 'Game 1:'", "print(raw_input())"])
def test_a_grade_is_held_with_its_version_gap(write, source):
    assert "Python 2" in grade(ONE_GAME, write("a.py", source)).held[0]


@pytest.mark.parametrize(
    "ending", ["import numpy; ''.close()", "try: raw_input()\nexcept NameError: input()"]
)
def test_a_crash_of_its_own_is_no_version_gap(write, ending):
    report = grade(ONE_GAME, write("a.py", f"{RIGHT['lcr']}\n{ending}"))
    assert (report.points, report.held) == (90, ())
    assert "No module" not in report.results[0].stderr


def test_a_need_for_our_packages_or_tests_and_a_newer_python_is_a_version_gap(write):
    if sys.version_info >= (3, 12) or (versions.newer_python() or [0])[0] < 12:
        pytest.skip("this needs a Python on either side of 3.12")
    report = grade(ONE_GAME, write("a.py", f"import numpy\n{NESTED_QUOTES}"))
    assert "the newer one here lacks numpy" in report.held[0]
    tests = write("test_a.py", "def test_it(submission): submission.call('solve', '0')")
    report = grade(only("lcr", "center", tests=tests), write("a.py", NESTED_QUOTES))
    assert "on which the tests call it" in report.held[0]


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_the_functions_of_older_windows_compilers(compiled, name):
    need("g++")
    source = """#include "stdafx.h"
    int _tmain(int count, _TCHAR *words[]) {
        char line[9], number[9];
        gets(line);
        printf("%s %s", strupr(strrev(line)), itoa(__max(-12, -30), number, 10));
    }"""
    run = compiled(name, source).run("abc\n")
    assert run.output == "CBA -12", run.stderr


def test_a_void_main_may_have_a_prototype(compiled):
    need("gcc")
    run = compiled("a.c", 'void main(void);\nvoid main(void) { puts("a"); }').run("")
    assert run.output == "a\n", run.stderr


def test_a_program_may_define_such_a_function_itself(compiled):
    need("gcc")
    source = 'int strrev(int n) { return -n; }\nvoid main() { printf_s("%d", strrev(3)); }'
    run = compiled("a.c", source).run("")
    assert (run.output, run.failure) == ("-3", None), run.stderr


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_visual_cs_functions_and_headers(compiled, name):
    need("g++")
    source = """#include <Windows.h>
    #include <conio.h>
    int main() {
    #ifdef ONLINE_JUDGE
        char word[9], copy[9], key; int count; bool is_fine = true;
        scanf_s("%s %c %d", word, 9, &key, 1, &count);
        strcpy_s(copy, sizeof copy, word);
        SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), 7); Sleep(5000); clrscr();
        printf_s("%s%c%d", copy, key, count + is_fine);
    #endif
    }"""
    run = compiled(name, source).run("ab c 3")
    assert run.output == "abc4", run.stderr


def test_java_may_have_a_console_an_idle_import_and_a_main_of_its_own(compiled):
    need("javac")
    source = """import com.sun.org.apache.xpath.internal.operations.Bool;
    import java.io.Console;
    class A { void main() { Console c = System.console(); c.printf("%s", c.readLine("? ")); } }"""
    run = compiled("A.java", source).run("typed\n")
    assert run.output == "typed", run.stderr


def test_dialogs_are_answered_at_the_cost_of_a_slip(write):
    need("javac")
    source = """import javax.swing.JOptionPane;
    class A { public static void main(String[] a) { for (int i = 0; i < 5; i++)
        JOptionPane.showMessageDialog(null, JOptionPane.showInputDialog("?") == null ? "" : "none");
    } }"""
    report = grade(only("scripta", "no-move"), write("A.java", source), diagnose=False)
    assert [(each.name, "dialog" in each.title) for each in report.deductions] == [("input", True)]


def test_the_newest_jdk_compiles_what_the_usual_one_cannot(compiled):
    need("javac")
    program = compiled("my game.java", "void main() { IO.println(IO.readln()); }")
    assert program.run("typed\n").output == "typed\n" or "Java 25" in program.version_gap


@pytest.mark.parametrize(
    "source",
    [
        "console.log(require('fs').readFileSync('/dev/stdin', 'utf8').trim())",
        "const prompt = require('prompt-sync')();\nconsole.log(prompt('? '))",
        "alert(prompt('Game?'))",
        "print(readline())",
        "import { question } from 'readline-sync';\nconsole.log(question('? '))",
        "require('fs').writeFileSync(__dirname + '/log', '');\nconsole.log(readline())",
    ],
)
def test_javascript_reads_as_its_tutorials_do(compiled, source):
    need("node")
    if sys.platform == "win32" and "/dev/" in source:
        pytest.skip("Windows has no /dev/stdin")
    run = compiled("a.js", source).run("3 LRC\n")
    assert run.output == "3 LRC\n", run.stderr


@pytest.mark.parametrize(
    "source",
    [
        "process.stdin.on('data', (line) => console.log(`<${String(line).trim()}>`))",
        "import { createInterface } from 'readline/promises';\n"
        "const typed = createInterface({ input: process.stdin });\n"
        "for (const _ of 'ab') console.log(`<${await typed.question('')}>`);",
    ],
)
def test_node_gets_a_line_at_a_time_with_no_help_from_the_system(compiled, source):
    need("node")
    program = compiled("a.js", source)
    object.__setattr__(program.built.at_keyboard, "keyboard", False)
    assert program.run("a\nb\n", Habit(keyboard=True)).output == "<a>\n<b>\n"
