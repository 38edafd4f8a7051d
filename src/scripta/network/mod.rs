//! A value network: it gives a position the chance that the side which has just moved will win.

mod adam;
mod file;
mod inputs;
mod search;
mod train;
mod weights;

use std::sync::{Arc, LazyLock};

use super::matches::Tally;
use super::moves::{Move, Turn};
use super::strategy::Strategy;
use super::{RuleError, Rules};
pub use file::{MAX_FILE_BYTES, NetworkFileError};
pub use search::Workspace;
pub use train::Course;
pub use weights::Weights;

#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    weights: Arc<Weights>,
    pub training: Training,
}

/// How a network came to be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Training {
    pub games: u64,
    pub rules: Rules,
    pub seed: u64,
    pub curve: Vec<Checkpoint>,
}

/// How the network did against the baseline after so many games of training.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub games: u64,
    pub tally: Tally,
}

impl Network {
    /// The network of `learned` and `expert`; docs/strategies-learning.md has its command.
    pub fn shipped() -> &'static Network {
        static SHIPPED: LazyLock<Network> = LazyLock::new(|| {
            Network::from_bytes(include_bytes!("learned.net")).expect("the shipped file is sound")
        });
        &SHIPPED
    }

    pub fn strategy(&self) -> Strategy {
        Strategy::Network(Arc::clone(&self.weights))
    }

    pub fn looking_ahead(&self) -> Strategy {
        Strategy::Lookahead(Arc::clone(&self.weights))
    }

    /// Every move with the mover's chance of winning after it, best first.
    pub fn analyze(&self, turn: Turn) -> Result<Vec<(Move, f32)>, RuleError> {
        if turn.position.winner().is_some() {
            return Err(RuleError::GameOver);
        }
        let mut workspace = Workspace::default();
        let mut ranked: Vec<(Move, f32)> = workspace.scored(&self.weights, turn).collect();
        ranked.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        Ok(ranked.into_iter().map(|(play, score)| (play, weights::probability(score))).collect())
    }
}
