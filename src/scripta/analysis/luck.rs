//! How much a roll helped, for a rollout to take out of a game's result.
//!
//! The figure averages exactly zero over the 216 rolls, however wrong the network is, so it can't
//! shift a rollout's mean.

use crate::scripta::Owner;
use crate::scripta::eval::network::wide::{Signs, Wide};
use crate::scripta::eval::{Evaluator, probability};
use crate::scripta::moves::{Generator, Turn};
use crate::scripta::roll::OUTCOMES;

/// Sets how many rolls are tried. About this much gives the narrowest interval for the time.
const EFFORT: f32 = 900.0;

/// The network's quick guess leaves little noise until late in a close game. There it is checked,
/// by finding the best move for this roll and for a sample of others.
pub fn luck(judge: &Wide, turn: Turn, generator: &mut Generator) -> f32 {
    let before = judge.chance(turn.position, turn.rules);
    let guess = |roll| judge.luck.guess(&Signs::of(Turn { roll, ..turn }, before));
    let pips = turn.position.side(Owner::Mover).pips() + turn.position.side(Owner::Opponent).pips();
    let tries = ((EFFORT * (before * (1.0 - before)).sqrt() / pips as f32) as usize).min(216);
    if tries < 2 {
        return guess(turn.roll);
    }
    let mut unexplained = |roll| {
        let other = Turn { roll, ..turn };
        probability(judge.reply(other, generator.moves(other))) - before - guess(roll)
    };
    // The sample starts at this roll, so each of its members is as likely to be any roll.
    let start = OUTCOMES.iter().position(|&roll| roll == turn.roll).expect("all are listed");
    let own = unexplained(turn.roll);
    let (mut sum, mut last) = (own, (turn.roll.sorted(), own));
    for roll in (1..tries).map(|index| OUTCOMES[(start + index * 216 / tries) % 216]) {
        if roll.sorted() != last.0 {
            last = (roll.sorted(), unexplained(roll));
        }
        sum += last.1;
    }
    guess(turn.roll) + own - sum / tries as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scripta::{Rules, Setup};

    #[test]
    fn it_averages_zero_over_the_rolls() {
        for rearmost in [2, 9, 16] {
            let mut setup = Setup::default();
            for (owner, square) in [(Owner::Mover, rearmost), (Owner::Opponent, 20)] {
                setup.place(owner, square, 3).unwrap();
                setup.finish(owner, 12).unwrap();
            }
            let (position, rules) = (setup.position(), Rules::STANDARD);
            let generator = &mut Generator::default();
            let of = |&roll| luck(Wide::shipped(rules), Turn { position, roll, rules }, generator);
            let each: Vec<f32> = OUTCOMES.iter().map(of).collect();
            assert!(each.iter().sum::<f32>().abs() < 1e-3 && each[0] < -1e-3, "{position}");
        }
    }
}
