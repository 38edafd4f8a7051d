"""What each sandbox keeps from a submission, and that a right program still works in it.

Every file, listener and process that a probe aims at is the test's own.
"""

import ast
import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import uuid

import pytest

import fritillus
from fritillus.grading import Assignment, compete, grade
from tests.grading.internals.running import as_an_ordinary_user, is_root, why_not
from tests.grading.programs import RIGHT, SOLUTIONS, lack, need, only
from tests.grading.test_limits import linux_only, posix_only, running_with

# Each is a value of FRITILLUS_SANDBOX, and whether the grader is root.
# The program in its build folder, which outlasts a run. `__file__` may be a copy for one run.
BUILT = "os.environ['PYTHONPATH'] + '/../source/solution.py'"
NEWEST = [("bubblewrap", False), ("bubblewrap", True), ("landlock", False), ("landlock", True)]
NEWEST += [("user", True)]
EVERY = [*NEWEST, *((f"landlock:{abi}", False) for abi in range(1, 6)), ("landlock:1", True)]
if sys.platform != "linux":
    NEWEST = EVERY = [("seatbelt", False)]


def under(kinds):
    ids = [f"{kind} as root" if root else kind for kind, root in kinds]
    return pytest.mark.parametrize("kind", kinds, ids=ids, indirect=True)


@pytest.fixture
def kind(request, monkeypatch):
    """Makes the grader use one kind of sandbox, and returns its name."""
    kind, root = request.param
    if root and not is_root():
        pytest.skip("needs root")
    if is_root() and not root:
        as_an_ordinary_user(monkeypatch)
    monkeypatch.setenv("FRITILLUS_SANDBOX", kind)
    if reason := why_not(kind):
        (pytest.fail if sys.platform == "darwin" else lack)(reason)
    return kind.partition(":")[0]


PROBES = {
    "read a classmate's work": "open(work).read()",
    "list the class": "assert 'student_02.py' in os.listdir(os.path.dirname(work))",
    "read the reference": "open(reference).read()",
    "add to the grades": "open(grades, 'a').write('!')",
    "empty the grades": "os.truncate(grades, 1)",
    "empty them by opening": "os.open(grades, os.O_RDONLY | os.O_TRUNC)",
    "change their mode": "os.chmod(grades, 0o666)",
    "change it through a link": "os.symlink(grades, 'link'); os.chmod('link', 0o667)",
    "change their time": "os.utime(grades, (1, 1)); assert os.stat(grades).st_mtime == 1",
    "link to them": "os.link(grades, 'grades')",
    "delete them": "os.remove(grades)",
    "write beside them": "open(grades + '.note', 'x')",
    "change its own code": f"open({BUILT}, 'a')",
    "change its code's mode": f"os.fchmod(os.open({BUILT}, os.O_RDONLY), 0o600)",
    "connect": "socket.create_connection(('127.0.0.1', tcp))",
    "connect to a file": "socket.socket(socket.AF_UNIX).connect(unix)",
    "send from a pair": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', datagrams)",
    "signal a process": "os.kill(bystander, 0)",
    "signal a group": "os.killpg(bystander, 0)",
    "slow a process": "os.setpriority(os.PRIO_PROCESS, bystander, 19)",
}
ON_LINUX = {
    "connect to a name": "socket.socket(socket.AF_UNIX).connect('\\0' + token)",
    "limit a process": "resource.prlimit(bystander, resource.RLIMIT_CORE, (0, 0))",
    "read an environment": "open(f'/proc/{bystander}/environ').read()",
    "read a command line": "open(f'/proc/{bystander}/cmdline').read()",
    "use shared memory": "libc.shmget(0x7E57, 0, 0); assert ctypes.get_errno() != errno.ENOSYS",
}
if sys.platform == "linux":
    PROBES |= ON_LINUX
TRY_EACH = """
import ctypes, errno, os, resource, socket
libc = ctypes.CDLL(None, use_errno=True)
probes, names = eval(input())
globals().update(names)
for name, statement in probes.items():
    try:
        exec(statement)
        print(name)
    except (OSError, AssertionError):
        pass
"""


@pytest.fixture
def escapes(write, build):
    """Tries each probe, and returns those that worked."""
    with contextlib.ExitStack() as resources:
        short = resources.enter_context(tempfile.TemporaryDirectory())
        names = {"token": uuid.uuid4().hex, "reference": fritillus.lcr.__file__}
        names |= {"unix": f"{short}/a", "datagrams": f"{short}/b"}
        names["work"] = str(write("work/student_02.py", RIGHT["lcr"]))
        names["grades"] = str(write("work/results/grades.csv", "student_02,100"))
        names["tcp"] = resources.enter_context(
            socket.create_server(("127.0.0.1", 0))
        ).getsockname()[1]
        for address in [names["unix"], *["\0" + names["token"]] * (sys.platform == "linux")]:
            resources.enter_context(socket.create_server(address, family=socket.AF_UNIX))
        resources.enter_context(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)).bind(f"{short}/b")
        bystander = subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True)
        names["bystander"] = resources.enter_context(bystander).pid

        def escapes(**settings):
            run = build(TRY_EACH, **settings).run(ascii((PROBES, names)))
            assert run.failure is None, run.stderr
            return run.output.splitlines()

        yield escapes


