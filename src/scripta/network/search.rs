//! Choosing a move with a network, at once or after looking a roll ahead.

use arrayvec::ArrayVec;

use super::weights::{Weights, probability};
use crate::scripta::Roll;
use crate::scripta::moves::{Generator, Move, Turn};

// Looking ahead tries the candidates against the 20 rolls of three different dice, which are most
// of what happens, and only the finalists against the other 36. That makes 173 plain turns in all.
const CANDIDATES: usize = 5;
const FINALISTS: usize = 2;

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
        let candidates = highest::<CANDIDATES>(self.scored(weights, turn));
        let (favourite, _) = candidates[0];
        if candidates.len() == 1 || favourite.after().winner().is_some() {
            return favourite;
        }
        let mut wins = |play: Move, unlike_dice: bool| {
            let rolls = Roll::distinct().filter(|&(_, ways)| (ways == 6) == unlike_dice);
            let against = |(roll, ways): (Roll, u8)| {
                let reply = Turn { position: play.after().flipped(), roll, ..turn };
                f32::from(ways) * probability(-self.best(weights, reply).1)
            };
            rolls.map(against).sum::<f32>()
        };
        let tried = candidates.into_iter().map(|(play, _)| (play, wins(play, true)));
        let finalists = highest::<FINALISTS>(tried).into_iter();
        first_highest(finalists.map(|(play, so_far)| (play, so_far + wins(play, false)))).0
    }
}

/// The `N` with the highest scores, best first; of equal ones, the earlier.
fn highest<const N: usize>(scored: impl Iterator<Item = (Move, f32)>) -> ArrayVec<(Move, f32), N> {
    let mut kept = ArrayVec::<(Move, f32), N>::new();
    for entry in scored {
        let place = kept.partition_point(|other| other.1 >= entry.1);
        if place < N {
            kept.truncate(N - 1);
            kept.insert(place, entry);
        }
    }
    kept
}

fn first_highest(scored: impl Iterator<Item = (Move, f32)>) -> (Move, f32) {
    let best = scored.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.expect("every turn has a move")
}
