//! The strategies that run in Rust.

mod acsl;
mod heuristic;

use std::sync::Arc;

use super::moves::{Move, Turn};
use super::network::{Network, Weights, Workspace};
use crate::dice::{Rng, below};
pub use heuristic::{Feature, Heuristic};

#[derive(Clone, Debug, PartialEq)]
pub enum Strategy {
    Random,
    Acsl,
    Heuristic(Heuristic),
    Network(Arc<Weights>),
    Lookahead(Arc<Weights>),
}

impl Strategy {
    pub const NAMES: [&str; 6] = ["random", "acsl", "hitter", "baseline", "learned", "expert"];

    pub fn named(name: &str) -> Option<Strategy> {
        Some(match name {
            "random" => Strategy::Random,
            "acsl" => Strategy::Acsl,
            "hitter" => Strategy::Heuristic(Heuristic::HITTER),
            "baseline" => Strategy::Heuristic(Heuristic::BASELINE),
            "learned" => Network::shipped().strategy(),
            "expert" => Network::shipped().looking_ahead(),
            _ => return None,
        })
    }

    pub fn choose(&self, turn: Turn, rng: &mut Rng, workspace: &mut Workspace) -> Move {
        match self {
            Strategy::Random => {
                let moves = workspace.generator.moves(turn);
                moves[below(rng, moves.len() as u32) as usize]
            }
            Strategy::Acsl => acsl::choose(turn),
            Strategy::Heuristic(heuristic) => heuristic.choose(turn, &mut workspace.generator, rng),
            Strategy::Network(weights) => workspace.best(weights, turn).0,
            Strategy::Lookahead(weights) => workspace.best_looking_ahead(weights, turn),
        }
    }
}
