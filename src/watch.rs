//! How a long job reports its progress and learns that it should stop.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// In a browser the clock takes longer to read than some jobs take between checks. Where checks
/// come as quickly as this, most of them leave it unread.
const QUICK_CHECKS: Duration = Duration::from_millis(1);
const MOST_CHECKS_A_READING: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the job was stopped")]
pub struct Stopped;

/// Calls `poll` at intervals, from the checks of a job that has one thread.
struct Poller {
    poll: Box<dyn Fn(&Watch) + Send + Sync>,
    interval: Duration,
    checks_to_skip: AtomicU64,
    pace: Mutex<Pace>,
}

struct Pace {
    checks_a_reading: u64,
    last_reading: Instant,
    last_poll: Instant,
}

impl Poller {
    #[inline]
    fn check(&self, watch: &Watch) {
        match self.checks_to_skip.load(Relaxed) {
            0 => self.read_clock(watch),
            left => self.checks_to_skip.store(left - 1, Relaxed),
        }
    }

    #[cold]
    fn read_clock(&self, watch: &Watch) {
        // It is locked while `poll` runs, and a check in that time has nothing to do.
        let Ok(mut pace) = self.pace.try_lock() else { return };
        let now = Instant::now();
        let are_quick = now - std::mem::replace(&mut pace.last_reading, now) < QUICK_CHECKS;
        pace.checks_a_reading =
            if are_quick { MOST_CHECKS_A_READING.min(2 * pace.checks_a_reading) } else { 1 };
        self.checks_to_skip.store(pace.checks_a_reading - 1, Relaxed);
        if now - pace.last_poll >= self.interval && !watch.stopped.load(Relaxed) {
            (self.poll)(watch);
            pace.last_poll = Instant::now();
        }
    }
}

/// Shared between a job and whoever waits for it. Jobs call `check` every few milliseconds.
#[derive(Default)]
pub struct Watch {
    poller: Option<Poller>,
    stopped: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// For a job that no other thread can watch: its own checks call `poll`, which may stop it.
    pub fn polled(interval: Duration, poll: impl Fn(&Watch) + Send + Sync + 'static) -> Self {
        let now = Instant::now();
        let pace = Mutex::new(Pace { checks_a_reading: 1, last_reading: now, last_poll: now });
        let poller = Poller { poll: Box::new(poll), interval, checks_to_skip: 0.into(), pace };
        Watch { poller: Some(poller), ..Watch::default() }
    }

    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if let Some(poller) = &self.poller {
            poller.check(self);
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

    /// How many steps a job takes if a poll stops it once it has taken a thousand.
    fn steps_taken(interval: Duration) -> usize {
        let watch = Watch::polled(interval, |watch| {
            if watch.progress().0 >= 1000 {
                watch.stop();
            }
        });
        (0..5000).take_while(|_| watch.check().is_ok()).map(|_| watch.advance(1)).count()
    }

    #[test]
    fn a_poll_sees_the_progress_and_soon_stops_the_job() {
        assert!((1000..1256).contains(&steps_taken(Duration::ZERO)));
    }

    #[test]
    fn no_poll_comes_before_its_interval() {
        assert_eq!(steps_taken(Duration::MAX), 5000);
    }
}
