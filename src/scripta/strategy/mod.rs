//! The strategies that run in Rust.

mod acsl;
mod heuristic;

use std::sync::Arc;

use super::eval::Evaluator;
use super::eval::network::Network;
use super::eval::network::wide::Wide;
use super::eval::search::{self, Search};
use super::moves::{Generator, Move, Turn};
use super::withheld::refuse_if_withheld;
use crate::dice::{below, stream};
pub use heuristic::Heuristic;

#[derive(Clone)]
pub enum Strategy {
    Random,
    Acsl,
    Heuristic(Heuristic),
    /// Plays the move that the evaluator likes best.
    Greedy(Arc<dyn Evaluator>),
    Lookahead(Arc<dyn Evaluator>),
    /// These two use the shipped wide network for the rules in force, and the second looks ahead.
    Adept,
    Master,
}

impl Strategy {
    pub const NAMES: [&str; 8] =
        ["random", "acsl", "hitter", "baseline", "learned", "expert", "adept", "master"];

    pub fn named(name: &str) -> Option<Strategy> {
        Some(match name {
            "random" => Strategy::Random,
            "acsl" => Strategy::Acsl,
            "hitter" => Strategy::Heuristic(Heuristic::HITTER),
            "baseline" => Strategy::Heuristic(Heuristic::BASELINE),
            "learned" => Strategy::Greedy(Network::learned().model.evaluator()),
            "expert" => Strategy::Lookahead(Network::learned().model.evaluator()),
            "adept" => Strategy::Adept,
            "master" => Strategy::Master,
            _ => return None,
        })
    }

    /// Whether a move takes long enough to be worth letting other threads run.
    pub fn is_slow(&self) -> bool {
        matches!(self, Strategy::Lookahead(_) | Strategy::Master)
    }

    /// `seed` fixes the strategy's own choices.
    pub fn choose(&self, turn: Turn, seed: u64, generator: &mut Generator) -> Move {
        refuse_if_withheld();
        let rng = &mut stream(seed, &[]);
        match self {
            Strategy::Random => {
                let moves = generator.moves(turn);
                moves[below(rng, moves.len() as u32) as usize]
            }
            Strategy::Acsl => acsl::choose(turn),
            Strategy::Heuristic(heuristic) => heuristic.choose(turn, generator, rng),
            Strategy::Greedy(evaluator) => search::best(&**evaluator, turn, generator).0,
            Strategy::Lookahead(evaluator) => Search::EXPERT.best(&**evaluator, turn, generator),
            Strategy::Adept => search::best(Wide::shipped(turn.rules), turn, generator).0,
            Strategy::Master => Search::MASTER.best(Wide::shipped(turn.rules), turn, generator),
        }
    }
}
