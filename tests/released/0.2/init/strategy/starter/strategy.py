from fritillus import scripta


def choose(turn: scripta.Turn) -> scripta.Move:
    """Return one of turn.moves."""
    # To do better than chance, score each move.after and return the move with the best score.
    return turn.rng.choice(turn.moves)
