"""The sample data of the two statements (ICPC East Central North America 2008, and ACSL)."""

LCR_INPUT = "3 LR.CCR.L.RLLLCLR.LL..R...CLR.\n5 RL....C.L\n0\n"
LCR_OUTPUT = """\
Game 1:
Player 1:0
Player 2:0
Player 3:6(W)
Center:3

Game 2:
Player 1:1
Player 2:4
Player 3:1
Player 4:4(*)
Player 5:4
Center:1
"""

SCRIPTA_INPUT = """\
3,4,4,5,7,2,10,4,2,9,1,13,5,15,3,21,3,4,5
3,5,1,5,2,2,3,3,5,4,5,5,5,6,1,2,3
3,5,1,5,2,2,3,3,5,4,5,5,5,6,3,6,4
"""
SCRIPTA_INPUT_AS_PRINTED = """\
SAMPLE INPUT

1.  3, 4,4,5,7,2,10,4,2,9,1,13,5,15,3,21,3,4,5
2.  3,5,1,5,2,2,3,3,5,4,5,5,5,6, 1,2,3
3.  3,5,1,5,2,2,3,3,5,4,5,5,5,6,3,6,4"""
SCRIPTA_OUTPUT = "1,3,5,4,1,5,5,7,2,10\n5,1,5,2,4,3\n5,1,5,2,3,3,1,10\n"
