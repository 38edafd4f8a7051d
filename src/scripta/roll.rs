use std::fmt;

use super::RuleError;

/// Three dice, in the order that they were given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll([u8; 3]);

impl Roll {
    pub fn new(dice: &[i64]) -> Result<Self, RuleError> {
        let &[a, b, c] = dice else { return Err(RuleError::DiceCount(dice.len())) };
        Ok(Roll([checked_die(a)?, checked_die(b)?, checked_die(c)?]))
    }

    pub fn values(self) -> [u8; 3] {
        self.0
    }

    pub fn sorted(self) -> [u8; 3] {
        let [a, b, c] = self.0;
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        [low, a + b + c - low - high, high]
    }

    /// The dice whose bits are set in `mask`, where bit 0 is the lowest die.
    pub fn pick(self, mask: u8) -> Dice {
        let mut dice = Dice::default();
        for (index, die) in self.sorted().into_iter().enumerate() {
            if mask >> index & 1 == 1 {
                dice.push(die);
            }
        }
        dice
    }
}

fn checked_die(value: i64) -> Result<u8, RuleError> {
    match value {
        1..=6 => Ok(value as u8),
        _ => Err(RuleError::Die(value)),
    }
}

/// Up to three dice out of a roll, in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    values: [u8; 3],
    len: u8,
}

impl Dice {
    pub fn new(values: &[i64]) -> Result<Self, RuleError> {
        if values.len() > 3 {
            return Err(RuleError::DiceCount(values.len()));
        }
        let mut dice = Dice::default();
        for &value in values {
            dice.push(checked_die(value)?);
        }
        dice.values[..values.len()].sort_unstable();
        Ok(dice)
    }

    pub fn values(&self) -> &[u8] {
        &self.values[..self.len.into()]
    }

    pub fn total(self) -> u8 {
        self.values.iter().sum()
    }

    fn push(&mut self, die: u8) {
        self.values[usize::from(self.len)] = die;
        self.len += 1;
    }
}

/// "4+6".
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values: Vec<String> = self.values().iter().map(u8::to_string).collect();
        f.write_str(&values.join("+"))
    }
}
