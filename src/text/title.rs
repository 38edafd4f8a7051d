//! What both games look at to tell a title from a damaged case.
//!
//! Skipping a case would shift every later answer, so a doubtful line is never a title.

use super::is_blank;

const MAX_TITLE_BYTES: usize = 1000;

/// The parts of a line between blanks, commas, semicolons and quotes.
/// `None` if the line is too long for a title, or isn't text.
pub fn title_tokens(line: &str) -> Option<Vec<&str>> {
    if line.len() > MAX_TITLE_BYTES || line.contains('\0') {
        return None;
    }
    let parts = line.split(|c| is_blank(c) || matches!(c, ',' | ';' | '"'));
    Some(parts.filter(|part| !part.is_empty()).collect())
}

pub fn is_number(token: &str) -> bool {
    token.bytes().all(|byte| byte.is_ascii_digit())
}
