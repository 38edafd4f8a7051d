"""A submission's live sessions, for one test at a time."""

from __future__ import annotations

import builtins
import copy
import inspect
import io
import sys
from typing import TYPE_CHECKING, Any, NoReturn

import pytest

from .._core.model import Run
from .._core.report_text import run_text
from .._core.wording import excerpt
from .._live.bridge import SERVER, Bridge, Module, StudentsTraceback
from .._live.session import Ended, Session
from .._live.stand_ins import new_error
from .._run.host.objects import OWN_OBJECT
from .._run.program import Program

if TYPE_CHECKING:
    from .._live.strategy import SandboxedStrategy


class CannotTest(Exception):
    """The test can't be carried out, through no fault of the submission's."""


class ObjectReturned(BaseException):
    """`call` can't give what it got. As no `Exception`, it satisfies no `pytest.raises`."""


class Live:
    """`fault` is why the current test says nothing about the student, if it doesn't.

    `failure` is the run that ended the test, and `was_used` whether the test has reached the code.
    `fakes_input` says that it then had a stand-in for the keyboard, which no sandbox sees.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        # `module` and `call` have a session each, since a call mustn't reset the module.
        self._sessions: dict[str, Session] = {}
        self._saw_hidden: set[str] = set()
        self._bridge: Bridge | None = None
        self._strategies: dict[str, SandboxedStrategy] = {}
        self._hidden = False
        self.module = Module(self._current_bridge)
        self.fault: str | None = None
        self.failure: Run | None = None
        self.was_used = self.fakes_input = False

    def begin(self, *, hidden: bool) -> None:
        """Leave the last test's state behind."""
        if self._bridge:
            self._bridge.is_over = True
        self._bridge, self._hidden, self.fault = None, hidden, None
        self.failure, self.was_used, self.fakes_input = None, False, False
        for strategy in self._strategies.values():
            strategy.close()

    @property
    def has_sessions(self) -> bool:
        """Whether any test has asked for more than the program's text and output."""
        return bool(self._sessions or self._strategies)

    def strategy(self, name: str) -> SandboxedStrategy:
        from .._live.strategy import SandboxedStrategy

        self.was_used = True
        if name not in self._strategies:
            self._strategies[name] = SandboxedStrategy(self._program, name, self)
        return self._strategies[name]

    def call(self, name: str, args: tuple[object, ...], keywords: dict[str, object]) -> Any:
        """The result of a function of a freshly started submission."""
        __tracebackhide__ = True
        try:  # A shared list would show what the function did to it.
            request = copy.deepcopy((name, args, tuple(keywords.items())))
        except Exception as error:
            self.test_failed(f"the arguments of {name}() can't be sent: {error}")
        bridge = self._fresh_bridge("call")
        self.fakes_input |= _is_input_faked()
        try:
            raised, value = bridge.request("call by name", *request)
        except SystemExit as ending:
            if str(ending).startswith(OWN_OBJECT):  # The test may have asked for just that.
                raise ObjectReturned(f"{ending}, which only submission.module can give") from None
            pytest.fail(excerpt(f"{bridge.loading_errors}{ending}", tail=True), pytrace=False)
        if raised is None:
            return value
        built_in, _, own = str(raised).partition(" ")
        thrown: BaseException = _exception(built_in, message := excerpt(str(value), 12))
        # The test may be waiting for the class that it took from `module`.
        kind = getattr(self.module, own, None) if own and self._bridge else None
        if isinstance(kind, type) and issubclass(kind, type(thrown)):
            thrown = new_error(kind, (message,), message)
        raise thrown from StudentsTraceback()

    def student_failed(self, run: Run) -> NoReturn:
        __tracebackhide__ = True
        self.failure = run
        pytest.fail(run_text(run, {}), pytrace=False)

    def test_failed(self, reason: str) -> NoReturn:
        __tracebackhide__ = True
        self.fault = self.fault or reason
        raise CannotTest(reason) from None

    def _current_bridge(self) -> Bridge:
        __tracebackhide__ = True
        self.fakes_input |= _is_input_faked()
        if self._bridge is None:
            self._bridge = self._fresh_bridge("module")
        return self._bridge

    def _fresh_bridge(self, use: str) -> Bridge:
        __tracebackhide__ = True
        self.was_used = True
        try:
            if use not in self._sessions:
                self._sessions[use] = Session(self._program, SERVER)
            # A new sandbox, or a hidden test's values could be kept and shown in this one.
            self._sessions[use].start(reload=use in self._saw_hidden and not self._hidden)
            (self._saw_hidden.add if self._hidden else self._saw_hidden.discard)(use)
            return Bridge(self._sessions[use], self)
        except Ended as ended:
            run = ended.run
        except OSError as error:
            self.test_failed(str(error))
        self.student_failed(run)


def _is_input_faked() -> bool:
    return not inspect.isbuiltin(builtins.input) or isinstance(sys.stdin, io.StringIO)


def _exception(name: str, message: str) -> Exception:
    kind = getattr(builtins, name, None)
    if not (isinstance(kind, type) and issubclass(kind, Exception)):
        return RuntimeError(message)
    try:
        return kind(message)
    except TypeError:  # A few classes, such as UnicodeDecodeError, need more than a message.
        return kind.__mro__[1](message)  # type: ignore[no-any-return]
