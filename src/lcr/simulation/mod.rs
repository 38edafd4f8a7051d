//! Plays many random games, and counts the winners and the lengths.
//!
//! The games are cut into batches by the table and the rules alone, and each batch has its own
//! dice. So neither the threads nor the kernel can change what a seed gives.

mod cups;
mod general;
mod general_dice;
mod kernel;
mod lanes;
mod lengths;
mod plain;
mod table;
mod tally;

use rayon::prelude::*;

use super::{Face, Rules, State};
use crate::dice::{self, Rng};
use crate::watch::{Stopped, Watch};
pub use kernel::Kernel;
use table::{LANES, Table};
pub(super) use tally::Counter;
pub use tally::Tally;

pub const MAX_GAMES: u64 = 1 << 53;
/// About how often the dice are handed on in a batch: enough to hide its ragged end.
const PASSES_PER_BATCH: u64 = 1 << 23;

/// Plays exactly `games` games from `start`, each to its end.
pub fn simulate(
    start: &State,
    rules: &Rules,
    games: u64,
    seed: u64,
    kernel: Kernel,
    watch: &Watch,
) -> Result<Tally, Stopped> {
    let table = Table::fit(start, rules);
    let fewest = if table.is_some() { 16 * LANES } else { 2 * general::MOST_LANES };
    let per_batch = games_per_batch(start, rules).max(fewest as u64);
    in_batches(start, games, per_batch, seed, watch, |games, rng| match &table {
        Some(table) => kernel.play(table, games, rng, watch),
        None => kernel.play_general((start, rules), games, rng, watch),
    })
}

/// Shares the games out among the threads, unless `start` is already won.
pub(super) fn in_batches<E: Send>(
    start: &State,
    games: u64,
    per_batch: u64,
    seed: u64,
    watch: &Watch,
    play: impl Fn(u64, &mut Rng) -> Result<Tally, E> + Sync,
) -> Result<Tally, E> {
    watch.set_total(games);
    let mut tally = Tally::new(start.chips().len());
    if let Some(winner) = start.winner() {
        tally.wins[winner] = games;
        tally.add_length(0, games);
        watch.advance(games);
        return Ok(tally);
    }
    let play_batch = |batch: u64| {
        let games = per_batch.min(games - batch * per_batch);
        play(games, &mut dice::stream(seed, &[batch])).inspect(|_| watch.advance(games))
    };
    let batches = (0..games.div_ceil(per_batch)).into_par_iter();
    batches.map(play_batch).try_reduce(|| tally.clone(), |sum, batch| Ok(sum.merged(batch)))
}

/// From a rough length for a game. Changing it changes every seeded result.
pub(super) fn games_per_batch(start: &State, rules: &Rules) -> u64 {
    let (players, chips) = (start.chips().len() as u64, u64::from(start.chips_in_play()));
    let dice_per_chip = (rules.die().len() / rules.faces_showing(Face::Center)) as u64;
    // Rounds at full dice take the pile down steadily, and later ones by a steady share.
    let rounds = chips / (players * u64::from(rules.max_dice())) + u64::from(chips.ilog2()) / 2;
    PASSES_PER_BATCH.div_ceil(players * rounds.max(1) * dice_per_chip)
}
