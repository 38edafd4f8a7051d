use std::fmt;

use super::{Dice, Square};

/// One marker's advance by one die, or by the total of several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub source: Square,
    pub target: Square,
    pub dice: Dice,
    pub hit: bool,
}

/// "8/13", with a star for a hit.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}{}", self.source, self.target, if self.hit { "*" } else { "" })
    }
}
