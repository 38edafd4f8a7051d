//! A playout with its history, which can be undone and saved.

mod saved;

use std::fmt;

use rand::Rng as _;

use super::moves::{Hop, Move, Partial, Turn};
use super::playout::Playout;
use super::streams::{CHOICES, DICE};
use super::{Dice, Position, Roll, RuleError, Rules};
use crate::dice::stream;
use crate::text::{counted, printable};
pub use saved::LoadError;

/// A turn's dice and choices depend only on these and its index, so undoing can't change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeds {
    pub dice: u64,
    /// For the strategies' own choices. It differs from `dice` in a game from a match.
    pub choices: u64,
}

impl Seeds {
    pub fn both(seed: u64) -> Seeds {
        Seeds { dice: seed, choices: seed }
    }

    pub fn roll(self, index: u32) -> Roll {
        Roll::random(&mut stream(self.dice, &[DICE, index.into()]))
    }

    pub fn choice(self, index: u32) -> u64 {
        stream(self.choices, &[CHOICES, index.into()]).next_u64()
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    now: Playout,
    seeds: Seeds,
    history: Vec<(Turn, Move)>,
    roll: Option<Roll>,
    /// By seat, if the players are known.
    pub names: Option<[String; 2]>,
}

impl Game {
    /// The mover of `position` is the first player.
    pub fn new(position: Position, rules: Rules, seeds: Seeds) -> Game {
        Game {
            now: Playout::new(position, rules),
            seeds,
            history: Vec::new(),
            roll: None,
            names: None,
        }
    }

    pub fn now(&self) -> Playout {
        self.now
    }

    pub fn seeds(&self) -> Seeds {
        self.seeds
    }

    pub fn history(&self) -> &[(Turn, Move)] {
        &self.history
    }

    /// The turn that has been rolled and not yet played.
    pub fn turn(&self) -> Option<Turn> {
        self.roll.map(|roll| self.now.turn(roll))
    }

    /// Given dice replace any that wait to be played; otherwise those that wait are kept.
    pub fn roll(&mut self, given: Option<Roll>) -> Result<Turn, RuleError> {
        if self.now.is_over() {
            return Err(RuleError::GameOver);
        }
        let roll = given.or(self.roll);
        self.roll = roll.or_else(|| Some(self.seeds.roll(self.now.turns_played())));
        self.turn_to_play()
    }

    pub fn turn_to_play(&self) -> Result<Turn, RuleError> {
        self.turn().ok_or(if self.now.is_over() {
            RuleError::GameOver
        } else {
            RuleError::NotRolled
        })
    }

    pub fn play(&mut self, hops: &[Hop]) -> Result<(), RuleError> {
        let turn = self.turn_to_play()?;
        self.record(turn, turn.check(hops)?);
        Ok(())
    }

    /// Keeps the dice that each step spends, which its hops alone may leave open.
    pub fn play_move(&mut self, play: Move) -> Result<(), RuleError> {
        let (turn, hops) = (self.turn_to_play()?, play.hops());
        match spending(turn, &hops, &dice_spent(&play)) {
            Some(exact) => self.record(turn, exact),
            None => self.play(&hops)?,
        }
        Ok(())
    }

    fn record(&mut self, turn: Turn, play: Move) {
        self.history.push((turn, play));
        self.now = self.now.after(play);
        self.roll = None;
    }

    /// Takes back the last move. Its dice wait to be played again.
    pub fn undo(&mut self) -> Result<(Turn, Move), RuleError> {
        let (turn, play) = self.history.pop().ok_or(RuleError::NothingToUndo)?;
        self.now = self.now.before(turn);
        self.roll = Some(turn.roll);
        Ok((turn, play))
    }

    pub fn name(&self, seat: usize) -> String {
        self.names.as_ref().map_or_else(|| seat_name(seat), |names| names[seat].clone())
    }

    /// A name that is safe to print, and that tells the two players apart.
    fn shown_name(&self, seat: usize) -> String {
        let name = printable(&self.name(seat));
        if name == printable(&self.name(1 - seat)) {
            format!("{name} ({})", seat_name(seat))
        } else {
            name
        }
    }

    pub fn status(&self) -> String {
        let turns = counted(self.now.turns_played(), "turn");
        let player = self.shown_name(self.now.player());
        match (self.now.winner(), self.roll) {
            (Some(winner), _) => format!("{} won after {turns}", self.shown_name(winner)),
            _ if self.now.is_over() => format!("unfinished after {turns}"),
            (_, Some(roll)) => format!("{player} to play {roll} after {turns}"),
            (_, None) => format!("{player} to roll after {turns}"),
        }
    }
}

fn dice_spent(play: &Move) -> Vec<Dice> {
    play.steps().iter().map(|step| step.dice).collect()
}

/// The whole move in which each hop spends these dice, if there is one.
fn spending(turn: Turn, hops: &[Hop], dice: &[Dice]) -> Option<Move> {
    let start = Partial::new(turn.position, turn.roll.dice(), turn.rules);
    let mut steps = hops.iter().zip(dice);
    let end = steps.try_fold(start, |so_far, (hop, &dice)| so_far.step_by(hop.source, dice))?;
    let as_written = dice.len() == hops.len() && end.so_far().hops() == hops;
    (as_written && end.is_whole()).then(|| end.so_far())
}

fn seat_name(seat: usize) -> String {
    format!("Player {}", seat + 1)
}

/// The board in the numbering that the next move is written in.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}\nx is {}; {}",
            self.now.position(),
            self.shown_name(self.now.player()),
            self.status()
        )
    }
}
