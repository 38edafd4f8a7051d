//! Comparing moves by playing each one out many times.
//!
//! Three things cut the noise. Every move meets the same dice; each roll's luck is taken out of the
//! result; and a game that reaches a solved race ends there, with its exact chance.

use std::slice::ChunksExact;

use rand::Rng as _;

use super::luck::luck;
use crate::dice::stream;
use crate::scripta::eval::Evaluator;
use crate::scripta::eval::network::wide::Wide;
use crate::scripta::game::Seeds;
use crate::scripta::matches::{Question, Series, Z};
use crate::scripta::moves::{Generator, Move, Turn};
use crate::scripta::playout::Playout;
use crate::scripta::streams::ROLLOUT;

pub struct Rollout {
    pub turn: Turn,
    /// They must be legal in `turn`, and there must be some.
    pub moves: Vec<Move>,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of a 95% interval.
    pub reach: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub play: Move,
    pub chance: Estimate,
    pub behind: Estimate,
}

enum Halt<E> {
    Solved(Playout),
    Failed(E),
}

impl Series for Rollout {
    /// The mover's score after each of the moves, on one game's dice.
    type Record = Vec<f32>;

    fn play<E>(
        &self,
        game: u64,
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Vec<f32>, E> {
        self.moves.iter().map(|&play| self.score(play, game, &mut ask)).collect()
    }
}

impl Rollout {
    fn score<E>(
        &self,
        play: Move,
        game: u64,
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<f32, E> {
        let Turn { position, rules, .. } = self.turn;
        let judge = Wide::shipped(rules);
        let seeds = Seeds::both(stream(self.seed, &[ROLLOUT, game]).next_u64());
        let (mut lucks, generator) = ([0.0; 2], &mut Generator::default());
        let end = Playout::new(position, rules).after(play).finish(|now| {
            if judge.is_exact(now.position()) {
                return Err(Halt::Solved(now));
            }
            let index = now.turns_played();
            let turn = now.turn(seeds.roll(index));
            lucks[now.player()] += luck(judge, turn, generator);
            ask(Question { strategy: 0, turn, game, index, seed: seeds.choice(index) })
                .map_err(Halt::Failed)
        });
        let result = match end {
            Ok(end) => end.winner().map_or(0.5, |winner| f32::from(winner == 0)),
            Err(Halt::Solved(now)) => {
                let chance = judge.chance(now.position(), rules);
                if now.player() == 0 { chance } else { 1.0 - chance }
            }
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(result - lucks[0] + lucks[1])
    }

    /// Best first, from the records of two or more games, joined end to end.
    pub fn standings(&self, scores: &[f32]) -> Vec<Standing> {
        let trials = &scores.chunks_exact(self.moves.len());
        let judge = Wide::shipped(self.turn.rules);
        let solved = |index: usize| judge.is_exact(self.moves[index].after());
        let chance = |index: usize| estimate(trials, solved(index), |trial| trial[index].into());
        let mut ranked: Vec<_> =
            (0..self.moves.len()).map(|index| (index, chance(index))).collect();
        ranked.sort_by(|(_, a), (_, b)| b.mean.total_cmp(&a.mean));
        let best = ranked[0].0;
        let standing = |(index, chance): (usize, Estimate)| {
            let certain = index == best || solved(index) && solved(best);
            let behind =
                estimate(trials, certain, |trial| f64::from(trial[best]) - f64::from(trial[index]));
            Standing { play: self.moves[index], chance, behind }
        };
        ranked.into_iter().map(standing).collect()
    }
}

/// The spread is padded with half a game that went the other way, so that a rollout too short to
/// have met a rare upset doesn't claim certainty.
fn estimate(
    trials: &ChunksExact<'_, f32>,
    certain: bool,
    value: impl Fn(&[f32]) -> f64,
) -> Estimate {
    let count = trials.len() as f64;
    let mean = trials.clone().map(&value).sum::<f64>() / count;
    let squares: f64 =
        trials.clone().map(|trial| value(trial) - mean).map(|miss| miss * miss).sum();
    let reach = Z * ((squares + 0.5) / (count * (count - 1.0))).sqrt();
    Estimate { mean, reach: if certain { 0.0 } else { reach } }
}
