//! Runs a long job without the GIL, while the calling thread watches for Ctrl-C.

use std::num::NonZero;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::convert::Int;
use super::errors::rule_error;
use crate::watch::Watch;

const POLL_INTERVAL: Duration = Duration::from_millis(25);
const MAX_THREADS: i64 = 1024;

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
        let watch = Watch::default();
        let result = py.detach(|| self.wait_for(&watch, job));
        let result = result.and_then(|value| self.report(py, &watch).map(|()| value));
        if let Some(progress) = &self.progress {
            progress.call_method0(py, "close")?;
        }
        result
    }

    fn wait_for<T: Send>(
        &self,
        watch: &Watch,
        job: impl FnOnce(&Watch) -> T + Send,
    ) -> PyResult<T> {
        // A pool for each call, since rayon's global one doesn't survive `fork`.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        let (sender, receiver) = channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(watch))));
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(value) => return Ok(value),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(lost) => return Err(PyRuntimeError::new_err(lost.to_string())),
                }
                // A daemon thread can outlive the interpreter, and then has nobody to report to.
                Python::try_attach(|py| py.check_signals().and_then(|()| self.report(py, watch)))
                    .unwrap_or(Ok(()))
                    .inspect_err(|_| watch.stop())?;
            }
        })
    }

    fn report(&self, py: Python<'_>, watch: &Watch) -> PyResult<()> {
        match &self.progress {
            Some(progress) => progress.call_method1(py, "update", watch.progress()).map(drop),
            None => Ok(()),
        }
    }
}
