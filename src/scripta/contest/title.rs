//! Tells a title above the first case from a damaged case.

use crate::text::{is_number, title_tokens};

const SHORTEST_CASE: usize = 5;

pub fn is_title(line: &str) -> bool {
    let Some(tokens) = title_tokens(line) else { return false };
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() > 1);
    if !has_word {
        // A rule such as `=====`, or a code such as `Q1`.
        return digit_runs(line) <= usize::from(line.starts_with(char::is_alphabetic));
    }
    // A date and a class period make a few numbers, but they lie apart.
    let opens_with_number = tokens.first().is_some_and(|first| is_number(first));
    let most_numbers = if opens_with_number { 2 } else { 3 };
    tokens.iter().filter(|token| is_number(token)).count() <= most_numbers
        && !tokens.windows(3).any(|run| run.iter().all(|token| is_number(token)))
        && tokens.iter().all(|token| digit_runs(token) < SHORTEST_CASE)
}

fn digit_runs(text: &str) -> usize {
    text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count()
}
