"""A submission that stays loaded answers under its limits, and forgets at each fresh start."""

import os

import pytest

from fritillus.grading import Verdict
from tests.grading.internals.running import Ended, Session, can_fork, without_fork
from tests.grading.test_limits import posix_only

SERVER = """
def start(load):
    names = load()
    return lambda message: str(eval(message, names)).encode()
"""
STUDENT = """
    import os, sys, time
    print("loading")
    name = input("Name: ")
    loaded_at = os.urandom(8).hex()
    seen = []
    def spin(seconds):
        until = time.perf_counter() + seconds
        while time.perf_counter() < until: pass
"""


@pytest.fixture(params=["required", "off", "no fork"])
def live(request, build, monkeypatch):
    """Starts a session in the sandbox, without it, and as on Windows."""
    if request.param == "required":
        request.getfixturevalue("sandboxed")
    if request.param == "no fork":
        without_fork(monkeypatch)

    def live(source=STUDENT, files=None, **settings):
        sandbox = "required" if request.param == "required" else "off"
        session = Session(build(source, sandbox=sandbox, **settings), SERVER, files)
        session.start()
        return session

    live.forks = can_fork()
    return live


def test_state_lasts_until_a_fresh_start(live):
    session = live(files={"support/note.txt": b"given"})
    assert session.printed().output == "loading\n"
    first = session.ask(b"loaded_at")
    for _ in range(2):
        assert session.ask(b"seen.append(print('said')) or len(seen)") == b"1"
        assert session.ask(b"print('err', file=sys.stderr) or len(seen)") == b"1"
        assert (session.printed().stderr, session.printed().output) == ("err\n", "")
        session.start()
    assert (session.ask(b"loaded_at") == first) == live.forks
    assert session.ask(b"open('support/note.txt').read()") == b"given"
    session.start(reload=True)
    assert session.ask(b"loaded_at") != first


def test_long_messages_arrive_whole(live):
    assert live().ask(repr("ab" * 200_000).encode()) == b"ab" * 200_000


@pytest.mark.parametrize(
    ("loading", "keep", "recall"),
    [
        ("", "open('note', 'w').close()", "os.path.exists('note')"),
        ("", "open(__file__, 'a').write('#!')", "open(__file__).read().endswith('!')"),
        ("import mmap; m = mmap.mmap(-1, 1)", "m.write(b'x')", "m[0] > 0"),
        ("f = open(__file__)", "f.read()", "not f.read()"),
    ],
)
def test_nothing_is_carried_outside_memory_either(live, loading, keep, recall):
    session = live(f"import os\n{loading}")
    session.ask(keep.encode())
    assert session.ask(recall.encode()) == b"True"
    session.start()
    assert session.ask(recall.encode()) == b"False"


@pytest.mark.parametrize(
    ("message", "verdict", "said"),
    [
        ("1 / 0", Verdict.RUNTIME_ERROR, "ZeroDivisionError"),
        ("exit()", Verdict.RUNTIME_ERROR, "instead of answering"),
        ("os._exit(3)", Verdict.RUNTIME_ERROR, "exit status 3"),
        pytest.param("os.abort()", Verdict.RUNTIME_ERROR, "SIGABRT", marks=posix_only),
        ("spin(600)", Verdict.TIME_LIMIT, "more than 0.1 s"),
        ("time.sleep(600)", Verdict.TIME_LIMIT, "more than 0.1 s"),
        ("seen.append(b'x' * 2**27) or time.sleep(600)", Verdict.MEMORY_LIMIT, "64 MiB"),
        ("print('x' * 2**21) or time.sleep(600)", Verdict.OUTPUT_LIMIT, "printed more"),
        ("'x' * 2**21", Verdict.OUTPUT_LIMIT, "sent more"),
    ],
)
def test_each_end_is_told_and_spares_the_next_start(live, message, verdict, said):
    session = live(memory_limit=64, output_limit=1)
    seconds = 0.1 if verdict == Verdict.TIME_LIMIT else 30
    for _ in range(2):
        with pytest.raises(Ended) as ended:
            session.ask(message.encode(), seconds)
        run = ended.value.run
        assert (run.failure, run.output[:7]) == (verdict, "loading")
        assert said in run.message + run.stderr
    session.start()
    assert session.ask(b"1 + 1") == b"2"


def test_the_time_limit_is_for_each_message(live):
    session = live()
    assert [session.ask(b"spin(0.1)", 0.25) for _ in range(4)] == [b"None"] * 4


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd")
def test_stray_bytes_are_no_reply(live):
    session = live(
        "import os, stat\nfds = [n for n in range(3, 999) if os.path.exists(f'/dev/fd/{n}')]"
    )
    with pytest.raises(Ended, match="disturbed its connection"):
        session.ask(b"[os.write(n, bytes(9)) for n in fds if stat.S_ISSOCK(os.fstat(n).st_mode)]")


def test_a_module_that_never_loads(live):
    with pytest.raises(Ended, match=r"more than 0\.3 s"):
        live("while True: pass", time_limit=0.3)
    with pytest.raises(Ended, match="doesn't compile"):
        live("def (")
