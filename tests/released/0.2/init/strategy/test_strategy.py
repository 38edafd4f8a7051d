"""Keep this file from the students: its seed gives the dice."""

import pytest

from fritillus import scripta

SEED = 261220913201012394
GAMES = 400
# A strategy that does nothing but hit can keep a game going for ever.
RULES = scripta.Rules(max_turns=1000)


def play(submission, opponent, games):
    strategy = submission.strategy()
    return scripta.match(strategy, opponent, games, rules=RULES, seed=SEED, progress=False)


def reaches(submission, opponent, goal):
    """The doubt goes to the student: a strategy fails only if it is clearly below the goal."""
    # A short match first saves time on one that is far below it.
    for games, allowance in ((20, 0.2), (GAMES, 0)):
        result = play(submission, opponent, games)
        at_best = result.interval[1] - result.unfinished / games / 2  # Only wins count.
        if at_best < goal - allowance:
            won = f"{result.wins[0]} of {games} games against {opponent}"
            pytest.fail(f"It won {won}, and the goal is {goal:.0%}.", pytrace=False)


@pytest.mark.grade(points=20)
def test_legal_moves(submission):
    """Makes only legal moves."""
    play(submission, "random", 10)


@pytest.mark.grade(points=20)
def test_against_random(submission):
    """Wins 90% of its games against random."""
    reaches(submission, "random", 0.9)


@pytest.mark.grade(points=30)
def test_against_hitter(submission):
    """Wins 50% of its games against hitter."""
    reaches(submission, "hitter", 0.5)


@pytest.mark.grade(points=30)
def test_against_baseline(submission):
    """Wins 45% of its games against baseline."""
    reaches(submission, "baseline", 0.45)
