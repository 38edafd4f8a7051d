import sys

from fritillus import lcr

print(lcr.solve(sys.stdin.read()), end="")
