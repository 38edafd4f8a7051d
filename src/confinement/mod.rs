//! The rules that Linux holds a submission to. They are only made here: the process that runs
//! submissions puts itself under them, and never loads this library, which holds the solvers.

pub mod files;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod ordinary_calls;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
pub mod system_calls;
