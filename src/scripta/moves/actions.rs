//! Steps by number, for agents that learn. Trained ones depend on the order, so it never changes.

use std::sync::LazyLock;

use super::Partial;
use crate::scripta::{Dice, Roll, Square};

/// The ways to spend one, two or three dice: 6, 21 and 56.
const SPENDS: usize = 83;

pub const ACTIONS: usize = 25 * SPENDS;

/// Fewest dice first, and then in dictionary order.
static SPENT: LazyLock<Vec<Dice>> = LazyLock::new(|| {
    let rolls = Roll::distinct();
    let mut spent: Vec<_> =
        rolls.flat_map(|(roll, _)| (1..8).map(move |mask| roll.pick(mask))).collect();
    spent.sort_by_key(|dice| (dice.values().len(), dice.values().to_vec()));
    spent.dedup();
    spent
});

/// An action's source and the dice that it spends.
pub fn meaning(action: usize) -> Option<(Square, Dice)> {
    (action < ACTIONS)
        .then(|| (Square::HOME.ahead((action / SPENDS) as u8), SPENT[action % SPENDS]))
}

impl Partial {
    /// Writes a 1 for each legal action.
    pub fn mark_actions(self, mask: &mut [i8]) {
        for split in self.unused().splits() {
            let spend = SPENT.iter().position(|&dice| dice == split.0).expect("all are listed");
            for source in self.sources().filter(|&source| self.step(source, split).is_ok()) {
                mask[usize::from(source.number()) * SPENDS + spend] = 1;
            }
        }
    }
}
