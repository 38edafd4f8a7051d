"""Serves a review on loopback."""

from __future__ import annotations

import contextlib
import logging
import socket
import threading
from collections.abc import Iterator
from pathlib import Path

from waitress import wasyncore
from waitress.server import create_server

from fritillus import RuleError

from .app import MOST_REQUEST_BYTES, make_app
from .guard import LOOPBACK, Guard
from .review import Review


@contextlib.contextmanager
def serving(folder: Path, port: int = 0) -> Iterator[Guard]:
    """Serve until the block ends, then bring the folder's files up to date. Port 0 is any."""
    with contextlib.closing(Review(folder)) as review, _listening(port) as listener:
        guard = Guard(listener.getsockname()[1])
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        sockets: dict[int, socket.socket] = {}
        server = create_server(
            make_app(review, guard),
            sockets,
            sockets=[listener],
            max_request_body_size=MOST_REQUEST_BYTES,
        )
        stop = threading.Event()

        def answer() -> None:
            while not stop.is_set():
                wasyncore.loop(0.2, map=sockets, count=1)

        thread = threading.Thread(target=answer, daemon=True)
        thread.start()
        try:
            yield guard
        finally:
            stop.set()
            thread.join()
            server.task_dispatcher.shutdown()
            wasyncore.close_all(sockets)


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise RuleError(f"can't listen on port {port}: {error.strerror}") from error
