"""The sample data of the two statements (ICPC East Central North America 2008, and ACSL)."""

from pathlib import Path

FOLDER = Path(__file__).parents[2] / "examples" / "samples"

LCR_INPUT = (FOLDER / "lcr.in").read_text()
LCR_OUTPUT = (FOLDER / "lcr.ans").read_text()
SCRIPTA_INPUT = (FOLDER / "scripta.in").read_text()
SCRIPTA_OUTPUT = (FOLDER / "scripta.ans").read_text()

SCRIPTA_INPUT_AS_PRINTED = """\
SAMPLE INPUT

1.  3, 4,4,5,7,2,10,4,2,9,1,13,5,15,3,21,3,4,5
2.  3,5,1,5,2,2,3,3,5,4,5,5,5,6, 1,2,3
3.  3,5,1,5,2,2,3,3,5,4,5,5,5,6,3,6,4"""
