//! The chances of positions and of moves, at once or after looking a roll ahead.

use crate::scripta::eval::{Evaluator, first_highest, probability};
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::{Position, Roll, RuleError, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    AtOnce = 0,
    OneRoll = 1,
}

impl Depth {
    pub fn new(depth: i64) -> Result<Depth, RuleError> {
        match depth {
            0 => Ok(Depth::AtOnce),
            1 => Ok(Depth::OneRoll),
            _ => Err(RuleError::Depth(depth)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Analyst<'a> {
    pub evaluator: &'a dyn Evaluator,
    pub rules: Rules,
    pub depth: Depth,
}

impl Analyst<'_> {
    /// The chance that the side about to roll wins.
    pub fn chance(self, position: Position, generator: &mut Generator) -> f64 {
        if !self.looks_past(position) {
            return self.evaluator.chance(position, self.rules).into();
        }
        let best = |(roll, ways): (Roll, u8)| {
            let turn = Turn { position, roll, rules: self.rules };
            let moves = generator.moves(turn);
            let mut scores = vec![0.0; moves.len()];
            self.evaluator.score(turn, moves, &mut scores);
            f64::from(ways) * f64::from(probability(scores[first_highest(&scores)]))
        };
        Roll::distinct().map(best).sum::<f64>() / 216.0
    }

    /// The chance of the side that has just moved, in a position as that side sees it.
    pub fn chance_after_moving(self, after: Position, generator: &mut Generator) -> f64 {
        1.0 - self.chance(after.flipped(), generator)
    }

    /// Every move with the mover's chance of winning after it, best first.
    pub fn ranked(
        self,
        turn: Turn,
        generator: &mut Generator,
    ) -> Result<Vec<(Move, f64)>, RuleError> {
        if turn.position.winner().is_some() {
            return Err(RuleError::GameOver);
        }
        Ok(self.ranked_among(turn, generator, |_, _| true))
    }

    /// Only the moves that `wanted` takes, given each with its place before any looking ahead.
    pub(super) fn ranked_among(
        self,
        turn: Turn,
        generator: &mut Generator,
        wanted: impl Fn(usize, &Move) -> bool,
    ) -> Vec<(Move, f64)> {
        let moves = generator.moves(turn);
        let mut scores = vec![0.0; moves.len()];
        self.evaluator.score(turn, moves, &mut scores);
        let mut scored: Vec<_> = moves.iter().copied().zip(scores).collect();
        scored.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        let mut ranked = Vec::new();
        for (place, (play, score)) in scored.into_iter().enumerate() {
            if !wanted(place, &play) {
                continue;
            }
            let next = play.after().flipped();
            let ahead = self.looks_past(next).then(|| 1.0 - self.chance(next, generator));
            ranked.push((play, ahead.unwrap_or(probability(score).into())));
        }
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        ranked
    }

    fn looks_past(self, position: Position) -> bool {
        self.depth == Depth::OneRoll
            && position.winner().is_none()
            && !self.evaluator.is_exact(position)
    }
}
