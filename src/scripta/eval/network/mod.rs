//! A value network: it gives a position the chance that the side which has just moved will win.

mod file;
mod header;
mod layer;
mod model;
mod narrow;
mod shipped;
pub mod wide;

pub use file::{MAX_FILE_BYTES, NetworkFileError};
pub use header::{Exam, Header};
pub use layer::Layer;
pub use model::{Model, Network};
pub use narrow::{Example, Narrow};