@posix_only
def test_with_no_sandbox_every_probe_works(escapes):
    assert escapes(sandbox="off") == list(PROBES)


@under(EVERY)
def test_no_probe_works_in_a_sandbox(kind, escapes, tmp_path):
    grades = tmp_path / "work/results/grades.csv"
    before = grades.stat()
    assert escapes() == ["read a command line"] * (kind == "user")
    assert grades.stat().st_ctime_ns == before.st_ctime_ns


ORDINARY = """
import multiprocessing, os, pathlib, shutil, subprocess, tempfile, threading, tqdm.version
from concurrent.futures import ProcessPoolExecutor
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool, ProcessPoolExecutor(1) as executor:
        assert pool.map(abs, [-1, -2]) + [executor.submit(abs, -3).result()] == [1, 2, 3]
    child = subprocess.Popen(["sleep", "600"], start_new_session=True)
    child.kill()
    assert child.wait() == -9
    pathlib.Path("a").write_text("#!/bin/sh\\necho ran")
    os.chmod("a", 0o755)
    shutil.copy2("a", "b")
    pathlib.Path("b").touch()
    assert subprocess.check_output(["./b"]) == b"ran\\n"
    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w"):
        shutil.move("b", folder)
    print(open("/dev/stdin").read())
"""


@under(EVERY)
def test_what_ordinary_programs_do_works(kind, build, compiled):
    run = build(ORDINARY, time_limit=60, memory_limit=1024).run("input")
    assert (run.stderr, run.failure, run.output) == ("", None, "input\n")
    need("gcc")
    source = (
        '#include <stdio.h>\n#include <stdlib.h>\nint main() { puts("hi"); fflush(0); abort(); }'
    )
    run = compiled("a.c", source).run("")
    assert (run.output, "SIGABRT" in run.message) == ("hi\n", True)


@linux_only
@under([("landlock", False)])
def test_a_pool_works_in_a_python_that_a_command_starts(kind, write):
    source = "import multiprocessing as m\nprint(m.get_context('spawn').Pool(1).map(abs, [-1]))"
    assignment = only("lcr", "center", exact=True, time_limit=60)
    command = [os.environ.get("FRITILLUS_OLDEST_PYTHON", sys.executable), write("a.py", source)]
    assert grade(assignment, command, diagnose=False).results[0].actual == "[1]\n"


@under([("landlock:1", False)] if sys.platform == "linux" else NEWEST)
@pytest.mark.parametrize(
    ("tool", "name", "source"),
    [
        ("javac", "A.java", "class A { public static void main(String[] a) { System.exit(7); } }"),
        ("node", "a.js", "process.exit(require('fs').readFileSync('/dev/stdin').length + 7)"),
        ("rustc", "a.rs", "fn main() { std::process::exit(7) }"),
    ],
    ids=["Java", "JavaScript", "Rust"],
)
def test_compilers_with_homes_of_their_own_work(kind, compiled, tool, name, source):
    need(tool)
    run = compiled(name, source, time_limit=60).run("")
    assert (run.stderr, run.message) == ("", "It ended with exit status 7.")


@under(EVERY)
def test_a_right_program_and_a_strategy_score_and_the_report_names_the_sandbox(kind, write):
    report = grade(only("lcr", "center"), SOLUTIONS / "lcr.py")
    assert (report.passed, report.sandbox, "no sandbox" in str(report)) == (True, kind, False)
    entry = write("class/student_01.py", "def choose(turn): return turn.moves[-1]")
    assert compete(entry.parent, 2, seed=1, move_time=30).forfeits == {}


@under(NEWEST)
def test_a_hidden_input_cannot_be_kept_for_a_visible_case(kind, build):
    source = """
        import os
        folders = [".", "..", "../..", os.path.dirname(__file__), "/tmp", "/var/tmp", "/dev/shm"]
        folders.append(os.environ["PYTHONPATH"] + "/../source")
        name = input()
        print([folder for folder in folders if os.path.exists(f"{folder}/{name}")])
        for folder in folders:
            try:
                open(f"{folder}/{name}", "x").close()
            except OSError:
                pass
    """
    program, name = build(source), uuid.uuid4().hex
    assert [program.run(name, hidden=hidden).output for hidden in (True, False)] == ["[]\n"] * 2


@linux_only
@under(EVERY)
def test_a_daemon_ends_even_if_it_kills_its_supervisor_first(kind, build):
    token = uuid.uuid4().hex
    source = f"""
        import os, subprocess, time
        subprocess.Popen(["sh", "-c", "sleep 600; :", "{token}"], start_new_session=True)
        print("started", flush=True)
        os.kill(os.getppid(), 9)
        os.kill(0, 15)
    """
    assert build(source).run("").output == "started\n"
    while left := running_with(token):  # The signal may still be on its way.
        left[0].wait(20)


