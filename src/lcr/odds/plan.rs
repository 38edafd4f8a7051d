//! What is known before solving: the memory needed, and how fast errors shrink and grow.

use super::column::ROUNDING;
use super::die::Die;
use crate::lcr::limits::MAX_ERROR;
use crate::lcr::memory::{DEFAULT_MAX_MEMORY, reserve, shares};
use crate::lcr::{RuleError, Rules, State};

/// The part of `MAX_ERROR` that is spent on stopping early. The rest is for rounding.
pub const STOPPING_ERROR: f64 = 2e-11;
/// Three columns of work, and an index of next views.
const WORKING_BYTES_PER_TABLE: f64 = 28.0;
/// Up to this many bytes, `by_layer` is used even where `by_turn` would need fewer.
const AMPLE_MEMORY: u64 = DEFAULT_MAX_MEMORY;

/// The order in which a solver goes through the tables.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sweep {
    ByLayer,
    ByTurn,
}

/// What a forward solver finds.
#[derive(Default)]
pub struct Outcome {
    /// By seat, counted from the first roller.
    pub wins: Vec<f64>,
    pub turns: f64,
    /// The chips that the winner can expect to hold.
    pub kept: f64,
    /// A bound on the probability that was left behind, or misplaced by rounding.
    pub chance_error: f64,
    pub expectation_error: f64,
}

impl Outcome {
    /// Stray probability could have gone on to any number of turns or chips up to the most.
    pub fn add_stray(&mut self, stray: f64, most_turns: f64) {
        self.chance_error += stray;
        self.expectation_error += stray * most_turns;
    }
}

pub struct Plan {
    pub players: usize,
    pub chips: usize,
    pub most_dice: usize,
    pub die: Die,
}

impl Plan {
    pub fn new(start: &State, rules: &Rules) -> Self {
        let (players, chips) = (start.chips().len(), start.chips_in_play() as usize);
        let most_dice = rules.dice_for(start.chips_in_play());
        Plan { players, chips, most_dice, die: Die::new(rules) }
    }

    /// `ByLayer` does less work, so it is chosen unless its memory is an obstacle.
    pub fn forward_sweep(&self, max_memory: u64) -> Sweep {
        let ample = self.memory(Sweep::ByTurn).max(max_memory.min(AMPLE_MEMORY) as f64);
        if self.memory(Sweep::ByLayer) <= ample { Sweep::ByLayer } else { Sweep::ByTurn }
    }

    /// Refuses a job that would break the memory limit or the error bound.
    pub fn check(&self, sweep: Sweep, max_memory: u64) -> Result<(), RuleError> {
        let Plan { players, chips, .. } = *self;
        reserve(players, chips, self.memory(sweep), self.tables(chips), max_memory)?;
        let mut error = STOPPING_ERROR;
        for layer in 1..=chips {
            error += self.worst_rounding(layer);
            if error > MAX_ERROR {
                return Err(RuleError::OddsTooLong { players, chips });
            }
        }
        Ok(())
    }

    /// So little probability that a layer may leave it behind, with the turns it would have taken.
    pub fn negligible_mass(&self) -> f64 {
        STOPPING_ERROR / self.chips as f64 / self.most_turns(self.chips)
    }

    /// The measure of progress.
    pub fn tables_in_all(&self) -> u64 {
        (1..=self.chips).map(|chips| self.tables(chips).round() as u64).sum()
    }

    /// A bound on the turns to expect: each rolls a die, and each die may take a chip.
    pub fn most_turns(&self, chips: usize) -> f64 {
        chips as f64 / self.die.center
    }

    /// A bound on the chance that a game goes on for a round with the same chips in play.
    pub fn survival(&self, chips: usize) -> f64 {
        // Two seats or more hold the chips, and none loses any before its own turn.
        let fewest_dice = chips.min(self.most_dice + 1);
        std::iter::repeat_n(1.0 - self.die.center, fewest_dice).product()
    }

    /// A bound on the relative error that rounding adds in one turn.
    pub fn turn_rounding(&self, chips: usize) -> f64 {
        // A die takes five roundings, and a turn two more. Those to spare cover second-order
        // terms, underflow, and rounding in the bounds themselves.
        (6 * chips.min(self.most_dice) + 6) as f64 * ROUNDING
    }

    /// The most that any solver adds to its error for rounding in a layer.
    fn worst_rounding(&self, chips: usize) -> f64 {
        // A forward solver's sums grow with its rounds, which are under 60 / (1 - survival).
        let per_round = 2.5 * self.players as f64 * self.turn_rounding(chips) + 60.0 * ROUNDING;
        per_round / (1.0 - self.survival(chips)) + self.turn_rounding(self.chips)
    }

    /// The number of tables with `chips` in play.
    fn tables(&self, chips: usize) -> f64 {
        shares(chips, self.players)
    }

    /// The peak in bytes.
    fn memory(&self, sweep: Sweep) -> f64 {
        let top = self.tables(self.chips);
        match sweep {
            // A column a seat for each layer in a turn's reach, and copies of tiles.
            Sweep::ByLayer => {
                let in_reach = (0..self.most_dice).map(|lost| self.tables(self.chips - lost));
                let columns = (self.players + 1) as f64;
                8.0 * columns * in_reach.sum::<f64>() + WORKING_BYTES_PER_TABLE * top
            }
            // A chance and a next view for every table, a spare column, and a list of the tiles.
            Sweep::ByTurn => 12.25 * shares(self.chips, self.players + 1) + 8.0 * top,
        }
    }
}
