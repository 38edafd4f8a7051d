//! Strategies that score each move by a weighted sum of features.

use fearless_simd::{Level, dispatch};

use crate::dice::{Rng, below};
use crate::scripta::features::Feature::{
    self, Blocks, Blots, Exposure, Finished, Home, Lead, Risk,
};
use crate::scripta::features::tactics::{OpponentCache, Outlook};
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::{Position, RuleError};

/// Large enough for any purpose, and small enough that no score overflows.
const LARGEST_WEIGHT: f64 = 1e100;

/// A weight for each feature, in the order of `Feature::ALL`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heuristic([f64; 7]);

impl Heuristic {
    pub const HITTER: Heuristic = Heuristic([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);

    /// The yardstick for strength. It never changes.
    pub const BASELINE: Heuristic = Heuristic([1.0, -0.5, 2.0, 0.0, 0.0, 0.0, 0.0]);

    pub fn new(weights: [f64; 7]) -> Result<Heuristic, RuleError> {
        for (feature, weight) in Feature::ALL.into_iter().zip(weights) {
            if !(-LARGEST_WEIGHT..=LARGEST_WEIGHT).contains(&weight) {
                let weight = format!("{weight:?}");
                return Err(RuleError::Weight { feature: feature.name(), weight });
            }
        }
        // Adding zero turns -0 into 0, so that equal weights have equal bits.
        Ok(Heuristic(weights.map(|weight| weight + 0.0)))
    }

    pub fn weights(self) -> [f64; 7] {
        self.0
    }

    /// The move with the highest score; each of several has the same chance.
    pub fn choose(&self, turn: Turn, generator: &mut Generator, rng: &mut Rng) -> Move {
        // The newer instruction sets count and find bits in one step.
        dispatch!(Level::new(), _simd => self.highest(turn, generator, rng))
    }

    #[inline(always)]
    fn highest(&self, turn: Turn, generator: &mut Generator, rng: &mut Rng) -> Move {
        let cache = OpponentCache::new(turn.position);
        let mut record = f64::NEG_INFINITY;
        let contenders = generator.moves_where(
            turn,
            #[inline(always)]
            |after| {
                let score = self.score(after, &cache);
                let contends = score >= record;
                if contends {
                    record = score;
                }
                contends
            },
        );
        let (mut chosen, mut best, mut ties) = (&contenders[0], f64::NEG_INFINITY, 0);
        for play in contenders {
            let score = self.score(play.after(), &cache);
            if score > best {
                (chosen, best, ties) = (play, score, 1);
            } else {
                ties += 1;
                if below(rng, ties) == 0 {
                    chosen = play;
                }
            }
        }
        *chosen
    }

    #[inline(always)]
    fn score(&self, after: Position, cache: &OpponentCache) -> f64 {
        let view = &cache.view(after);
        // Written out, since a loop would choose among the features again for every move.
        self.term(Lead, after, view)
            + self.term(Exposure, after, view)
            + self.term(Blocks, after, view)
            + self.term(Blots, after, view)
            + self.term(Risk, after, view)
            + self.term(Home, after, view)
            + self.term(Finished, after, view)
    }

    #[inline(always)]
    fn term(&self, feature: Feature, after: Position, view: &(Outlook, Outlook)) -> f64 {
        let weight = self.0[feature as usize];
        if weight == 0.0 { 0.0 } else { weight * feature.measure(after, view) }
    }
}
