"""Reports as web pages that need no other file and run no script."""

from __future__ import annotations

from typing import TYPE_CHECKING

from fritillus._text import printable

from .._core import feedback, wording
from .._extra import needing_the_extra

with needing_the_extra():
    import jinja2

if TYPE_CHECKING:
    from .._core.report import Report

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals.update(feedback=feedback, wording=wording)
TEMPLATES.filters["amount"] = wording.amount


def render(template: str, **facts: object) -> str:
    """A page, in which the `facts` stay text."""
    return TEMPLATES.get_template(template).render(facts)


def student_page(report: Report) -> str:
    """The page to hand to one student."""
    return render("student.html", report=report)
