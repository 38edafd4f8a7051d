"""Random Scripta boards, crowded where markers enter so that the later plans get their turn."""

from hypothesis import strategies as st


def crowded_board(rng):
    mine, theirs = {}, {}
    squares = sorted(range(1, 25), key=lambda square: square + rng.uniform(0, 12))
    for square in squares[: rng.randint(0, 14)]:
        side = rng.choice([mine, theirs])
        count = min(rng.choice([1, 2, 2, 3, 4, 5, 5]), 15 - sum(side.values()))
        if count:
            side[square] = count
    return mine, theirs, tuple(rng.randint(1, 6) for _ in range(3))


boards = st.randoms(use_true_random=False).map(crowded_board)
