"""The times that course systems write."""

from __future__ import annotations

import datetime
import re

# 01/02/2026 is left unread, since it could be either month.
_UNAMBIGUOUS = re.compile(r"(?=.*\d{4})(?=.*\d:\d\d)(?:\d{4}-\d\d-\d\d|.*[A-Za-z]{3})")


def read_time(text: str) -> datetime.datetime | None:
    """A date in English or ISO form with its time of day, and its offset if it has one."""
    from dateutil import parser

    try:
        return parser.parse(text) if _UNAMBIGUOUS.match(text) else None
    except (ValueError, OverflowError):
        return None
