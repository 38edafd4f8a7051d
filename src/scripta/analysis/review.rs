//! A game's result, split into what the dice did and what the players did.

use rayon::prelude::*;

use super::values::{Analyst, Depth};
use crate::scripta::eval::network::wide::Wide;
use crate::scripta::game::Game;
use crate::scripta::moves::{Generator, Move, Turn};
use crate::watch::{Stopped, Watch};

/// Looking ahead is spent on this many of a turn's best moves, and on the one played.
const CANDIDATES: usize = 6;

/// The loss from which a move is a blunder.
const BLUNDER: f64 = 0.02;

/// A loss this large is checked by looking ahead. The network's worst errors are in positions that
/// good play avoids, so the largest losses would otherwise be the least true.
const DOUBTFUL: f64 = 0.1;

/// One turn. The chances are the mover's.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    pub best: Move,
    pub after_best: f64,
    pub after_played: f64,
}

impl Verdict {
    fn on(turn: Turn, played: Move, analyst: Analyst, generator: &mut Generator) -> Verdict {
        let is_played = |play: &Move| play.after() == played.after();
        let ranked = analyst
            .ranked_among(turn, generator, |place, play| place < CANDIDATES || is_played(play));
        let (best, after_best) = ranked[0];
        let (_, after_played) =
            *ranked.iter().find(|(play, _)| is_played(play)).expect("it was legal");
        let best = if after_played < after_best { best } else { played };
        Verdict { best, after_best, after_played }
    }

    fn loss(&self) -> f64 {
        self.after_best - self.after_played
    }
}

#[derive(Clone, Debug)]
pub struct Review {
    /// The first player's chance before the first roll.
    pub start: f64,
    pub verdicts: Vec<Verdict>,
}

impl Review {
    pub fn of(game: &Game, depth: Depth, watch: &Watch) -> Result<Review, Stopped> {
        let (history, rules) = (game.history(), game.now().rules());
        let analyst = Analyst { evaluator: Wide::shipped(rules), rules, depth };
        watch.set_total(history.len() as u64);
        let judge = |generator: &mut Generator, &(turn, played): &(Turn, Move)| {
            watch.check()?;
            let mut verdict = Verdict::on(turn, played, analyst, generator);
            if depth == Depth::AtOnce && verdict.loss() >= DOUBTFUL {
                let deeper = Analyst { depth: Depth::OneRoll, ..analyst };
                verdict = Verdict::on(turn, played, deeper, generator);
            }
            watch.advance(1);
            Ok(verdict)
        };
        let verdicts =
            history.par_iter().map_init(Generator::default, judge).collect::<Result<_, _>>()?;
        let first = history.first().map_or(game.now().position(), |(turn, _)| turn.position);
        Ok(Review { start: analyst.chance(first, &mut Generator::default()), verdicts })
    }

    /// The first player's: at the start, then after each turn.
    pub fn chances(&self) -> Vec<f64> {
        let after = |(index, verdict): (usize, &Verdict)| {
            if index % 2 == 0 { verdict.after_played } else { 1.0 - verdict.after_played }
        };
        std::iter::once(self.start).chain(self.verdicts.iter().enumerate().map(after)).collect()
    }

    pub fn losses(&self) -> Vec<f64> {
        self.verdicts.iter().map(Verdict::loss).collect()
    }

    /// What each roll added to the mover's chance, if played as well as it could be.
    pub fn luck(&self) -> Vec<f64> {
        let later = self.verdicts.iter().map(|verdict| 1.0 - verdict.after_played);
        let before = std::iter::once(self.start).chain(later);
        self.verdicts
            .iter()
            .zip(before)
            .map(|(verdict, before)| verdict.after_best - before)
            .collect()
    }

    /// Their indexes, worst first.
    pub fn blunders(&self) -> Vec<usize> {
        let losses = self.losses();
        let mut blunders: Vec<usize> =
            (0..losses.len()).filter(|&turn| losses[turn] >= BLUNDER).collect();
        blunders.sort_by(|&a, &b| losses[b].total_cmp(&losses[a]));
        blunders
    }
}
