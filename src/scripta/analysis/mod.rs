//! Answers for people: what a position is worth, which move is best, and why a game was lost.

mod luck;
pub mod review;
pub mod rollout;
pub mod values;
