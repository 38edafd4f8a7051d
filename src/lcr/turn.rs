use super::{Face, RuleError, State};

/// One player's roll, with the table that it was made on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    player: usize,
    dice: Vec<Face>,
    before: State,
}

impl Turn {
    /// Only a `Game` makes turns, so the dice are known to suit the state.
    pub(super) fn new(player: usize, dice: &[Face], before: State) -> Self {
        Turn { player, dice: dice.to_vec(), before }
    }

    /// A turn from its stored parts, under the rules that allow just that many dice.
    pub fn restore(before: State, dice: Vec<Face>) -> Result<Self, RuleError> {
        let rules = super::Rules::new(1, dice.len() as i64, Face::ALL.to_vec())?;
        super::Game::new(before, rules).step(&dice)
    }

    pub fn player(&self) -> usize {
        self.player
    }

    pub fn dice(&self) -> &[Face] {
        &self.dice
    }

    pub fn before(&self) -> &State {
        &self.before
    }

    pub fn after(&self) -> State {
        let mut after = self.before.clone();
        after.apply(&self.dice);
        after
    }
}
