//! A game in progress, with its history.

mod saved;

use std::fmt;

use rand::Rng as _;

use super::moves::{Hop, Move, Turn};
use super::streams::{CHOICES, DICE};
use super::{Owner, Position, Roll, RuleError, Rules};
use crate::dice::stream;
use crate::text::counted;
pub use saved::LoadError;

/// The dice of a turn depend on nothing but the seed and its index, so undoing can't change them.
pub fn seeded_roll(seed: u64, index: u32) -> Roll {
    Roll::random(&mut stream(seed, &[DICE, index.into()]))
}

/// The seed for a strategy's own choices in one turn.
pub fn choice_seed(seed: u64, index: u32) -> u64 {
    stream(seed, &[CHOICES, index.into()]).next_u64()
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    seed: u64,
    /// As the player to move sees it.
    position: Position,
    history: Vec<(Turn, Move)>,
    roll: Option<Roll>,
}

impl Game {
    /// The mover of `position` is the first player.
    pub fn new(position: Position, rules: Rules, seed: u64) -> Game {
        Game { rules, seed, position, history: Vec::new(), roll: None }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn position(&self) -> Position {
        self.position
    }

    pub fn history(&self) -> &[(Turn, Move)] {
        &self.history
    }

    pub fn turns_played(&self) -> u32 {
        self.history.len() as u32
    }

    pub fn player(&self) -> usize {
        self.history.len() % 2
    }

    pub fn winner(&self) -> Option<usize> {
        self.position.winner().map(|owner| self.player() ^ usize::from(owner == Owner::Opponent))
    }

    pub fn is_over(&self) -> bool {
        self.position.winner().is_some() || self.turns_played() >= self.rules.max_turns()
    }

    /// The turn that has been rolled and not yet played.
    pub fn turn(&self) -> Option<Turn> {
        self.roll.map(|roll| Turn { position: self.position, roll, rules: self.rules })
    }

    /// Given dice replace any that wait to be played; otherwise those that wait are kept.
    pub fn roll(&mut self, given: Option<Roll>) -> Result<Turn, RuleError> {
        if self.is_over() {
            return Err(RuleError::GameOver);
        }
        let roll = given.or(self.roll);
        self.roll = roll.or_else(|| Some(seeded_roll(self.seed, self.turns_played())));
        self.turn_to_play()
    }

    pub fn turn_to_play(&self) -> Result<Turn, RuleError> {
        self.turn().ok_or(if self.is_over() { RuleError::GameOver } else { RuleError::NotRolled })
    }

    pub fn play(&mut self, hops: &[Hop]) -> Result<(), RuleError> {
        let turn = self.turn_to_play()?;
        let play = turn.check(hops).map_err(RuleError::Illegal)?;
        self.history.push((turn, play));
        self.position = play.after().flipped();
        self.roll = None;
        Ok(())
    }

    /// Takes back the last move. Its dice wait to be played again.
    pub fn undo(&mut self) -> Result<(Turn, Move), RuleError> {
        let (turn, play) = self.history.pop().ok_or(RuleError::NothingToUndo)?;
        self.position = turn.position;
        self.roll = Some(turn.roll);
        Ok((turn, play))
    }

    pub fn status(&self) -> String {
        let (turns, player) = (counted(self.turns_played(), "turn"), self.player() + 1);
        match (self.winner(), self.roll) {
            (Some(winner), _) => format!("Player {} won after {turns}", winner + 1),
            _ if self.is_over() => format!("unfinished after {turns}"),
            (_, Some(roll)) => format!("Player {player} to play {roll} after {turns}"),
            (_, None) => format!("Player {player} to roll after {turns}"),
        }
    }
}

/// The board in the numbering that the next move is written in.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nx is Player {}; {}", self.position, self.player() + 1, self.status())
    }
}