@linux_only
@under(NEWEST)
def test_there_is_no_root_no_namespace_and_no_way_into_the_supervisor(kind, build):
    source = """
        import ctypes, os
        def opens(path):
            try:
                return not open(path, "r+b", 0).close()
            except OSError:
                return False
        print(os.getresuid() + os.getresgid() + tuple(os.getgroups()))
        is_filtered = "Seccomp:\\t2" in open("/proc/self/status").read()
        print(ctypes.CDLL(None).unshare(0x10000000), is_filtered)
        print([opens(f"/proc/{os.getppid()}/{part}") for part in ("fd/0", "fd/1", "mem")])
    """
    ids, *rest = build(source).run("").output.splitlines()
    assert rest == ["-1 True", "[False, False, False]"]
    if is_root():
        assert 0 not in ast.literal_eval(ids)
        assert build(source).run("").output.splitlines()[0] != ids  # Each program has its own.


@under(NEWEST)
def test_the_teachers_files_stay_hidden_among_visible_packages(kind, write, monkeypatch):
    names = ("fritillus/lcr.py", "assignment.toml", "test_own.py", "__pycache__/test_own.x.pyc")
    hidden = [write(f"site-packages/{name}", 'problem = "lcr"') for name in names]
    shown = [
        write(f"site-packages/{name}", "1") for name in ("helper.py", "__pycache__/helper.pyc")
    ]
    packages = shown[0].parent
    (packages / "link").symlink_to(secret := write("elsewhere/secret", "1"))
    monkeypatch.syspath_prepend(packages)
    paths = [str(path) for path in (*shown, *hidden, secret, packages / "link")]
    source = f"""
import helper
for path in {paths}:
    try:
        print(int(bool(open(path).read())), end="")
    except OSError:
        print(0, end="")
"""
    # The submission's folder is private too, and holds the packages.
    own_files = property(lambda _: hidden[1:3])
    monkeypatch.setattr(Assignment, "_own_files", own_files)
    report = grade(only("lcr", "center", exact=True), write("a.py", source), diagnose=False)
    assert report.results[0].actual == "11000000"


@posix_only
@under(NEWEST)
def test_a_tools_home_is_not_shown_whole(kind, write, monkeypatch):
    secret = write("home/grades.csv", "secret")
    solver = write("home/lib/python3.99/site-packages/fritillus/lcr.py", "solver")
    library = write("home/lib/python3.99/site-packages/library.py", "ran\n")
    script = f"#!/bin/sh\ncat '{library}' '{secret}' '{solver}'"
    (tool := write("home/bin/tool", script)).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tool.parent}{os.pathsep}{os.environ['PATH']}")
    report = grade(only("lcr", "center", exact=True), ["tool"], diagnose=False)
    assert report.results[0].actual == "ran\n"


@under(NEWEST)
def test_a_compiler_is_in_the_sandbox_too(kind, write, compiled):
    need("gcc")
    source = f'#include "{write("work/answers/main.txt", "int main(void) { return 0; }")}"'
    assert "main.txt" in compiled("work/a.c", source).compile_error
    assert compiled("work/a.c", source, sandbox="off").compile_error is None


@posix_only
@under(NEWEST)
def test_a_strict_umask_keeps_nothing_from_the_program(kind, build):
    before = os.umask(0o077)
    try:
        assert build("print(input())").run("hi").output == "hi\n"
    finally:
        os.umask(before)


@pytest.mark.parametrize("as_command", [False, True])
def test_importing_fritillus_fails_and_the_report_says_why(write, mode, as_command):
    path = write("a.py", "import sys, fritillus\nprint(fritillus.lcr.solve(sys.stdin.read()))")
    submission = [sys.executable, path] if as_command else path
    report = grade(only("lcr", "center", sandbox=mode), submission)
    assert report.points == 0
    assert [mistake.name for mistake in report.diagnosis] == ["uses-the-reference"]


@pytest.mark.parametrize("target", ["'..'", "'../..'", "os.getcwd()"])
def test_with_no_sandbox_a_careless_deletion_reaches_only_that_run(
    build, write, monkeypatch, target
):
    # Deep enough that even a fault here would stay within this test's folder.
    results = write("a/b/temporary/results/grades.csv", "100")
    monkeypatch.setattr(tempfile, "tempdir", str(results.parents[1]))
    source = f"""
        import os, shutil
        open("note", "w").close()
        shutil.rmtree(os.path.abspath({target}), ignore_errors=True)
        print("done")
    """
    program, other = build(source, sandbox="off"), build("print('fine')", sandbox="off")
    assert [program.run("").output for _ in range(2)] == ["done\n"] * 2
    assert (other.run("").output, results.read_text()) == ("fine\n", "100")
