"""The review's pages and forms."""

from __future__ import annotations

import io
import mimetypes
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import jinja2
from flask import Flask, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, ValidationError

from fritillus import RuleError
from fritillus._text import one_line

from .._core.model import Ungradable
from .._core.report import Report
from .._gradebook import feedback_zip
from .._gradebook.look_alikes import look_alikes
from .._gradebook.marking import Row
from .._gradebook.overrides import RUBRIC
from .._output.pages import TEMPLATES
from . import listing
from .guard import Guard
from .review import Review, cells_of
from .source import Source, colours, source_of

MOST_REQUEST_BYTES = 4 * 2**20
_QUEUE_LENGTH = 10
_MOST_LOOK_ALIKES = 8
_TROUBLES = (RuleError, Ungradable, OSError)
_TEMPLATES = TEMPLATES.overlay(
    loader=jinja2.ChoiceLoader(
        [jinja2.PackageLoader(__package__), TEMPLATES.loader or jinja2.BaseLoader()]
    )
)


class Beside(NamedTuple):
    """A look-alike's program, or another attempt's."""

    title: str
    source: Source


class _KeyConverter(BaseConverter):
    """A student's key may have any character, so links give its bytes in hexadecimal."""

    def to_python(self, value: str) -> str:
        try:
            return bytes.fromhex(value).decode(errors="surrogatepass")
        except ValueError:
            raise ValidationError from None

    def to_url(self, value: str) -> str:
        return value.encode(errors="surrogatepass").hex()


def make_app(review: Review, guard: Guard) -> Flask:
    """Every request passes the guard, and every link has its token."""
    # Windows' registry may call a script plain text, which the browser then wouldn't run.
    mimetypes.add_type("text/javascript", ".js")
    app, pages = Flask(__package__), _Pages(review)
    app.config["MAX_FORM_MEMORY_SIZE"] = MOST_REQUEST_BYTES
    app.url_map.converters["key"] = _KeyConverter
    app.before_request(guard.check)
    app.after_request(guard.restrict)
    app.url_defaults(lambda _, values: values.update(token=guard.token))
    app.get("/")(pages.index)
    app.get("/notes")(pages.notes)
    app.get("/import")(pages.import_file)
    app.get("/feedback")(pages.feedback)
    app.get("/student/<key:key>")(pages.student)
    app.post("/student/<key:key>")(pages.act)
    app.get("/student/<key:key>/file")(pages.download)
    app.post("/student/<key:key>/undo")(pages.undo)
    for kind in (*_TROUBLES, HTTPException):
        app.register_error_handler(kind, pages.failure)
    return app


