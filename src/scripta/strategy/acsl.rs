//! The contest's selector, made into a whole strategy.

use std::cmp::Reverse;

use crate::scripta::moves::{Move, Partial, Turn};
use crate::scripta::selector::{Reading, select};
use crate::scripta::{Square, Step};

/// Enters as the selector does, then spends what is left of the roll in the same spirit: the
/// rearmost marker that can move takes its longest step, with as few dice as will do.
pub fn choose(Turn { position, roll, rules }: Turn) -> Move {
    let mut partial = Partial::new(position, roll.dice(), rules);
    for entry in select(Reading::Statement, position, roll).steps {
        partial =
            partial.step_by(Square::HOME, entry.dice).expect("the selector's steps are legal");
    }
    let preference = |(step, _): &(Step, Partial)| (step.source, Reverse(step.target));
    while let Some((_, next)) = partial.steps().min_by_key(preference) {
        partial = next;
    }
    partial.so_far()
}
