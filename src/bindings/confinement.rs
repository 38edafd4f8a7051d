//! The makings of the grader's sandboxes on Linux.

use std::os::fd::{IntoRawFd, RawFd};
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use crate::confinement::files::{Grants, ruleset};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.setattr("_landlock_ruleset", wrap_pyfunction!(_landlock_ruleset, module)?)?;
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    seccomp::register(module)?;
    Ok(())
}

fn os_error(error: impl ToString) -> PyErr {
    PyOSError::new_err(error.to_string())
}

/// The descriptor of a new ruleset, which the caller must close.
#[pyfunction]
fn _landlock_ruleset(
    py: Python<'_>,
    abi: i32,
    readable: Vec<PathBuf>,
    hidden: Vec<PathBuf>,
    listable: Vec<PathBuf>,
    writable: Vec<PathBuf>,
) -> PyResult<RawFd> {
    let grants = Grants { readable, hidden, listable, writable };
    let made = py.detach(|| ruleset(abi, &grants)).map_err(os_error)?;
    made.map(IntoRawFd::into_raw_fd).ok_or_else(|| os_error("this kernel has no Landlock"))
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod seccomp {
    use pyo3::prelude::*;
    use pyo3::types::IntoPyDict;

    use super::os_error;
    use crate::confinement::system_calls::{SUPERVISED, filters, supervised};

    pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let numbers = SUPERVISED.iter().copied().chain([("seccomp", libc::SYS_seccomp)]);
        module.setattr("_SYSTEM_CALLS", numbers.into_py_dict(module.py())?)?;
        module.setattr("_seccomp_filters", wrap_pyfunction!(_seccomp_filters, module)?)?;
        module.setattr("_supervised_filter", wrap_pyfunction!(_supervised_filter, module)?)
    }

    #[pyfunction]
    #[pyo3(signature = (*, namespaced, may_truncate))]
    fn _seccomp_filters(namespaced: bool, may_truncate: bool) -> PyResult<Vec<Vec<u8>>> {
        filters(namespaced, may_truncate).map_err(os_error)
    }

    #[pyfunction]
    fn _supervised_filter() -> PyResult<Vec<u8>> {
        supervised().map_err(os_error)
    }
}
