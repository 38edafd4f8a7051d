//! Teaching the wide network how long a side takes to finish. Good play reaches few races, so the
//! sides are made up.

use fearless_simd::{Level, dispatch};

use crate::dice::{Rng, below};
use crate::scripta::eval::network::wide::countdown::{
    Countdown, NEGLIGIBLE, TURNS, alone, fewest_turns,
};
use crate::scripta::features::measures;
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::roll::OUTCOMES;
use crate::scripta::{MARKERS, MAX_STACK, Owner, Rules, Side, Square};

const MOST_TURNS: usize = 4;

/// One roll leaves too much noise in a target, and all of them cost too much.
const ROLLS: usize = 6;

/// A side about to roll, with the count that its best moves lead to on average.
#[derive(Clone, Copy)]
pub struct Drill {
    side: Side,
    mean: f32,
    unfinished: [f32; TURNS + 1],
}

/// The first few turns of a made-up side.
pub fn drills(
    layer: &Countdown,
    rules: Rules,
    rng: &mut Rng,
    generator: &mut Generator,
) -> Vec<Drill> {
    let (mut side, mut drills) = (straggling_side(rng), Vec::new());
    while !side.has_won() && drills.len() < MOST_TURNS {
        let mut drill = Drill { side, mean: 1.0, unfinished: [0.0; _] };
        drill.unfinished[0] = 1.0;
        let (position, played) = (alone(side), below(rng, 216) as usize);
        // The roll that is played comes last.
        for index in 1..=ROLLS {
            let roll = OUTCOMES[(played + index * (216 / ROLLS)) % 216];
            let moves = generator.moves(Turn { position, roll, rules });
            let (mean, unfinished) = dispatch!(Level::new(), _simd => {
                side = soonest(layer, drill.side, moves);
                layer.count(side)
            });
            drill.mean += mean / ROLLS as f32;
            for (sum, share) in drill.unfinished[1..].iter_mut().zip(unfinished) {
                *sum += share / ROLLS as f32;
            }
        }
        drills.push(drill);
    }
    drills
}

/// What is left by the move that finishes soonest on average.
#[inline(always)]
fn soonest(layer: &Countdown, before: Side, moves: &[Move]) -> Side {
    let start = layer.start(alone(before));
    let (mut best, mut fewest) = (before, f32::INFINITY);
    for play in moves {
        let side = play.after().side(Owner::Mover);
        if side.has_won() {
            return side;
        }
        let turns = layer.output_after(&start, play, &measures::race(side));
        if turns < fewest {
            (best, fewest) = (side, turns);
        }
    }
    best
}

/// The direction in which the mean's squared error and the turns' cross-entropy fall.
#[inline(always)]
pub fn fit(layer: &Countdown, batch: &[Drill]) -> Countdown {
    let mut descent = Countdown::zero();
    for Drill { side, mean, unfinished } in batch {
        let measures = measures::race(*side);
        let pass = layer.forward(alone(*side), &measures);
        let mut errors = [0.0; TURNS + 1];
        errors[0] = (mean - layer.output(&pass.hidden, 0)).clamp(-1.0, 1.0);
        let reached = unfinished[..TURNS].iter().take_while(|&&left| left > NEGLIGIBLE).count();
        for turn in fewest_turns(*side)..=reached {
            let finishes = unfinished[turn - 1] - unfinished[turn];
            errors[turn] = finishes - unfinished[turn - 1] * layer.finishing(&pass.hidden, turn);
        }
        layer.backward(&pass, &errors[..=reached], &mut descent);
    }
    descent
}

/// Half of these have one or two markers far behind the rest, as sides in real games do.
fn straggling_side(rng: &mut Rng) -> Side {
    let reach = 1 + below(rng, 24).min(below(rng, 48));
    let bulk = if below(rng, 2) == 0 { reach } else { 1 + below(rng, reach) };
    let markers = 0..=below(rng, u32::from(MARKERS) + 3).min(u32::from(MARKERS) - 1);
    let place = |side, marker| with_marker(side, rng, if marker < 2 { reach } else { bulk });
    markers.fold(Side::FINISHED, place)
}

/// One more on the last `reach` squares, unless it falls on a full one.
fn with_marker(side: Side, rng: &mut Rng, reach: u32) -> Side {
    let square = Square::HOME.ahead(24 - below(rng, reach) as u8);
    if side.count(square) < MAX_STACK { side.moved(1, Square::FINISH, square) } else { side }
}
