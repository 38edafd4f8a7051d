//! Runs a long job without the GIL, while the calling thread watches for Ctrl-C.

use std::num::NonZero;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::convert::Int;
use super::errors::rule_error;
use crate::watch::Watch;

const POLL_INTERVAL: Duration = Duration::from_millis(25);
const MAX_THREADS: i64 = 1024;
/// A browser can't start a thread, so there every job runs on the caller's.
const HAS_THREADS: bool = !cfg!(target_family = "wasm");

/// The work done and the total.
type Progress = (u64, u64);

pub struct LongCall {
    threads: usize,
    progress: Option<Py<PyAny>>,
}

impl LongCall {
    /// From a call's `threads=` and `progress=`. `label` and `unit` appear on the bar.
    pub fn new(
        py: Python<'_>,
        threads: Option<Int>,
        progress: Option<&Bound<'_, PyAny>>,
        label: &str,
        unit: &str,
    ) -> PyResult<Self> {
        let threads = match threads {
            None => std::thread::available_parallelism().map_or(1, NonZero::get),
            Some(Int(count @ 1..=MAX_THREADS)) => count as usize,
            Some(Int(count)) => {
                return Err(rule_error(format!("threads must be 1 to {MAX_THREADS}, not {count}")));
            }
        };
        let class = py.import("fritillus._progress")?.getattr("Progress")?;
        Ok(LongCall { threads, progress: Some(class.call1((progress, label, unit))?.unbind()) })
    }

    /// One thread and no bar, for a call that is long only on extreme input.
    pub fn quiet() -> Self {
        LongCall { threads: 1, progress: None }
    }

    /// Rayon's parallel iterators inside `job` use this call's threads.
    pub fn run<T: Send>(self, py: Python<'_>, job: impl FnOnce(&Watch) -> T + Send) -> PyResult<T> {
        let call = Arc::new(self);
        let result =
            py.detach(|| if HAS_THREADS { call.wait_for(job) } else { call.run_here(job) });
        let result = result.and_then(|(value, done)| call.report(py, done).map(|()| value));
        if let Some(progress) = &call.progress {
            progress.call_method0(py, "close")?;
        }
        result
    }

    fn wait_for<T: Send>(&self, job: impl FnOnce(&Watch) -> T + Send) -> PyResult<(T, Progress)> {
        // A pool for each call, since rayon's global one doesn't survive `fork`.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (watch, (sender, receiver)) = (&Watch::default(), channel());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(watch))));
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(value) => return Ok((value, watch.progress())),
                    Err(RecvTimeoutError::Timeout) => self.poll(watch)?,
                    Err(lost) => return Err(PyRuntimeError::new_err(lost.to_string())),
                }
            }
        })
    }

    /// With no second thread, the job's own checks do the polling.
    fn run_here<T>(self: &Arc<Self>, job: impl FnOnce(&Watch) -> T) -> PyResult<(T, Progress)> {
        // This fails only if an earlier call has done it.
        drop(rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global());
        let failure = Arc::new(OnceLock::new());
        let (call, failed) = (Arc::clone(self), Arc::clone(&failure));
        let watch = Watch::polled(POLL_INTERVAL, move |watch| {
            drop(call.poll(watch).map_err(|error| failed.set(error)));
        });
        let outcome = (job(&watch), watch.progress());
        drop(watch);
        Arc::into_inner(failure).and_then(OnceLock::into_inner).map_or(Ok(outcome), Err)
    }

    /// Reports progress, and stops the job at Ctrl-C or if the report fails.
    fn poll(&self, watch: &Watch) -> PyResult<()> {
        // A daemon thread can outlive the interpreter, and then has nobody to report to.
        Python::try_attach(|py| py.check_signals().and_then(|()| self.report(py, watch.progress())))
            .unwrap_or(Ok(()))
            .inspect_err(|_| watch.stop())
    }

    fn report(&self, py: Python<'_>, so_far: Progress) -> PyResult<()> {
        match &self.progress {
            Some(progress) => progress.call_method1(py, "update", so_far).map(drop),
            None => Ok(()),
        }
    }
}
