//! How many turns one side of a race needs to finish.
//!
//! Sides that have passed each other are independent, so the chance of a race follows from the two
//! sides' counts. One side is far easier to learn than a pair.

use crate::scripta::eval::network::layer::{Hidden, Layer};
use crate::scripta::eval::probability;
use crate::scripta::features::measures::{self, RACE};
use crate::scripta::moves::Move;
use crate::scripta::{Owner, Position, Side};

pub const HIDDEN: usize = 128;

/// Output `n` is the log-odds of finishing on turn `n`, for a side that hasn't yet. Later turns are
/// like the last. Output 0 is the mean number of turns.
pub const TURNS: usize = 32;

pub type Countdown = Layer<HIDDEN, RACE, { TURNS + 1 }, 1>;

/// For each number of turns, the chance of not having finished after them.
pub type Unfinished = [f32; 2 * TURNS];

/// A smaller chance of going on is taken as none.
pub const NEGLIGIBLE: f32 = 1e-5;

/// Past these log-odds the estimate is mostly noise.
const DECIDED: f32 = 9.0;

/// An opponent that is in nobody's way.
#[inline(always)]
pub fn alone(side: Side) -> Position {
    Position::of(side, Side::START)
}

/// No roll brings in over three markers, or has over 18 pips.
#[inline(always)]
pub fn fewest_turns(side: Side) -> usize {
    usize::from(side.left().div_ceil(3)).max(side.pips().div_ceil(18) as usize)
}

impl Countdown {
    /// The mean number of turns, and how they are spread.
    #[inline(always)]
    pub fn count(&self, side: Side) -> (f32, Unfinished) {
        let mut unfinished = [0.0; _];
        if side.has_won() {
            return (0.0, unfinished);
        }
        let measures = measures::race(side);
        let hidden = self.forward(alone(side), &measures).hidden;
        let (fewest, mut left) = (fewest_turns(side), 1.0);
        unfinished[..fewest].fill(1.0);
        for (turn, unfinished) in unfinished.iter_mut().enumerate().skip(fewest) {
            left *= 1.0 - self.finishing(&hidden, turn);
            if left < NEGLIGIBLE {
                break;
            }
            *unfinished = left;
        }
        (self.output(&hidden, 0), unfinished)
    }

    /// The chance of finishing on this turn, for a side that hasn't yet.
    #[inline(always)]
    pub fn finishing(&self, hidden: &Hidden<HIDDEN, RACE>, turn: usize) -> f32 {
        probability(self.output(hidden, turn.min(TURNS)))
    }

    /// The log-odds of moves from `before` that leave a race, in which the opponent rolls first.
    #[inline(always)]
    pub fn judge(&self, before: Position) -> impl Fn(&Move) -> f32 {
        let start = self.start(before);
        let (their_mean, theirs) = self.count(before.side(Owner::Opponent));
        #[inline(always)]
        move |play| {
            let side = play.after().side(Owner::Mover);
            let measures = measures::race(side);
            let hidden = self.after(&start, play, &measures);
            let (mut wins, mut left) = (0.0, 1.0);
            for (turn, &still_going) in theirs.iter().enumerate().skip(fewest_turns(side)) {
                if left * still_going < NEGLIGIBLE {
                    break;
                }
                let finishes = left * self.finishing(&hidden, turn);
                wins += finishes * still_going;
                left -= finishes;
            }
            let log_odds = libm::logf(wins / (1.0 - wins).max(0.0));
            if log_odds.abs() < DECIDED {
                return log_odds;
            }
            // When no move matters, the one that gets on with the game still looks best.
            let (mean, sign) = (self.output(&hidden, 0), if wins > 0.5 { 1.0 } else { -1.0 });
            sign * (DECIDED + 1.0) + libm::tanhf(0.05 * (their_mean - mean))
        }
    }
}
