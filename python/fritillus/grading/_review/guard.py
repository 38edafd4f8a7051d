"""Lets in only the teacher's browser."""

from __future__ import annotations

import secrets

from flask import Response, redirect, request
from werkzeug.wrappers import Response as AnyResponse

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'unsafe-inline'; img-src data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer, a browser would give our own forms the origin "null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Guard:
    """The token is in every link. A cookie would go to every other port of this machine too."""

    def __init__(self, port: int) -> None:
        self.token, self._address = secrets.token_urlsafe(24), f"http://{LOOPBACK}:{port}"
        self._hosts = {f"{host}:{port}".removesuffix(":80") for host in (LOOPBACK, "localhost")}
        self._single_use: list[str] = []

    @property
    def url(self) -> str:
        """The link to the first page."""
        return f"{self._address}/?token={self.token}"

    def single_use_url(self) -> str:
        """A link for the browser's command line, which the machine's other users can read."""
        self._single_use = [secrets.token_urlsafe(24)]
        return f"{self._address}/?token={self._single_use[0]}"

    def check(self) -> AnyResponse | None:
        """The answer to a request that may go no further."""
        host, token = request.headers.get("Host", "").lower(), request.args.get("token", "")
        own = f"http://{host}"
        if host in self._hosts and request.headers.get("Origin", own) == own:
            if _is_same(token, self.token):
                return None
            if any(_is_same(token, each) for each in self._single_use):
                self._single_use = []
                return redirect(self.url)
        return Response("Open the link that `fritillus review` printed.\n", 403, None, "text/plain")

    @staticmethod
    def restrict(response: Response) -> Response:
        """Keep the page from other sites, and from running any script but ours."""
        response.headers.update(_HEADERS)
        return response


def _is_same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
