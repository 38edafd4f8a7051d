"""A user's file as text with plain line ends, however it was saved."""

from importlib.util import decode_source

from fritillus._native import _file_text as file_text

__all__ = ["file_text", "source_text"]


def source_text(data: bytes) -> str:
    """A program's file. Python lets one name its own encoding in a `coding` line."""
    try:
        return decode_source(data).rstrip("\x1a")
    except (SyntaxError, UnicodeError, LookupError):
        return file_text(data)
