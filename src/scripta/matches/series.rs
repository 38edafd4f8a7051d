//! Numbered games in which one strategy plays both sides.

use std::ops::Range;

use rayon::prelude::*;

use super::Question;
use crate::scripta::moves::{Generator, Move};
use crate::scripta::strategy::Strategy;
use crate::watch::{Stopped, Watch};

/// Each game depends only on its number, so it can be played anywhere.
pub trait Series: Sync {
    type Record: Send;

    /// `ask` must answer with a legal move.
    fn play<E>(
        &self,
        game: u64,
        ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Self::Record, E>;

    /// Plays these games across the thread pool.
    fn play_all(
        &self,
        games: Range<u32>,
        strategy: &Strategy,
        watch: &Watch,
    ) -> Result<Vec<Self::Record>, Stopped> {
        watch.set_total(games.len() as u64);
        let play = |generator: &mut Generator, game: u32| {
            watch.check()?;
            let record = self.play(game.into(), |question| {
                watch.check()?;
                Ok(strategy.choose(question.turn, question.seed, generator))
            });
            watch.advance(1);
            record
        };
        games.into_par_iter().with_max_len(8).map_init(Generator::default, play).collect()
    }
}
