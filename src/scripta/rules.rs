use super::RuleError;

/// The choices that the statement leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    exact_finish: bool,
    max_turns: u32,
}

impl Rules {
    pub const STANDARD: Rules = Rules { exact_finish: false, max_turns: 10_000 };

    /// A game keeps its history, so its length needs a bound.
    pub const TURN_LIMIT: u32 = 1_000_000;

    pub fn new(exact_finish: bool, max_turns: i64) -> Result<Self, RuleError> {
        if !(1..=Self::TURN_LIMIT.into()).contains(&max_turns) {
            return Err(RuleError::MaxTurns(max_turns));
        }
        Ok(Rules { exact_finish, max_turns: max_turns as u32 })
    }

    /// Whether a step that would pass the far home is illegal, instead of ending in it.
    pub fn exact_finish(self) -> bool {
        self.exact_finish
    }

    pub fn max_turns(self) -> u32 {
        self.max_turns
    }
}
