//! Games of one strategy against itself, kept as examples for a model to learn from.

use rand::Rng as _;

use super::{Question, Series};
use crate::dice::{below, stream};
use crate::scripta::game::Seeds;
use crate::scripta::moves::Move;
use crate::scripta::playout::Playout;
use crate::scripta::streams::{EXAMPLES, EXPLORE};
use crate::scripta::{Position, RuleError, Rules};

#[derive(Clone, Copy, Debug)]
pub struct SelfPlay {
    explore: f64,
    rules: Rules,
    seed: u64,
}

/// The position after each move as its mover sees it, and whether that side won. An unfinished
/// game has no result to learn from, and so no examples.
pub type Examples = Vec<(Position, bool)>;

impl SelfPlay {
    pub fn new(explore: f64, rules: Rules, seed: u64) -> Result<SelfPlay, RuleError> {
        if !(0.0..=1.0).contains(&explore) {
            return Err(RuleError::Explore(explore.to_string()));
        }
        Ok(SelfPlay { explore, rules, seed })
    }
}

impl Series for SelfPlay {
    type Record = Examples;

    fn play<E>(
        &self,
        game: u64,
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Examples, E> {
        let seeds = Seeds::both(stream(self.seed, &[EXAMPLES, game]).next_u64());
        let rng = &mut stream(self.seed, &[EXPLORE, game]);
        let mut seen = Vec::new();
        let end = Playout::new(Position::START, self.rules).finish(|now| {
            let index = now.turns_played();
            let turn = now.turn(seeds.roll(index));
            let play = if f64::from(below(rng, 1 << 30)) < self.explore * f64::from(1 << 30) {
                let moves = turn.moves();
                moves[below(rng, moves.len() as u32) as usize]
            } else {
                ask(Question { strategy: 0, turn, game, index, seed: seeds.choice(index) })?
            };
            seen.push(play.after());
            Ok(play)
        })?;
        let Some(winner) = end.winner() else { return Ok(Vec::new()) };
        Ok(seen
            .into_iter()
            .enumerate()
            .map(|(index, after)| (after, index % 2 == winner))
            .collect())
    }
}
