//! Tells a title above the first case from a damaged case.

use crate::lcr::Face;
use crate::text::{is_number, title_tokens};

pub fn is_title(line: &str) -> bool {
    let Some(tokens) = title_tokens(line) else { return false };
    // A year can open a title; a number that could count players can't.
    if tokens.first().is_some_and(|first| is_number(first) && first.len() < 4) {
        return false;
    }
    if !tokens.iter().any(|token| is_word(token)) {
        return is_ornament_or_code(line);
    }
    let rolls_at_end = tokens.iter().rev().take_while(|token| is_like_rolls(token)).count();
    let ends_like_case = rolls_at_end > 0 && {
        let count = tokens[tokens.len() - rolls_at_end - 1];
        is_number(count) && count.len() < 4
    };
    !ends_like_case && !tokens.iter().any(|token| is_long_run_of_rolls(token))
}

fn is_face(c: char) -> bool {
    Face::from_loose(c).is_some()
}

/// Faces, with at most one slip in five.
fn is_like_rolls(token: &str) -> bool {
    5 * token.chars().filter(|&c| is_face(c)).count() >= 4 * token.chars().count()
}

/// Too long to be an initial or the game's name.
fn is_long_run_of_rolls(token: &str) -> bool {
    is_like_rolls(token) && token.chars().count() > 3 && !token.eq_ignore_ascii_case("LCR.")
}

/// No face is a vowel, so a vowel among letters marks ordinary language.
fn is_word(token: &str) -> bool {
    let mut runs = token.split(|c: char| !c.is_alphabetic());
    let is_vowel_or_foreign = |c: char| "aeiouyAEIOUY".contains(c) || !c.is_ascii();
    let is_spoken = |run: &str| {
        run.chars().filter(|&c| !is_face(c)).count() >= 2 && run.contains(is_vowel_or_foreign)
    };
    !is_like_rolls(token) && runs.any(is_spoken)
}

/// A line such as `=====` or `HW 3`, which has neither a count in front nor any rolls.
fn is_ornament_or_code(line: &str) -> bool {
    let is_digit = |c: char| c.is_numeric();
    !line.contains(is_face)
        && !line.starts_with(is_digit)
        && (line.contains(char::is_alphabetic) || !line.contains(is_digit))
}
