use std::str::FromStr;

use crate::scripta::RuleError;

/// A way to read the statement's priorities, which its samples don't settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Reading {
    Statement,
    /// Two markers by a die each beat one marker, though a die goes unused.
    MostMarkers,
    /// A single marker must take the total of all three dice.
    AllDice,
}

impl Reading {
    pub const ALL: [Reading; 3] = [Reading::Statement, Reading::MostMarkers, Reading::AllDice];

    pub fn name(self) -> &'static str {
        match self {
            Reading::Statement => "statement",
            Reading::MostMarkers => "most-markers",
            Reading::AllDice => "all-dice",
        }
    }
}

impl FromStr for Reading {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        let known = Reading::ALL.into_iter().find(|reading| reading.name() == name);
        known.ok_or_else(|| RuleError::Reading(name.to_owned()))
    }
}
