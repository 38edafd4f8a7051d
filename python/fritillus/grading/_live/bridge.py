"""The test's end of the bridge to a submission's objects."""

from __future__ import annotations

import dataclasses
import sys
from collections.abc import Callable
from typing import Any, NoReturn, Protocol

from .._core.model import Run, Verdict
from .._run.host.objects import RAISED, RETURNED, TOO_DEEP
from .._run.host.values import End, is_unused
from .session import Ended, Session
from .stand_ins import StandInClass, new_class, new_error, new_object

SERVER = "from .objects import start"
# A test may loop until the student's game is over, which a faulty one never is.
MOST_REQUESTS = 200_000


class StudentsTraceback(Exception):
    """Shows where in the submission the error below it arose."""


class Failures(Protocol):
    """Ends a test, and knows whose fault that is."""

    def student_failed(self, run: Run) -> NoReturn: ...
    def test_failed(self, reason: str) -> NoReturn: ...


class _Uncarried(Exception):
    pass


class Bridge(End):
    """One test's use of a session that has just been started."""

    def __init__(self, session: Session, failures: Failures) -> None:
        super().__init__(-1)
        self._session, self._failures = session, failures
        self.is_over = False
        self._is_reading = False
        self._requests = self._objects_in_use = 0
        self.loading_errors = session.printed().stderr
        self.module = self.request("module")

    def request(self, *request: object) -> Any:
        """Have something done in the sandbox, and return or raise what comes of it."""
        __tracebackhide__ = True
        try:
            return self._request(request)
        except _Uncarried as error:
            what = str(error)
        self.refuse(what)

    def compare(self, name: str, value: object, other: object) -> Any:
        """Like `request`, but such a thing as `pytest.approx` may do the comparing itself."""
        __tracebackhide__ = True
        try:
            return self._request((name, value, other))
        except _Uncarried as error:
            what = str(error)
        if (result := getattr(other, name)(value)) is NotImplemented:
            self.refuse(what)
        return result

    def describe(self, value: object) -> str:
        """An object's `repr`. pytest may ask for it when the test has ended."""
        if self.is_over:
            return f"<{type(value).__name__} of an earlier test>"
        return str(self.request("special", "__repr__", value))

    def refuse(self, what: str) -> NoReturn:
        """End the test as its own fault."""
        __tracebackhide__ = True
        self._failures.test_failed(f"{what} can't pass between a test and a submission")

    def _request(self, request: tuple[object, ...]) -> Any:
        __tracebackhide__ = True
        if self.is_over:
            self._failures.test_failed("it uses an object of an earlier test; state lasts for one")
        self._requests += 1
        if self._requests > MOST_REQUESTS:
            message = f"The test was still using it after {MOST_REQUESTS:,} calls and look-ups."
            self._failures.student_failed(Run("", "", Verdict.TIME_LIMIT, message))
        # Filling a set asks for its members' hashes, when containers are only half up to date.
        in_step = not self._is_reading
        try:
            message_out = self.write(
                (in_step, *request), in_step=in_step, unused=self._unused(in_step)
            )
        except RecursionError:
            raise _Uncarried("a value that is nested so deeply") from None
        outcome, *parts = self._read(self._exchange(message_out))
        if outcome == RETURNED:
            return parts[0]
        if outcome == TOO_DEEP:
            self.refuse("a value that is nested so deeply")
        error, where = parts
        if not isinstance(error, Exception | SystemExit):  # KeyboardInterrupt would stop pytest.
            message = f"It raised {type(error).__name__}."
            self._failures.student_failed(Run("", str(where), Verdict.RUNTIME_ERROR, message))
        if isinstance(error, AttributeError | NameError):  # Its definition may be what failed.
            where = f"{self.loading_errors}{where}"
        raise error from StudentsTraceback(f"\n{where}".rstrip())

    def _exchange(self, message: bytes) -> bytes:
        __tracebackhide__ = True
        try:
            reply, printed = self._session.ask(message), self._session.printed()
        except Ended as ended:
            printed = ended.run
        except OSError as error:
            self._failures.test_failed(str(error))
        sys.stdout.write(printed.output)
        sys.stderr.write(printed.stderr)
        if printed.message.startswith("It sent more than"):
            self.refuse("a value that is larger than the assignment's output_limit")
        if printed.failure:
            self._failures.student_failed(printed)
        return reply

    def _read(self, reply: bytes) -> tuple[Any, ...]:
        __tracebackhide__ = True
        was_reading, self._is_reading = self._is_reading, True
        try:
            body = tuple(self.read(reply))
            if len(body) == {RETURNED: 2, RAISED: 3, TOO_DEEP: 1}[body[0]]:
                return body
        except Exception:  # The bytes are the submission's, and may be anything.
            pass
        finally:
            self._is_reading = was_reading
        message = "It gave an answer that can't be read."
        self._failures.student_failed(Run("", "", Verdict.RUNTIME_ERROR, message))

    def _unused(self, in_step: bool) -> list[int]:
        """Objects that the test has let go of, which mustn't count against the memory limit."""
        if not in_step or len(self.objects) < 1.25 * self._objects_in_use:
            return []
        unused = [number for number in self.objects if is_unused(self.objects, number)]
        self._objects_in_use = len(self.objects) - len(unused)
        return unused

    def stand_in(self, definition: list[Any]) -> Any:
        tag, *parts = definition
        if tag == "class":
            name, doc, bases, *facts = parts
            return new_class(self, name, doc, [*map(self.decode, bases)], *facts)
        maker: Any = new_error if tag == "error" else new_object
        return maker(*map(self.decode, parts))

    def define(self, value: Any) -> list[Any]:
        """Of the test's own objects, only arrays and plain records can cross."""
        is_class = issubclass(type(value), type)
        kind = value if is_class else type(value)
        if isinstance(kind, StandInClass):
            raise _Uncarried(f"the {kind.__name__} of an earlier test")
        if (kind.__module__, kind.__name__) == ("numpy", "ndarray") and not is_class:
            return [
                "array",
                self.encode(tuple(value.ravel().tolist())),
                value.dtype.str,
                value.shape,
            ]
        is_tuple = issubclass(kind, tuple) and hasattr(kind, "_fields")
        if not (is_tuple or dataclasses.is_dataclass(kind)) or _has_methods(kind):
            raise _Uncarried(f"the test's own {'class ' * is_class}{kind.__name__}")
        if is_tuple and is_class:
            return ["named tuple class", kind.__name__, kind._fields]
        if is_tuple:
            return ["named tuple", self.encode(kind), self.encode(tuple(value))]
        names, options = [f.name for f in dataclasses.fields(kind)], kind.__dataclass_params__
        if is_class:
            return ["dataclass", kind.__name__, names, options.frozen, options.order]
        if not (options.frozen or hasattr(value, "__dict__")):
            raise _Uncarried(f"the test's own {kind.__name__}, which has slots,")
        fields = tuple((name, getattr(value, name)) for name in names)
        return ["record", self.encode(kind), self.encode(fields if options.frozen else vars(value))]


def _has_methods(kind: type) -> bool:
    return any(
        not name.startswith("_") and (callable(member) or isinstance(member, property))
        for base in kind.__mro__
        if base not in (tuple, object)
        for name, member in vars(base).items()
    )


class Module:
    """A submission's module. In each test it stands for that test's fresh copy."""

    def __init__(self, bridge: Callable[[], Bridge]) -> None:
        vars(self)["__bridge__"] = bridge

    def __getattr__(self, name: str) -> Any:
        __tracebackhide__ = True
        return getattr(self.__bridge__().module, name)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self.__bridge__().module, name, value)

    def __delattr__(self, name: str) -> None:
        delattr(self.__bridge__().module, name)

    def __dir__(self) -> list[str]:
        return dir(self.__bridge__().module)

    def __repr__(self) -> str:
        return "<the submission's module>"
