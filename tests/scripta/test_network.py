import filecmp
import pickle
import struct
import zlib
from itertools import permutations
from pathlib import Path
from random import Random

import numpy as np
import pytest

from fritillus import InputError, RuleError
from fritillus.scripta import Network, Position, Rules, Turn, analyze, match, strategy, train
from tests.scripta import plain_game as plain

VERSION_1 = Path(__file__).parent / "data" / "network-v1.net"
VERSION_2 = VERSION_1.with_name("network-v2.net")


def test_the_seed_fixes_every_weight_on_any_threads_or_processor(tmp_path):
    """The kept files came from these very calls, so a change to training shows here."""
    for threads in (1, 3):
        train(40, seed=1, threads=threads).save(tmp_path / f"{threads}.net")
        assert filecmp.cmp(tmp_path / f"{threads}.net", VERSION_1, shallow=False)
        train(40, wide=True, seed=1, threads=threads).save(tmp_path / "wide.net")
        assert filecmp.cmp(tmp_path / "wide.net", VERSION_2, shallow=False)


def test_training_learns():
    network = train(1200, seed=2)
    assert match(network, "baseline", 200, seed=1).interval[0] > 0.5
    assert match(Network.load(VERSION_1), "baseline", 40, seed=1).interval[1] < 0.5
    assert len(network.curve) == 20
    assert all(low <= rate <= high for _, rate, low, high in network.curve)
    assert network.curve[0][1] < network.curve[-1][1]


def test_a_network_records_its_training(tmp_path):
    reports, rules = [], Rules(exact_finish=True, max_turns=60)
    network = train(20, rules=rules, progress=lambda *report: reports.append(report))
    assert (network.games, network.rules, reports[-1]) == (20, rules, (20, 20))
    assert [row[0] for row in network.curve] == [16, 20]
    network.save(tmp_path / "mine.net")
    clones = [Network.load(tmp_path / "mine.net"), pickle.loads(pickle.dumps(network))]
    assert clones == [train(20, rules=rules, seed=network.seed)] * 2
    assert network != train(20, rules=rules)


@pytest.mark.parametrize("games", [0, -1, 10**10])
def test_the_size_of_a_training_run_is_checked(games):
    with pytest.raises(RuleError, match="games must be 1 to 1000000000"):
        train(games)


def test_the_shipped_network_is_strong_and_small(tmp_path):
    assert match("learned", "baseline", 1500, seed=2).interval[0] > 0.72
    strategy("learned").save(tmp_path / "learned.net")
    assert (tmp_path / "learned.net").stat().st_size < 1_000_000


def wins_after_replies(move, rolls):
    """Out of the 216 ways for the opponent's dice to fall."""
    chances = {
        dice: 1 - analyze(move.next_position, dice, network="learned")[0].win_probability
        for dice in rolls
    }
    return sum(len(set(permutations(dice))) * chance for dice, chance in chances.items())


def test_expert_narrows_five_moves_down_by_the_opponents_replies():
    turns = match("learned", "learned", 2, seed=1).game(0).history[10:50]
    changed = [turn for turn in turns if strategy("expert")(turn) != turn.move]
    assert 3 <= len(changed) < 30
    unlike = [dice for dice in plain.ROLLS if len(set(dice)) == 3]
    for turn in [*changed[:5], *turns[:2]]:
        five = [move for move, _ in analyze(turn.position, turn.dice, network="learned")[:5]]
        two = sorted(five, key=lambda move: wins_after_replies(move, unlike))[-2:]
        best = max(two, key=lambda move: wins_after_replies(move, plain.ROLLS))
        assert strategy("expert")(turn) == best


@pytest.mark.parametrize("name", ["learned", "expert", "adept", "master"])
def test_a_win_is_never_passed_over(name):
    position = Position({19: 1, 22: 1, 24: 1}, {20: 1}, finished=12)
    assert strategy(name)(Turn(position, (1, 3, 6))).after.finished == 15


@pytest.mark.filterwarnings("ignore:.* was trained without exact_finish")
def test_analyze_ranks_every_move_as_the_network_plays():
    for network in (strategy("learned"), Network.load(VERSION_1)):
        for turn in plain.random_turns(Random(1), 30):
            analysis = analyze(turn.position, turn.dice, network=network, rules=turn.rules)
            moves, chances = zip(*analysis, strict=True)
            assert (set(moves), len(analysis)) == (set(turn.moves), len(turn.moves))
            assert list(chances) == sorted(chances, reverse=True)
            assert 0 <= chances[-1] <= chances[0] <= 1
            assert moves[0] == network(turn)
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_the_chances_are_calibrated_against_games_played_out():
    result, rows = match("learned", "learned", 600, seed=1), []
    # The two games of a pair are the same game here.
    for game in map(result.game, range(0, 600, 2)):
        for turn in game.history[game.seed % 12 :: 12]:
            rows.append((analyze(turn.position, turn.dice)[0][1], game.winner == turn.player))
    chance, won = np.array(rows).T
    for low, high in [(0, 0.3), (0.3, 0.7), (0.7, 1)]:
        inside = (low <= chance) & (chance <= high)
        assert won[inside].mean() == pytest.approx(chance[inside].mean(), abs=0.06)


def test_analyze_refuses_what_it_can_not_rank():
    with pytest.raises(RuleError, match="the game is over"):
        analyze(Position(their_finished=15), (1, 2, 3))
    with pytest.raises(TypeError, match="must be a Network, a name or a path, not int"):
        analyze(Position(), (1, 2, 3), network=1)
    with pytest.raises(RuleError, match="baseline has no network"):
        analyze(Position(), (1, 2, 3), network="baseline")
    with pytest.raises(RuleError, match="depth must be 0 or 1, not 2"):
        analyze(Position(), (1, 2, 3), depth=2)


def resealed(data):
    return data[:-4] + struct.pack("<I", zlib.crc32(data[:-4]))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "not a network file"),
        (lambda data: data.replace(b"\r\n", b"\n"), "not a network file"),
        (
            lambda data: data[:16] + b"\3" + data[17:],
            "version 3, and this Fritillus reads versions 1 and 2",
        ),
        (lambda data: data[:18], "cut short"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: data + b"\n", "goes on past its end"),
        (lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:], "checksum"),
        (lambda data: resealed(data.replace(b'"seed"', b'"need"')), "header makes no sense"),
        (
            lambda data: resealed(data[:-8] + struct.pack("<ff", np.nan, 0)),
            "weight is out of range",
        ),
    ],
)
def test_a_damaged_file_gives_a_clear_error(tmp_path, damage, message):
    path = tmp_path / "damaged.net"
    path.write_bytes(damage(VERSION_1.read_bytes()))
    with pytest.raises(InputError, match=rf"damaged\.net: .*{message}"):
        Network.load(path)
