//! The narrow network of file version 1: one layer for every position.

use fearless_simd::{Level, dispatch};

use super::layer::Layer;
use crate::scripta::eval::{Evaluator, probability};
use crate::scripta::features::inputs::{self, MEASURES};
use crate::scripta::features::tactics::OpponentCache;
use crate::scripta::moves::{Move, Turn};
use crate::scripta::{Owner, Position};

const HIDDEN: usize = 64;

pub type Narrow = Layer<HIDDEN, MEASURES>;

/// A position as the side that has just moved sees it, and the chance that it should be given.
pub type Example = (Position, f32);

impl Evaluator for Narrow {
    fn score(&self, turn: Turn, moves: &[Move], scores: &mut [f32]) {
        dispatch!(Level::new(), _simd => self.score_each(turn.position, moves, scores));
    }
}

impl Narrow {
    /// Adds the direction in which the examples' cross-entropy falls.
    pub fn add_descent(&self, examples: &[Example], descent: &mut Narrow) {
        dispatch!(Level::new(), _simd => for &example in examples {
            self.add_one_descent(example, descent);
        });
    }

    #[inline(always)]
    fn score_each(&self, before: Position, moves: &[Move], scores: &mut [f32]) {
        let cache = OpponentCache::new(before);
        let start = self.start(before);
        for (play, score) in moves.iter().zip(scores) {
            *score = if play.after().side(Owner::Mover).has_won() {
                f32::INFINITY
            } else {
                let measures = inputs::measures(play.after(), cache.view(play.after()));
                self.output_after(&start, play, &measures)
            };
        }
    }

    #[inline(always)]
    fn add_one_descent(&self, (position, target): Example, descent: &mut Narrow) {
        let measures = inputs::measures(position, OpponentCache::new(position).view(position));
        let pass = self.forward(position, &measures);
        self.backward(&pass, &[target - probability(self.output(&pass.hidden, 0))], descent);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{below, stream};
    use crate::scripta::{Roll, Rules};

    fn log_odds(weights: &Narrow, after: Position) -> f32 {
        let mut scores = [0.0];
        weights.score_each(after, &[Move::pass(after)], &mut scores);
        scores[0]
    }

    /// The turns of a game of random moves.
    fn turns() -> impl Iterator<Item = Turn> {
        let (mut rng, mut position) = (stream(1, &[]), Position::START);
        std::iter::from_fn(move || {
            let turn = Turn { position, roll: Roll::random(&mut rng), rules: Rules::STANDARD };
            let moves = turn.moves();
            position = moves[below(&mut rng, moves.len() as u32) as usize].after().flipped();
            position.winner().is_none().then_some(turn)
        })
    }

    #[test]
    fn scoring_by_changes_agrees_with_scoring_afresh() {
        let weights = Narrow::untrained(&mut stream(0, &[]));
        for turn in turns() {
            let moves = turn.moves();
            let mut scores = vec![0.0; moves.len()];
            weights.score(turn, &moves, &mut scores);
            for (play, score) in moves.iter().zip(&scores) {
                assert!((score - log_odds(&weights, play.after())).abs() < 1e-4, "{play}");
            }
        }
    }

    #[test]
    fn the_vector_width_changes_no_bit() {
        let weights = Narrow::untrained(&mut stream(0, &[]));
        for turn in turns() {
            let moves = turn.moves();
            let (mut widest, mut narrowest) = (vec![0.0; moves.len()], vec![0.0; moves.len()]);
            weights.score(turn, &moves, &mut widest);
            weights.score_each(turn.position, &moves, &mut narrowest);
            assert_eq!(widest, narrowest);

            let example = (turn.position, 0.25);
            let (mut widest, mut narrowest) = (Narrow::zero(), Narrow::zero());
            weights.add_descent(&[example], &mut widest);
            weights.add_one_descent(example, &mut narrowest);
            assert!(widest == narrowest);
        }
    }

    #[test]
    fn the_descent_agrees_with_finite_differences() {
        let weights = Narrow::untrained(&mut stream(0, &[]));
        let position = turns().nth(30).unwrap().position;
        let mut descent = Narrow::zero();
        weights.add_descent(&[(position, 1.0)], &mut descent);
        let error = 1.0 - probability(log_odds(&weights, position));
        let mut nudged = weights.clone();
        for (index, (weight, descent)) in weights.values().zip(descent.values()).enumerate() {
            let [down, up, _] = [-0.01, 0.01, 0.0].map(|nudge| {
                nudged.rows_mut().nth(index / HIDDEN).unwrap()[index % HIDDEN] = weight + nudge;
                log_odds(&nudged, position)
            });
            let slope = descent / error;
            assert!((slope - (up - down) / 0.02).abs() < 5e-3, "weight {index}");
        }
    }
}
