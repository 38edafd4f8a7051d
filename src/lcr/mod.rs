//! LCR: players pass chips left, right or to the center until one alone has any.

pub mod contest;
mod error;
mod face;
mod game;
pub mod limits;
mod memory;
mod odds;
pub mod report;
mod rules;
mod simulation;
mod state;
mod trace;
mod turn;
pub mod wild;

pub use error::{Failure, RuleError};
pub use face::{Face, read_faces, read_wild_faces, spell};
pub use game::{Game, in_order};
pub use memory::DEFAULT_MAX_MEMORY;
pub use odds::{Odds, OddsHistory, odds, odds_history};
pub use rules::Rules;
pub use simulation::{Kernel, MAX_GAMES, Tally, simulate};
pub use state::State;
pub use turn::Turn;
