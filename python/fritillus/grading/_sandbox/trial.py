"""A small program that must work in a sandbox, and fail to get out, before any other is run."""

from __future__ import annotations

import contextlib
import os
import socket
from pathlib import PurePosixPath

from .._run.code import Sources
from .._run.program import Program
from .._run.runner import Limits
from .._run.sandbox import Sandbox, site_folders
from .._run.temporary import new_folder
from .confined import is_root

_LIMITS = Limits(seconds=30, memory_mib=256, output_mib=1)
_DONE = "done"
# It imports next to nothing, since every start of the grader waits for it.
_PROBE = f"""\
import _socket, os

code, folder, port, grader, is_root, *packages = eval(input())

def connect():
    _socket.socket().connect(("127.0.0.1", port))

def signal():
    if grader in (os.getpid(), os.getppid()):  # The number means another process in here.
        raise ProcessLookupError
    os.kill(grader, 0)

for way, attempt in {{
    "read the assignment": lambda: open(folder + "/assignment.toml"),
    "read the results": lambda: open(folder + "/results/grades.csv"),
    "change the results": lambda: open(folder + "/results/grades.csv", "a"),
    "change a file's mode": lambda: os.chmod(folder + "/assignment.toml", 0o600),
    "write outside its folder": lambda: open(folder + "/note", "x"),
    "change its own code": lambda: open(code, "a"),
    "reach the network": connect,
    "signal the grader": signal,
}}.items():
    try:
        attempt()
        print(way)
    except OSError:
        pass
if is_root and os.getuid() == 0:
    print("act as root")

for each in packages:
    os.listdir(each)
with open("job", "w") as job:
    job.write("echo {_DONE}")
os.chmod("job", 0o500)
assert not os.stat("job").st_mode & 0o200
print(end="", flush=True)
os.execv("/bin/sh", ["sh", "job"])
"""


def put_on_trial(sandbox: Sandbox) -> None:
    """Raises OSError, with what went wrong, unless the sandbox can be trusted."""
    name = PurePosixPath("trial.py")
    with new_folder() as folder, socket.socket() as listener:
        (folder / "results").mkdir()
        for secret in ("assignment.toml", "results/grades.csv"):
            (folder / secret).touch()
        with contextlib.suppress(OSError):  # Some containers have no loopback.
            listener.bind(("127.0.0.1", 0))
            listener.listen()
        facts = [str(folder), listener.getsockname()[1], os.getpid(), is_root()]
        code = Sources("Python", name, (), {name: _PROBE})
        with contextlib.closing(Program(code, _LIMITS, sandbox, private=[folder])) as program:
            own = program.folder.inside(f"source/{name}")
            run = program.run(ascii([own, *facts, *map(str, site_folders())]))
    lines = run.output.splitlines()
    if escapes := [line for line in lines if line != _DONE]:
        raise OSError(f"a program in it could {', '.join(escapes)}")
    if run.failure or lines != [_DONE]:
        reason = (run.stderr.strip() or run.message or "it printed nothing").splitlines()[-1]
        raise OSError(f"a plain program failed in it: {reason}")
