//! How a long job reports its progress and learns that it should stop.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the job was stopped")]
pub struct Stopped;

type Poll = Box<dyn Fn(&Watch) + Send + Sync>;

/// Shared between a job and whoever waits for it. Jobs call `check` every few milliseconds.
#[derive(Default)]
pub struct Watch {
    poll: Option<Poll>,
    stopped: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// For a job that no other thread can watch: each `check` calls `poll`, which may stop it.
    pub fn polled(poll: impl Fn(&Watch) + Send + Sync + 'static) -> Self {
        Watch { poll: Some(Box::new(poll)), ..Watch::default() }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(poll) = &self.poll {
            std::hint::cold_path();
            poll(self);
        }
        if self.stopped.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn set_total(&self, total: u64) {
        self.total.store(total, Relaxed);
    }

    pub fn advance(&self, amount: u64) {
        self.done.fetch_add(amount, Relaxed);
    }

    /// The work done and the total.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_poll_sees_the_progress_and_stops_the_job_at_that_check() {
        let watch = Watch::polled(|watch| {
            if watch.progress() == (2, 5) {
                watch.stop();
            }
        });
        watch.set_total(5);
        let checks = [1, 1, 1].map(|amount| {
            watch.advance(amount);
            watch.check()
        });
        assert_eq!(checks, [Ok(()), Err(Stopped), Err(Stopped)]);
    }
}
