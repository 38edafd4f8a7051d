//! A game as JSON. Loading plays every move again, so a file can't smuggle in an illegal one.

use serde::{Deserialize, Serialize};

use super::{Game, Seeds, dice_spent, spending};
use crate::scripta::moves::{Move, Turn, read_hops};
use crate::scripta::{Dice, Owner, Position, Roll, RuleError, Rules, Setup, Square};
use crate::text::{InputError, lines};

const FORMAT: &str = "fritillus-scripta-game";
/// Version 2 added `choice_seed`, and 3 `names` and `spent`. A game is saved as the earliest that
/// can hold it.
const VERSION: u64 = 3;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] Box<InputError>),
    /// Where in the game a rule is broken, and which.
    #[error("{0}: {1}")]
    Impossible(String, RuleError),
}

/// Read first, as another version may differ in everything else.
#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    format: String,
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    names: Option<[String; 2]>,
    rules: SavedRules,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    choice_seed: Option<u64>,
    start: SavedPosition,
    /// Dice that wait to be played.
    rolled: Option<Vec<i64>>,
    turns: Vec<SavedTurn>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with exact_finish and max_turns")]
struct SavedRules {
    exact_finish: bool,
    max_turns: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with a position")]
struct SavedPosition {
    /// Pairs of square and count.
    mine: Vec<(i64, i64)>,
    theirs: Vec<(i64, i64)>,
    finished: i64,
    their_finished: i64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with dice and a move")]
struct SavedTurn {
    dice: Vec<i64>,
    #[serde(rename = "move")]
    play: String,
    /// Each step's dice, if they differ from those that the move's text is read with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    spent: Option<Vec<Vec<i64>>>,
}

impl SavedTurn {
    fn new(turn: Turn, play: &Move) -> SavedTurn {
        let spent = dice_spent(play);
        let is_implied = turn.check(&play.hops()).is_ok_and(|read| dice_spent(&read) == spent);
        let numbers = |dice: &[u8]| dice.iter().copied().map(i64::from).collect();
        SavedTurn {
            dice: numbers(&turn.roll.values()),
            play: play.to_string(),
            spent: (!is_implied).then(|| spent.iter().map(|dice| numbers(dice.values())).collect()),
        }
    }
}

impl Game {
    /// Compact but for a line to each turn, which makes it easy to read and to compare.
    pub fn to_json(&self) -> String {
        let numbers = |roll: Roll| roll.values().map(i64::from).to_vec();
        let start = self.history.first().map_or(self.now.position(), |(turn, _)| turn.position);
        let turns: Vec<_> =
            self.history.iter().map(|(turn, play)| SavedTurn::new(*turn, play)).collect();
        let choice_seed = Some(self.seeds.choices).filter(|&seed| seed != self.seeds.dice);
        let saved = Saved {
            format: FORMAT.into(),
            version: match choice_seed {
                _ if self.names.is_some() || turns.iter().any(|turn| turn.spent.is_some()) => 3,
                Some(_) => 2,
                None => 1,
            },
            names: self.names.clone(),
            rules: SavedRules {
                exact_finish: self.now.rules().exact_finish(),
                max_turns: self.now.rules().max_turns().into(),
            },
            seed: self.seeds.dice,
            choice_seed,
            start: start.into(),
            rolled: self.roll.map(numbers),
            turns,
        };
        let json = serde_json::to_string(&saved).expect("a saved game holds only plain data");
        json.replace("{\"dice\"", "\n{\"dice\"") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Game, LoadError> {
        check_label(text)?;
        let saved: Saved = serde_json::from_str(text).map_err(|error| unreadable(text, &error))?;
        let at = |place: &str| {
            let place = place.to_owned();
            |error| LoadError::Impossible(place, error)
        };
        let rules = Rules::new(saved.rules.exact_finish, saved.rules.max_turns);
        let start = saved.start.position().map_err(at("the start"))?;
        let seeds = Seeds { dice: saved.seed, choices: saved.choice_seed.unwrap_or(saved.seed) };
        let mut game = Game::new(start, rules.map_err(at("the rules"))?, seeds);
        game.names = saved.names;
        for (number, SavedTurn { dice, play, spent }) in (1..).zip(&saved.turns) {
            let hops = read_hops(play).map_err(|error| {
                let found = format!("{} in the move of turn {number}", error.found);
                InputError::at(text, offset_of(text, play), found, error.expected)
            })?;
            let played = game.roll_given(dice).and_then(|()| game.play(&hops));
            let played = played.and_then(|()| spent.as_ref().map_or(Ok(()), |s| game.respend(s)));
            played.map_err(|error| LoadError::Impossible(format!("turn {number}"), error))?;
        }
        if let Some(dice) = saved.rolled {
            game.roll_given(&dice).map_err(at("the last roll"))?;
        }
        Ok(game)
    }

    /// Plays the last move again, with these dice for its steps.
    fn respend(&mut self, spent: &[Vec<i64>]) -> Result<(), RuleError> {
        let spent = spent.iter().map(|dice| Dice::new(dice)).collect::<Result<Vec<_>, _>>()?;
        let (turn, play) = self.undo()?;
        let exact = spending(turn, &play.hops(), &spent);
        let refusal = || RuleError::Illegal(format!("the move {play} can't spend those dice"));
        self.record(turn, exact.ok_or_else(refusal)?);
        Ok(())
    }

    fn roll_given(&mut self, dice: &[i64]) -> Result<(), RuleError> {
        self.roll(Some(Roll::new(dice)?)).map(drop)
    }
}

impl From<Position> for SavedPosition {
    fn from(position: Position) -> Self {
        let stacks = |owner| {
            let stacks = position.stacks(owner);
            stacks.map(|(square, count)| (square.number().into(), count.into())).collect()
        };
        let finished = |owner| position.side(owner).count(Square::FINISH).into();
        SavedPosition {
            mine: stacks(Owner::Mover),
            theirs: stacks(Owner::Opponent),
            finished: finished(Owner::Mover),
            their_finished: finished(Owner::Opponent),
        }
    }
}

impl SavedPosition {
    fn position(&self) -> Result<Position, RuleError> {
        let mut setup = Setup::default();
        for (owner, stacks, finished) in [
            (Owner::Mover, &self.mine, self.finished),
            (Owner::Opponent, &self.theirs, self.their_finished),
        ] {
            stacks.iter().try_for_each(|&(square, count)| setup.place(owner, square, count))?;
            setup.finish(owner, finished)?;
        }
        Ok(setup.position())
    }
}

fn check_label(text: &str) -> Result<(), Box<InputError>> {
    let label: Label = serde_json::from_str(text).map_err(|error| unreadable(text, &error))?;
    let wrong = |key, found: String, expected: String| {
        Err(InputError::at(text, offset_of(text, key), found, expected))
    };
    match label {
        Label { format, .. } if format != FORMAT => {
            wrong("format", "another format".into(), format!("{FORMAT:?}"))
        }
        Label { version: 1..=VERSION, .. } => Ok(()),
        Label { version, .. } => wrong(
            "version",
            format!("version {version}"),
            format!("version 1 to {VERSION}, which is what this Fritillus reads"),
        ),
    }
}

/// Where a JSON string first appears, or the start if escapes disguise it.
fn offset_of(text: &str, string: &str) -> usize {
    text.find(&format!("\"{string}\"")).unwrap_or(0)
}

fn unreadable(text: &str, error: &serde_json::Error) -> Box<InputError> {
    let earlier_lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = earlier_lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&*message, |(problem, _)| problem);
    let in_plain_words = [
        ("expected value", "not a JSON value"),
        ("expected u64", "not a whole number from 0 up"),
        ("expected i64", "not a whole number"),
    ];
    let problem =
        in_plain_words.iter().fold(problem.to_owned(), |text, (old, new)| text.replace(old, new));
    // The message can quote the file, at any length and with any characters.
    let problem: String = problem.chars().filter(|c| !c.is_control()).take(120).collect();
    if error.is_eof() {
        return lines(text).missing("the whole of a saved game");
    }
    let found = format!("something else ({problem})");
    InputError::at(text, text.floor_char_boundary(offset), found, "a saved game in JSON")
}
