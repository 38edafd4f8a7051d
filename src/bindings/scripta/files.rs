//! Files go through Python, so that paths and errors behave as its users expect.

use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// Reads one byte past `limit` at most, which is enough to tell that a file is too large.
pub fn read_file(path: &Bound<'_, PyAny>, limit: usize) -> PyResult<Vec<u8>> {
    let py = path.py();
    let path = py.import("os")?.call_method1("fspath", (path,))?;
    let file = py.import("io")?.call_method1("open", (path, "rb"))?;
    let content = file.call_method1("read", (limit + 1,));
    file.call_method0("close")?;
    Ok(content?.cast::<PyBytes>()?.as_bytes().to_vec())
}

pub fn write_file(path: &Bound<'_, PyAny>, content: &[u8]) -> PyResult<()> {
    path.py().import("fritillus._files")?.call_method1("write_whole", (path, content)).map(drop)
}
