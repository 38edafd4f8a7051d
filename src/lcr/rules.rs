use super::limits::{MAX_DICE, MAX_FACES, MAX_STARTING_CHIPS};
use super::{Face, RuleError, spell};
use crate::dice::{Rng, below};

/// The standard rules, or a house's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    chips: u32,
    max_dice: u32,
    die: Vec<Face>,
}

impl Default for Rules {
    fn default() -> Self {
        use Face::{Center, Dot, Left, Right};
        Rules { chips: 3, max_dice: 3, die: vec![Left, Center, Right, Dot, Dot, Dot] }
    }
}

impl Rules {
    pub fn new(chips: i64, max_dice: i64, die: Vec<Face>) -> Result<Self, RuleError> {
        if !(1..=MAX_STARTING_CHIPS.into()).contains(&chips) {
            return Err(RuleError::StartingChips(chips));
        }
        if !(1..=MAX_DICE.into()).contains(&max_dice) {
            return Err(RuleError::MaxDice(max_dice));
        }
        if !(1..=MAX_FACES).contains(&die.len()) {
            return Err(RuleError::Faces(die.len()));
        }
        // With a C, a run of them ends the game from any state, whoever takes what.
        if !die.contains(&Face::Center) {
            return Err(RuleError::NoCenterFace(spell(&die)));
        }
        Ok(Rules { chips: chips as u32, max_dice: max_dice as u32, die })
    }

    pub fn chips(&self) -> u32 {
        self.chips
    }

    pub fn max_dice(&self) -> u32 {
        self.max_dice
    }

    pub fn die(&self) -> &[Face] {
        &self.die
    }

    pub fn is_wild(&self) -> bool {
        self.die.contains(&Face::Wild)
    }

    pub fn faces_showing(&self, face: Face) -> usize {
        self.die.iter().filter(|&&shown| shown == face).count()
    }

    /// How many dice a player rolls who starts the turn with `chips`.
    pub fn dice_for(&self, chips: u32) -> usize {
        chips.min(self.max_dice) as usize
    }

    pub fn roll(&self, rng: &mut Rng) -> Face {
        self.die[below(rng, self.die.len() as u32) as usize]
    }

    pub fn check_rolls(&self, rolls: &[Face]) -> Result<(), RuleError> {
        let on_die = Face::ALL.map(|face| self.die.contains(&face));
        match rolls.iter().position(|&face| !on_die[face as usize]) {
            Some(index) => {
                Err(RuleError::FaceNotOnDie { index, face: rolls[index], die: spell(&self.die) })
            }
            None => Ok(()),
        }
    }
}
