//! Duodecim Scripta: a race of 15 markers a side over 24 squares, with three dice.

mod board;
pub mod contest;
mod error;
pub mod game;
pub mod matches;
pub mod moves;
pub mod network;
mod position;
mod roll;
mod roll_set;
mod rules;
pub mod selector;
mod shape;
mod side;
mod square;
mod step;
pub mod strategy;
mod streams;
mod tactics;

pub use error::RuleError;
pub use position::{Obstacle, Owner, Position, Setup};
pub use roll::{Dice, Roll};
pub use rules::Rules;
pub use side::{MARKERS, MAX_STACK, Side};
pub use square::Square;
pub use step::Step;