class _Pages:
    def __init__(self, review: Review) -> None:
        self._review, self._marking, self._colours = review, review.marking, colours()

    def index(self) -> str:
        search, order = request.args.get("search", ""), request.args.get("order", "name")
        with self._marking.unchanging():
            rows = self._marking.rows(absent=True)
            waiting = [*filter(listing.is_waiting, rows)]
            matching = listing.in_order(listing.found(rows, search), order)
            return self._render(
                "index.html",
                queue=listing.page(waiting, request.args.get("queue", 1, int), _QUEUE_LENGTH),
                students=listing.page(matching, request.args.get("page", 1, int)),
                held=[row for row in waiting if row.held],
                released=sum(row.points is not None and not row.held for row in rows),
                ungraded=sum(row.points is None for row in waiting),
                doubts=self._marking.doubts(),
                search=search,
                token=request.args["token"],
                order=order,
            )

    def notes(self) -> str:
        return self._render("notes.html", grades=self._marking.class_report())

    def import_file(self) -> ResponseReturnValue:
        return _attachment(*self._marking.import_file())

    def feedback(self) -> ResponseReturnValue:
        return _attachment(feedback_zip.FILE_NAME, self._marking.feedback_zip())

    def download(self, key: str) -> ResponseReturnValue:
        if not (source := self._source(self._row(key))).files:
            abort(404)
        name = one_line(PurePosixPath(source.name).name, "_")
        return _attachment(name, source.files[source.place].read())

    def student(self, key: str, error: str = "", mended: Report | None = None) -> str:
        """After a form that changed nothing, its fields keep what was typed."""
        marking = self._marking
        with marking.unchanging():
            row, standing = self._row(key), marking.history(key)
            counted = standing.counted.number if standing.counted else None
            attempt, rows = self._attempt(row) or counted, marking.rows(absent=True)
            others = marking.look_alikes(key)
            alike = [marking.row(other) for other in others[:_MOST_LOOK_ALIKES]]
            stored, changes = cells_of(row.override), _changes()
            # Typed text that met no objection is still measured against what it was typed over.
            shown = stored if error else {**stored, **{c: _shown()[c] for c in changes}}
            return self._render(
                "decide.html",
                row=row,
                standing=standing,
                attempt=attempt,
                counted=counted,
                report=marking.report(key, None if attempt == counted else attempt),
                source=self._source(row),
                alike=alike,
                more_alike=len(others) - len(alike),
                examples=[n for g in look_alikes({"": standing.result.likeness}) for n in g[1:]],
                beside=self._beside(row, alike, attempt),
                neighbours=listing.neighbours(rows, key),
                waiting=sum(map(listing.is_waiting, rows)),
                shown=shown,
                typed={**stored, **changes},
                version=row.version if error else request.form.get("version", row.version),
                mends=[_text(part) for part in request.form.getlist("mend")],
                mended=mended,
                error=error,
            )

    def act(self, key: str) -> ResponseReturnValue:
        """Each button saves the fields that were changed, and most set a cell of their own too."""
        row, (action, _, value) = self._row(key), request.form.get("do", "save").partition("=")
        cells, version = _changes(), request.form["version"]
        try:
            if action == "mend":
                return self.student(key, mended=self._mended(row, version))
            if action == "file" and value:
                cells["file"] = self._source(row).name if self._source(row).files else ""
            elif action in ("accept", "attempt", "late", "file", "points"):
                cells[action] = value
            if cells:
                self._review.decide(key, version, cells, _shown())
        except _TROUBLES as error:
            return self.student(key, f"Nothing was changed: {error}."), 400
        try:
            if action == "regrade":
                self._review.regrade(key)
            elif action == "file":
                self._review.grade_chosen_file(key)
        except _TROUBLES as error:
            return self.student(key, f"It could not be graded just now: {error}."), 409
        with self._marking.unchanging():
            is_settled = listing.is_waiting(row) and not listing.is_waiting(self._row(key))
            following = listing.neighbours(self._marking.rows(absent=True), key)[2]
        if not (is_settled and action in ("save", "accept")):
            return redirect(url_for("student", key=key), 303)
        return redirect(
            url_for("student", key=following.key) if following else url_for("index"), 303
        )

    def undo(self, key: str) -> ResponseReturnValue:
        file = self._row(key).override.file
        if (row := self._review.undo(key)) is None:
            return redirect(url_for("index"), 303)
        if row.override.file != file:
            self._review.grade_chosen_file(key)
        return redirect(url_for("student", key=key, undone=1), 303)

    def failure(self, error: Exception) -> ResponseReturnValue:
        """It reads nothing from the folder, which may be the cause."""
        is_http = isinstance(error, HTTPException)
        page = _TEMPLATES.get_template("failure.html").render(
            url_for=url_for, message=getattr(error, "description", error), can_be_mended=not is_http
        )
        return page, getattr(error, "code", None) or 409

    def _render(self, template: str, **facts: object) -> str:
        return _TEMPLATES.get_template(template).render(
            facts,
            url_for=url_for,
            link=_link,
            status=listing.status,
            cover=self._marking.cover,
            last=self._marking.last_decided(),
            is_undone="undone" in request.args,
            colours=self._colours,
            RUBRIC=RUBRIC,
        )

    def _row(self, key: str) -> Row:
        try:
            return self._marking.row(key)
        except KeyError:
            abort(404, "There is no such student in this folder.")

    def _attempt(self, row: Row, name: str = "attempt") -> int | None:
        number = request.args.get(name, None, int)
        attempts = self._marking.history(row.key).attempts if number else ()
        return number if any(each.number == number for each in attempts) else None

    def _source(self, row: Row) -> Source:
        if not row.attempts:
            return Source(absence="Nothing was handed in.")
        place = request.args.get("file", None, int)
        return source_of(self._marking, row.key, self._attempt(row), place)

    def _beside(self, row: Row, alike: Sequence[Row], attempt: int | None) -> Beside | None:
        """What the link asks for, or else a look-alike, or a held grade's nearest other attempt."""
        asked, other = request.args.get("alike", 0, int), self._attempt(row, "beside")
        if "alone" in request.args:
            return None
        if alike and not other:
            student = alike[asked % len(alike)]
            return Beside(
                f"Look-alike: {student.name}", source_of(self._marking, student.key, None)
            )
        others = [a.number for a in self._marking.history(row.key).attempts if a.number != attempt]
        if other := other or (others[-1] if others and row.held else None):
            return Beside(f"Attempt {other}", source_of(self._marking, row.key, other))
        return None

    def _mended(self, row: Row, version: str) -> Report:
        source, counted = self._source(row), self._marking.history(row.key).counted
        if version != row.version or counted is None:
            raise RuleError(f"{row.name}'s work has changed since; look at it again")
        text = source.with_parts([_text(part) for part in request.form.getlist("mend")])
        attempt = self._attempt(row) or counted.number
        return self._review.mended(row.key, attempt, source.name, text, _changes())


def _shown() -> dict[str, str]:
    """What each field held when the form was made, by its column."""
    fields = request.form.items()
    return {name[4:]: _text(text).strip() for name, text in fields if name.startswith("was ")}


def _changes() -> dict[str, str]:
    """Only fields that were edited are saved, so an old tab can't undo a newer decision."""
    shown = _shown()
    typed = {column: _text(request.form.get(column, was)).strip() for column, was in shown.items()}
    return {column: text for column, text in typed.items() if text != shown[column]}


def _text(field: str) -> str:
    return field.replace("\r\n", "\n")


def _link(**changes: Any) -> str:
    """This page with other arguments. None drops one."""
    known = ("search", "order", "page", "queue", "attempt", "file", "alike", "beside", "alone")
    kept = {name: request.args[name] for name in known if name in request.args}
    endpoint = changes.pop("endpoint", "student" if request.view_args else "index")
    return url_for(endpoint, **{**(request.view_args or {}), **kept, **changes})


def _attachment(name: str, content: bytes) -> ResponseReturnValue:
    kind = "application/octet-stream"
    return send_file(io.BytesIO(content), kind, as_attachment=True, download_name=name)
