//! Matches: pairs of games on the same dice, with the seats swapped.
//!
//! Game `i` depends only on the match's seed and on `i`, so it can be played anywhere, and again.

pub mod self_play;
mod series;
mod tally;

use rand::Rng as _;
use rayon::prelude::*;

use super::game::{Game, Seeds};
use super::moves::{Generator, Move, Turn};
use super::playout::Playout;
use super::strategy::Strategy;
use super::streams::{CHOICES, PAIR, PAIRING, UNPAIRED};
use super::{Position, RuleError, Rules};
use crate::dice::stream;
use crate::watch::{Stopped, Watch};
pub use series::Series;
pub use tally::{Tally, Z};

/// A match keeps a byte for each game.
pub const MOST_GAMES: u64 = 2_000_000_000;

pub fn pairs_in(games: i64) -> Result<u64, RuleError> {
    match u64::try_from(games) {
        Ok(odd @ ..=MOST_GAMES) if odd % 2 == 1 => Err(RuleError::OddGames(games)),
        Ok(even @ 2..=MOST_GAMES) => Ok(even / 2),
        _ => Err(RuleError::Games { games, least: 2, most: MOST_GAMES }),
    }
}

/// What one of a match's two strategies is asked.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// Which strategy: 0 or 1.
    pub strategy: usize,
    pub turn: Turn,
    pub game: u64,
    /// The turns played so far.
    pub index: u32,
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A strategy, not a seat.
    pub winner: Option<usize>,
    pub turns: u32,
}

impl Outcome {
    pub fn code(self) -> i8 {
        self.winner.map_or(-1, |winner| winner as i8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    pub rules: Rules,
    pub seed: u64,
    pub start: Position,
    /// Whether the two games of a pair share their dice. They swap seats either way.
    pub paired: bool,
}

impl Match {
    pub fn new(rules: Rules, seed: u64) -> Match {
        Match { rules, seed, start: Position::START, paired: true }
    }

    /// A match on dice of its own, for two of a tournament's entrants.
    pub fn for_pairing(self, first: u64, second: u64) -> Match {
        // 53 bits, like a drawn seed.
        Match { seed: stream(self.seed, &[PAIRING, first, second]).next_u64() >> 11, ..self }
    }

    /// Strategy 0 goes first in the even games. `ask` must answer with a legal move.
    pub fn play_game<E>(
        self,
        game: u64,
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Outcome, E> {
        let seeds = self.seeds(game);
        let strategy_at = |seat: usize| seat ^ (game % 2) as usize;
        let end = Playout::new(self.start, self.rules).finish(|now| {
            let (strategy, index) = (strategy_at(now.player()), now.turns_played());
            let turn = now.turn(seeds.roll(index));
            ask(Question { strategy, turn, game, index, seed: seeds.choice(index) })
        })?;
        Ok(Outcome { winner: end.winner().map(strategy_at), turns: end.turns_played() })
    }

    /// Plays a game, keeping its history.
    pub fn record_game<E: From<RuleError>>(
        self,
        game: u64,
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Game, E> {
        let mut record = Game::new(self.start, self.rules, self.seeds(game));
        self.play_game(game, |question| -> Result<Move, E> {
            let play = ask(question)?;
            record.roll(None)?;
            record.play(&play.hops())?;
            Ok(play)
        })?;
        Ok(record)
    }

    fn play_pair<E>(
        self,
        pair: u64,
        winners: &mut [i8; 2],
        mut ask: impl FnMut(Question) -> Result<Move, E>,
    ) -> Result<Tally, E> {
        let outcomes =
            [self.play_game(2 * pair, &mut ask)?, self.play_game(2 * pair + 1, &mut ask)?];
        *winners = outcomes.map(Outcome::code);
        Ok(Tally::of_pair(outcomes))
    }

    /// Plays a pair for each entry of `winners`, from pair `first` on, across the thread pool.
    pub fn play_pairs(
        self,
        strategies: [&Strategy; 2],
        first: u64,
        winners: &mut [[i8; 2]],
        watch: &Watch,
        after_each: impl Fn() + Sync,
    ) -> Result<Tally, Stopped> {
        let play = |generator: &mut Generator, (offset, winners): (usize, &mut [i8; 2])| {
            let tally = self.play_pair(first + offset as u64, winners, |question| {
                watch.check()?;
                Ok(strategies[question.strategy].choose(question.turn, question.seed, generator))
            });
            after_each();
            tally
        };
        // Short runs, so that no thread is left with a long one at the end.
        let pairs = winners.par_iter_mut().enumerate().with_max_len(32);
        pairs.map_init(Generator::default, play).try_reduce(Tally::default, |a, b| Ok(a + b))
    }

    /// The same on the calling thread, where `ask` gives each move. `report` takes the games done.
    pub fn ask_pairs<E>(
        self,
        first: u64,
        winners: &mut [[i8; 2]],
        mut ask: impl FnMut(Question) -> Result<Move, E>,
        report: impl Fn(u64) -> Result<(), E>,
    ) -> Result<Tally, E> {
        let mut tally = Tally::default();
        for (pair, winners) in (first..).zip(winners) {
            tally = tally + self.play_pair(pair, winners, &mut ask)?;
            report(tally.games())?;
        }
        Ok(tally)
    }

    fn seeds(self, game: u64) -> Seeds {
        let dice = if self.paired { [PAIR, game / 2] } else { [UNPAIRED, game] };
        Seeds {
            dice: stream(self.seed, &dice).next_u64(),
            // Not shared by the pair, or a strategy against itself would play each game twice.
            choices: stream(self.seed, &[CHOICES, game]).next_u64(),
        }
    }
}
