"""Compiled languages, and commands."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from fritillus.grading import Assignment, Verdict, cases, grade
from tests.grading.internals.judging import as_if_java_was_often_built, command_of, java_classes
from tests.grading.programs import RIGHT, SOLUTIONS, need, only, patched

C_SOLUTION = (SOLUTIONS / "lcr.c").read_text()
JAVA_SOLUTION = (SOLUTIONS / "Lcr.java").read_text()


@pytest.mark.parametrize(
    ("name", "tool", "language"),
    [
        ("lcr.py", sys.executable, "Python"),
        ("scripta.py", sys.executable, "Python"),
        ("lcr.c", "gcc", "C"),
        ("scripta.cpp", "g++", "C++"),
        ("scripta.rs", "rustc", "Rust"),
        ("Lcr.java", "javac", "Java"),
    ],
)
def test_a_right_solution_passes_every_case(name, tool, language):
    need(tool)
    report = grade(Assignment(name.partition(".")[0].lower(), exact=True), SOLUTIONS / name)
    assert (report.passed, report.language) == (True, language), str(report)


def test_java_with_a_package_a_byte_order_mark_and_another_file_name(write):
    need("javac")
    source = f"// public class Old\npackage school.period3;\n{JAVA_SOLUTION}".encode("utf-8-sig")
    assert grade(only("lcr", "sample", sandbox="off"), write("Lcr-2 (1).java", source)).passed


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ("class A { } class B { static void main(String[] a) {} }", (None, "B")),
        ("package a.b; public final class A { void main() { } }", ("A", "a.b.A")),
        ("public class A { public static class B { void main(String... a) {} } }", ("A", "A$B")),
        (
            "class A { String s = \"} public class X {\"; char c = '{'; void main() {} }",
            (None, "A"),
        ),
        ("class A { void main() {} } public class B { void main() {} }", ("B", "B")),
        ("/* void main() */ public enum A { }", ("A", None)),
    ],
)
def test_javas_classes_are_found(source, found):
    assert java_classes(source) == found


def test_only_the_java_files_that_the_program_uses_are_compiled(write):
    need("javac")
    assignment, main = only("lcr", "center", exact=True), "public static void main(String[] a)"
    answer = f"System.out.print({json.dumps(cases(assignment)[0].expected)});"
    files = {
        "Main.java": f"class Main {{ {main} {{ new Table(); /* Scratch */ {answer} }} }}",
        "Table (1).java": "class Table { Seat first; }",
        "Seat.java": f"class Seat {{ {main} {{ }} }}",
        "Scratch.java": "class Scratch { int x = ; }",
        "module-info.java": "module game { requires org.junit.jupiter.api; }",
    }
    (folder,) = {write(f"src/{name}", text).parent for name, text in files.items()}
    report = grade(assignment, folder, diagnose=False)
    assert (report.file, report.passed) == ("Main.java", True), str(report)


def test_older_cpp_that_omits_an_unused_return_runs_as_it_did_for_the_student(write):
    need("g++")
    source = f"int requires() {{ }}\nint unused = (requires(), 0);\n{C_SOLUTION}"
    assert grade(only("lcr", "sample"), write("a.cpp", source)).passed


@pytest.mark.parametrize(
    ("name", "tool", "source"),
    [
        ("a.c", "gcc", '#include <stdio.h>\nint main() { int %s = 3; printf("%%d", %s); } // %s'),
        (
            "A.java",
            "javac",
            "class Ч { public static void main(String[] %s) { System.out.print(%s.length + 3); } }"
            "// %s",
        ),
    ],
)
def test_names_and_comments_in_another_code_page(run_once, name, tool, source):
    need(tool)
    result = run_once((source % (("счётчик",) * 3)).encode("cp1251"), name)
    assert result.actual == "3", result.stderr


@pytest.mark.parametrize(
    ("encoding", "words"), [("cp1251", "Проверка победителя"), ("shift_jis", "サイコロを振る機能")]
)
def test_text_in_an_older_encoding_reads_rightly(run_once, encoding, words):
    """In Shift-JIS the last of those characters ends with the byte of a backslash."""
    need("gcc")
    source = f'#include <stdio.h>\nint main(void) {{ // {words}\nprintf("{words}"); }}'
    assert run_once(source.encode(encoding), "a.c").actual == words


@pytest.mark.skipif(sys.platform != "linux", reason="needs a shell script and GCC's library")
def test_every_header_at_once_with_a_compiler_that_lacks_it(run_once, write, monkeypatch, tmp_path):
    need("g++")
    real = shutil.which("g++")
    said = subprocess.run(
        [real, "-xc++", "-E", "-v", "-"], input=b"", capture_output=True, check=True
    )
    folders = [line.strip() for line in said.stderr.decode().splitlines() if line[:2] == " /"]
    folders = [Path(folder) for folder in folders if " " not in folder]
    (own,) = (folder for folder in folders if (folder / "bits/stdc++.h").exists())
    shutil.copytree(own, tmp_path / "headers", ignore=shutil.ignore_patterns("stdc++.h"))
    flags = " ".join(f"-isystem {tmp_path / 'headers' if f == own else f}" for f in folders)
    lacking = write("bin/g++", f'#!/bin/sh\nexec {real} -nostdinc {flags} "$@"')
    lacking.chmod(0o755)
    monkeypatch.setenv("PATH", str(lacking.parent))
    source = "#include <bits/stdc++.h>\nint main() { std::cout << std::set{1, 2, 1}.size(); }"
    result = run_once(source, "a.cpp", sandbox="off")
    assert result.actual == "2", result.stderr


def test_a_jdk_is_found_by_java_home_and_runs_its_own_classes(run_once, write, monkeypatch):
    need("javac")
    home = Path(shutil.which("javac")).resolve().parents[1]
    old = write("bin/java", "#!/bin/sh\nexit 1")
    old.chmod(0o755)
    monkeypatch.setenv("PATH", str(old.parent))
    monkeypatch.setenv("JAVA_HOME", str(home))
    body = 'public static void main(String[] a) { System.out.print(System.getenv("JAVA_HOME")); }'
    assert run_once(f"class A {{ {body} }}", "A.java", sandbox="off").actual == str(home)


@pytest.mark.parametrize("imported", ["import rules\ndef f(t):", "def f(t):\n    import rules"])
def test_a_functions_own_module_may_read_input_on_import(write, imported):
    write("work/rules.py", "name = input()\ndef twice(text): return 2 * text\nprint(input())")
    path = write("work/solution.py", f"{imported}\n    return rules.twice(t)")
    assignment = only("lcr", "center", function="f", exact=True)
    (result,) = grade(assignment, path.parent, diagnose=False).results
    assert result.actual == 2 * result.input


def test_the_java_programs_of_a_class_share_an_archive_of_the_jdk(compiled, mode, monkeypatch):
    need("javac")
    as_if_java_was_often_built(monkeypatch, Path(shutil.which("javac")).resolve())
    body = 'System.out.print(System.getProperty("java.vm.info"));'
    source = f"class Typical {{ public static void main(String[] a) {{ {body} }} }}"
    program = compiled("A.java", source, sandbox=mode)
    assert any(word.endswith("program.jsa") for word in command_of(program))
    assert program.run("").output.endswith("sharing")


def test_c_in_several_files(write, mode):
    need("gcc")
    functions, _, main = C_SOLUTION.replace("static ", "").partition("int main")
    write("project/src/game.c", functions)
    write("project/src/game.h", "#include <stdio.h>\nvoid play(int players);")
    path = write("project/src/program.c", f'#include "game.h"\nint main{main}')
    assert grade(only("lcr", "sample", sandbox=mode), path.parents[1]).passed


def test_a_compile_error_is_a_verdict_with_the_compilers_message(write):
    need("gcc")
    report = grade("lcr", write("a.c", "int main(void) { return undeclared; }"))
    assert {result.verdict for result in report.results} == {Verdict.COMPILE_ERROR}
    assert report.results[0].stderr.startswith("a.c:")
    assert "undeclared" in str(report)


def test_a_prompt_in_c_costs_nothing_unless_exact(write):
    need("gcc")
    source = patched(C_SOLUTION, ("int players;\n", 'int players;\nprintf("Enter the games: ");'))
    assert grade(only("lcr", "sample", "center"), write("a.c", source)).passed
    report = grade(only("lcr", "sample", "center", exact=True), write("a.c", source))
    assert {result.verdict for result in report.results} == {Verdict.PRESENTATION_ERROR}
    assert [mistake.name for mistake in report.diagnosis] == ["prompt-printed"]


def test_a_file_that_c_opens_in_silence_is_found_by_supplying_it(write):
    need("gcc")
    reopen = 'int players;\nif (!freopen("games.txt", "r", stdin)) return 0;'
    report = grade(
        only("lcr", "center"), write("a.c", patched(C_SOLUTION, ("int players;", reopen)))
    )
    assert (report.points, [each.name for each in report.deductions]) == (90, ["input"])
    assert "standard input in place of games.txt" in report.diagnosis[0].advice


def test_a_missing_compiler_is_the_teachers_error(write, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(FileNotFoundError, match="cannot compile Java: javac is not on"):
        grade("lcr", write("A.java", JAVA_SOLUTION))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_a_broken_compiler_is_the_teachers_error_too(write, monkeypatch):
    broken = write("bin/gcc", "#!/bin/sh\necho 'no linker' >&2\nexit 1")
    broken.chmod(0o755)
    monkeypatch.setenv("PATH", str(broken.parent))
    with pytest.raises(OSError, match=r"can't compile even an empty program.*: no linker"):
        grade("lcr", write("a.c", C_SOLUTION))


def test_a_command_gets_the_files_that_it_names(write, mode, monkeypatch, tmp_path):
    write("my work/game.py", RIGHT["lcr"])
    monkeypatch.chdir(tmp_path)
    report = grade(only("lcr", "sample", sandbox=mode), [sys.executable, "-S", "my work/game.py"])
    assert (report.passed, report.language) == (True, "command")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a shell script")
def test_a_command_can_be_the_students_own_executable(write, mode):
    script = write("echo.sh", "#!/bin/sh\ncat")
    script.chmod(0o755)
    result = grade(only("lcr", "center", sandbox=mode), [script], diagnose=False).results[0]
    assert result.actual == result.input


def test_a_command_that_is_not_installed_is_the_teachers_error():
    with pytest.raises(FileNotFoundError, match="no-such-interpreter"):
        grade("lcr", ["no-such-interpreter", "a.rb"])
