"""Going on from a network, and keeping one that Ctrl-C cut short."""

from _thread import interrupt_main
from unittest.mock import patch

import pytest

from fritillus import RuleError
from fritillus._progress import Progress
from fritillus.cli import main
from fritillus.scripta import Network, Rules, match, strategy, train

EXACT = Rules(exact_finish=True, max_turns=300)


def interrupt_after(games):
    sent = []
    return lambda done, _: done >= games and not sent and (sent.append(done), interrupt_main())


@pytest.mark.parametrize("wide", [False, True])
def test_training_goes_on_with_the_kind_rules_and_curve_of_its_start(wide):
    first = train(16, wide=wide, rules=EXACT, seed=1)
    second = train(20, start=first, seed=1, threads=1)
    assert (second.games, second.rules, second.curve[0]) == (36, EXACT, first.curve[0])
    assert [games for games, *_ in second.curve] == [16, 32, 36]
    assert second == train(20, start=first, wide=wide, seed=1, threads=3)


@pytest.mark.parametrize("name", ["learned", "adept"])
def test_a_short_run_keeps_what_a_strong_network_knows(name):
    assert match(train(64, start=name, seed=1), "baseline", 200, seed=1).win_rate > 0.72


def test_under_other_rules_the_curve_starts_afresh():
    network = train(16, start="learned", rules=EXACT, seed=1)
    assert [games for games, *_ in network.curve] == [strategy("learned").games + 16]


def test_a_start_that_will_not_do_is_named():
    with pytest.raises(RuleError, match="can't make it wide"):
        train(1, start="learned", wide=True)
    with pytest.raises(RuleError, match="baseline has no network"):
        train(1, start="baseline")


@pytest.mark.parametrize("wide", [False, True])
def test_ctrl_c_returns_what_was_learned(wide, tmp_path, capsys):
    network = train(10**9, wide=wide, seed=1, progress=interrupt_after(32))
    assert 32 <= network.games < 10**6
    assert f"has learned from {network.games:,} games" in capsys.readouterr().err
    network.save(tmp_path / "net")
    assert train(16, start=tmp_path / "net").games == network.games + 16


def test_another_error_is_not_swallowed():
    with pytest.raises(ZeroDivisionError):
        train(10**9, progress=lambda done, _: done and 1 / 0)


def run(*words):
    with (
        patch("sys.argv", ["fritillus", "scripta", "train", *words]),
        pytest.raises(SystemExit) as exit_,
    ):
        main()
    return exit_.value.code


def test_the_command_saves_on_ctrl_c_replaces_nothing_and_goes_on(tmp_path, monkeypatch):
    out, beside = tmp_path / "mine.net", tmp_path / "mine-interrupted-1.net"
    out.write_text("an earlier network")
    with monkeypatch.context() as patched:
        interrupt = interrupt_after(16)
        patched.setattr(Progress, "update", lambda _, *counts: interrupt(*counts))
        rules = "--exact-finish", "--max-turns", "300"
        assert run("--games", "1000000000", "--out", str(out), *rules) == 130
    assert out.read_text() == "an earlier network"
    assert not run("--games", "16", "--start", str(beside), "--out", str(out))
    assert (Network.load(out).games, Network.load(out).rules) == (
        Network.load(beside).games + 16,
        EXACT,
    )
