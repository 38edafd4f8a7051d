//! The numbers that describe a position, for the heuristics and the networks.

mod heuristic;
pub(super) mod inputs;
pub(super) mod measures;
pub(super) mod prospects;
pub(super) mod roll_set;
pub(super) mod tactics;

pub use heuristic::Feature;
