import sys


def take(stream):
    pairs = [(next(stream), next(stream)) for _ in range(next(stream))]
    return {square: count for count, square in pairs}


def move(white, black, a, b, c):
    free = {s for s in range(1, 19) if white.get(s, 0) < 5 and black.get(s, 0) < 2}
    singles = sorted({a, b, c, a + b, a + c, b + c, a + b + c}, reverse=True)
    for targets in [(a, b, c), (b + c, a), (a + c, b), (a + b, c), *zip(singles, strict=True)]:
        if free.issuperset(targets) and sum(white.values()) + len(targets) < 16:
            return sorted(
                {**white, **{t: white.get(t, 0) + targets.count(t) for t in targets}}.items()
            )
    return []


for text in sys.stdin:
    values = map(int, text.split(","))
    stacks = move(take(values), take(values), *sorted(values))
    print(",".join(f"{count},{square}" for square, count in stacks) or "none")
