//! The engines for LCR and Duodecim Scripta.
//!
//! The product is the Python package; nothing in this crate is a stable interface.

pub mod dice;
pub mod lcr;
pub mod scripta;
pub mod text;
pub mod watch;

#[cfg(feature = "python")]
mod bindings;
#[cfg(all(feature = "python", target_os = "linux"))]
mod confinement;
