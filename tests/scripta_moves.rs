//! Holds the tuned move generator to the step-by-step rules.

use std::collections::HashSet;

use fritillus::dice::{below, stream};
use fritillus::scripta::moves::{Generator, Partial, Turn, read_hops};
use fritillus::scripta::{Owner, Position, Roll, Rules, Setup, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn every_ending(partial: Partial, endings: &mut HashSet<Position>) {
    let mut stuck = true;
    for (_, next) in partial.steps() {
        stuck = false;
        every_ending(next, endings);
    }
    if stuck {
        endings.insert(partial.so_far().after());
    }
}

fn check(generator: &mut Generator, turn: Turn) {
    let mut expected = HashSet::new();
    every_ending(Partial::new(turn.position, turn.roll.dice(), turn.rules), &mut expected);
    let moves = generator.moves(turn);
    assert_eq!(moves.len(), expected.len(), "{}\n{}", turn.position, turn.roll);
    for play in moves {
        assert!(expected.remove(&play.after()), "{}\n{} {play}", turn.position, turn.roll);
    }
    for play in moves.iter().step_by(7) {
        let read_back = turn.check(&read_hops(&play.to_string()).unwrap()).unwrap();
        assert_eq!(read_back.after(), play.after());
    }
}

/// Stacks packed into one stretch of the board, so that hits, blocks and full squares meet.
fn crowded_position() -> impl Strategy<Value = Position> {
    let stack = (any::<bool>(), 0..12i64, prop::sample::select(vec![1, 1, 1, 2, 4, 5]));
    (1..=13i64, 0..15i64, prop::collection::vec(stack, 0..12)).prop_map(|(from, done, stacks)| {
        let mut setup = Setup::default();
        setup.finish(Owner::Mover, done * (done % 2)).unwrap();
        for (mine, offset, count) in stacks {
            let owner = if mine { Owner::Mover } else { Owner::Opponent };
            // A stack that doesn't fit is left out.
            setup.place(owner, from + offset, count).ok();
        }
        setup.position()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn on_crowded_boards(position in crowded_position(), dice in [1..=6i64, 1..=6, 1..=6], exact: bool) {
        let rules = Rules::new(exact, 1).unwrap();
        check(&mut Generator::default(), Turn { position, roll: Roll::new(&dice).unwrap(), rules });
    }

    #[test]
    fn pips_are_the_squares_left_to_travel(position in crowded_position()) {
        for side in [Owner::Mover, Owner::Opponent].map(|owner| position.side(owner)) {
            let left = |square| u32::from(side.count(square)) * u32::from(square.mirrored().number());
            prop_assert_eq!(side.pips(), Square::all().map(left).sum::<u32>());
        }
    }
}

#[test]
fn through_whole_games_with_one_generator() {
    let (mut generator, mut rng) = (Generator::default(), stream(1, &[]));
    for game in 0..6 {
        let (mut position, rules) = (Position::START, Rules::new(game % 2 == 1, 1).unwrap());
        while position.winner().is_none() {
            let turn = Turn { position, roll: Roll::random(&mut rng), rules };
            check(&mut generator, turn);
            let moves = generator.moves(turn);
            position = moves[below(&mut rng, moves.len() as u32) as usize].after().flipped();
        }
    }
}
