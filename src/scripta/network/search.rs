//! Choosing a move with a network, at once or after looking a roll ahead.

use arrayvec::ArrayVec;

use super::weights::{Weights, probability};
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::{Position, Roll, Rules};

/// Each costs a turn for each of 56 rolls, so looking ahead costs at most 169 plain turns.
const CANDIDATES: usize = 3;

/// A move this far behind the best, in log-odds, is very seldom saved by a closer look.
const MARGIN: f32 = 0.15;

/// The buffers that choosing a move needs.
#[derive(Debug, Default)]
pub struct Workspace {
    pub generator: Generator,
    scores: Vec<f32>,
}

impl Workspace {
    /// Each move with its log-odds of winning.
    pub(super) fn scored(
        &mut self,
        weights: &Weights,
        turn: Turn,
    ) -> impl Iterator<Item = (Move, f32)> {
        let moves = self.generator.moves(turn);
        weights.score(turn.position, moves, &mut self.scores);
        moves.iter().copied().zip(self.scores.iter().copied())
    }

    pub fn best(&mut self, weights: &Weights, turn: Turn) -> (Move, f32) {
        first_highest(self.scored(weights, turn))
    }

    pub fn best_looking_ahead(&mut self, weights: &Weights, turn: Turn) -> Move {
        let mut candidates = ArrayVec::<(Move, f32), { CANDIDATES + 1 }>::new();
        for scored in self.scored(weights, turn) {
            candidates.insert(candidates.partition_point(|kept| kept.1 >= scored.1), scored);
            candidates.truncate(CANDIDATES);
        }
        let (favourite, best) = candidates[0];
        candidates.retain(|&mut (_, score)| score >= best - MARGIN);
        if candidates.len() < 2 || favourite.after().winner().is_some() {
            return favourite;
        }
        let rescore = |(play, _): (Move, f32)| {
            (play, -self.chance_before_rolling(weights, play.after().flipped(), turn.rules))
        };
        first_highest(candidates.into_iter().map(rescore)).0
    }

    /// The mover's chance, if it plays each roll as the network would.
    fn chance_before_rolling(
        &mut self,
        weights: &Weights,
        position: Position,
        rules: Rules,
    ) -> f32 {
        let weighted = Roll::distinct().map(|(roll, ways)| {
            f32::from(ways) * probability(self.best(weights, Turn { position, roll, rules }).1)
        });
        weighted.sum::<f32>() / 216.0
    }
}

fn first_highest(scored: impl Iterator<Item = (Move, f32)>) -> (Move, f32) {
    let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.expect("every turn has a move")
}
