//! Tells a title above the first case from a damaged case.

use crate::text::{is_number, title_tokens};

pub fn is_title(line: &str) -> bool {
    let Some(tokens) = title_tokens(line) else { return false };
    let digit_runs = line.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count();
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
    if !has_word {
        // A rule such as `=====`, or a code such as `Q1`.
        return digit_runs == 0 || digit_runs == 1 && line.starts_with(char::is_alphabetic);
    }
    // The shortest case has five numbers. A date and a class period make fewer, or lie apart.
    let numbers = tokens.iter().filter(|token| is_number(token)).count();
    let opens_with_number = tokens.first().is_some_and(|first| is_number(first));
    let has_three_in_a_row = tokens.windows(3).any(|run| run.iter().all(|token| is_number(token)));
    numbers < if opens_with_number { 3 } else { 4 } && !has_three_in_a_row
}
