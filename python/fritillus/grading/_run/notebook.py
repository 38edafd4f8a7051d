"""Turns a Jupyter notebook into plain Python, cell by cell."""

from __future__ import annotations

import json
import keyword
import re

from .host.hosting import CELL_MARK

_CELL_MAGIC = re.compile(r"\s*%%(\w+)[^\n]*")
_WRITES_MODULE = re.compile(r"\s*%%(?:writefile|file)[ \t]+(\w+\.py)\s*?\n")
_MAGICS_AROUND_PYTHON = ("time", "capture", "prun")
_TIMED_LINE = re.compile(r"^([ \t]*)%time[ \t]+")
_RUNS_A_SCRIPT = re.compile(r"^([ \t]*)(%run|![ \t]*python3?)[ \t]+(\w+)\.py[ \t]*$")
_AS_A_SCRIPT = r"\1_run_script('\2', '\3', globals())"
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)(?:[%!?].*|\w+[ \t]*=[ \t]*[%!].*|[\w.]+\?\??|(?:pip|conda) install .*)$"
)
_MOST_REPAIRS = 200


def notebook_code(text: str) -> str:
    """The code cells, with `CELL_MARK` between them. Raises ValueError if it's no notebook."""
    try:
        document = json.loads(text)
        # Format 3 keeps its cells in worksheets, and their code under another key.
        sheets = document.get("worksheets") or [document]
        code = [cell for sheet in sheets for cell in sheet["cells"] if cell["cell_type"] == "code"]
        cells = ["".join(cell.get("source") or cell.get("input") or "") for cell in code]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise ValueError(f"{type(error).__name__}: {error}") from error
    return CELL_MARK.join(_python(cell, number) + "\n" for number, cell in enumerate(cells, 1))


def _python(cell: str, number: int) -> str:
    if module := _WRITES_MODULE.match(cell):
        body = cell[module.end() :]
        return f"with open({module[1]!r}, 'w') as _module: _module.write({body!r})"
    if magic := _CELL_MAGIC.match(cell):
        cell = cell[magic.end() :] if magic[1] in _MAGICS_AROUND_PYTHON else ""
    lines = cell.replace(CELL_MARK, "\n").replace("\r\n", "\n").split("\n")
    # Only lines that Python rejects are changed: `% 3` can also continue an expression.
    for _ in range(_MOST_REPAIRS):
        try:
            compile("\n".join(lines), "<cell>", "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            row = min(getattr(error, "lineno", None) or 1, len(lines)) - 1
            repaired = _RUNS_A_SCRIPT.sub(_AS_A_SCRIPT, _TIMED_LINE.sub(r"\1", lines[row]))
            repaired = _IPYTHON_LINE.sub(r"\1pass", repaired)
            if repaired == lines[row]:
                break
            while lines[row].endswith("\\") and row + 1 < len(lines):
                lines[row] = lines.pop(row + 1)
            lines[row] = repaired
        else:
            return "\n".join(lines)
    # A newer Python may take it. Its names show which imports it needs.
    code = "\n".join(lines)
    names = {*re.findall(r"\b[A-Za-z_][A-Za-z_0-9]*", code)}.difference(keyword.kwlist)
    run = f"exec(compile({code!r}, 'code cell {number}', 'exec'))"
    return f"{run}\nif 0: [{', '.join(sorted(names))}]"
