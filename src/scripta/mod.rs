//! Duodecim Scripta: a race of 15 markers a side over 24 squares, with three dice.
//!
//! Each layer uses only those after it: training, analysis, matches, strategy, eval, features,
//! playout, moves, position.

pub mod analysis;
mod board;
pub mod contest;
mod error;
pub mod eval;
pub mod features;
pub mod game;
mod limits;
pub mod matches;
pub mod moves;
mod owner;
pub mod playout;
mod position;
mod roll;
mod rules;
pub mod selector;
mod shape;
mod side;
mod square;
mod step;
pub mod strategy;
mod streams;
pub mod training;
pub mod withheld;

pub use error::RuleError;
pub use limits::{MARKERS, MAX_STACK};
pub use owner::Owner;
pub use position::{Obstacle, Position, Setup};
pub use roll::{Dice, Roll};
pub use rules::Rules;
pub use side::Side;
pub use square::Square;
pub use step::Step;
