//! Duodecim Scripta: a race of 15 markers a side over 24 squares, with three dice.

mod board;
pub mod contest;
mod error;
mod position;
mod roll;
pub mod selector;
mod side;
mod square;
mod step;

pub use error::RuleError;
pub use position::{Obstacle, Owner, Position, Setup};
pub use roll::{Dice, Roll};
pub use side::{MARKERS, MAX_STACK, Side};
pub use square::Square;
pub use step::Step;
