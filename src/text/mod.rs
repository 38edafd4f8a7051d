//! Text as people save it: encodings, line ends, blanks and numbers.

mod decode;
mod error;
mod line;
mod title;
mod wording;

pub use decode::{Source, decode, file_text};
pub use error::{InputError, InputResult, SolveError, first_chars};
pub use line::{Line, Lines, Number, is_blank, lines};
pub use title::{is_number, title_tokens};
pub use wording::{counted, printable, push_number};

pub const MAX_INPUT_BYTES: usize = 256 << 20;
pub const MAX_ANSWER_BYTES: usize = 1 << 30;

/// Which inputs a reader accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Whatever editors and spreadsheets make of a clean file.
    Tolerant,
    /// Only what a judge would send.
    Strict,
}
