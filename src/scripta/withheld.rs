//! A one-way switch that takes the built-in players from a process which runs an entrant's code.
//!
//! It is checked where a strategy chooses and where a shipped network is handed out, so it holds
//! for every route from Python, however that was found.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicBool, Ordering};

static WITHHELD: AtomicBool = AtomicBool::new(false);

pub fn withhold_players() {
    WITHHELD.store(true, Ordering::Relaxed);
}

/// Unwinds, which Python sees as an exception. Only code that evades the grader's ban gets here,
/// so the engine's callers have no error to handle.
pub fn refuse_if_withheld() {
    if WITHHELD.load(Ordering::Relaxed) {
        resume_unwind(Box::new("a strategy that is being graded can't use the built-in players"));
    }
}
