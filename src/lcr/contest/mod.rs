//! The contest's input and output.

mod answer;
mod packed;
mod reader;
mod title;

use super::{Face, Rules, State, read_faces};
use crate::text::{Form, MAX_ANSWER_BYTES, MAX_INPUT_BYTES, SolveError, Source, decode};
use crate::watch::Watch;
use answer::Answer;
use packed::Packed;
use reader::Reader;

/// A roll string has no limit, so a long one is read in parts with a look at the watch between.
const BYTES_BETWEEN_CHECKS: usize = 1 << 20;

/// An answer that grows no faster than this beside its input can hardly pass the limit.
const SAFE_GROWTH: usize = MAX_ANSWER_BYTES / MAX_INPUT_BYTES;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    pub players: usize,
    pub rolls: Vec<Face>,
}

pub fn parse(source: Source<'_>, form: Form, watch: &Watch) -> Result<Vec<Case>, SolveError> {
    decode(source, form, |text| {
        let mut reader = Reader::new(text, form);
        let mut cases = Vec::new();
        while let Some((players, line)) = reader.next_case()? {
            let mut rolls = Vec::new();
            for part in line.parts(BYTES_BETWEEN_CHECKS) {
                watch.check()?;
                read_faces(part, form, &mut rolls)?;
            }
            cases.push(Case { players, rolls });
        }
        Ok(cases)
    })
}

pub fn solve(source: Source<'_>, form: Form, watch: &Watch) -> Result<String, SolveError> {
    decode(source, form, |text| {
        let (mut reader, mut state) = (Reader::new(text, form), State::solitary());
        let (rules, mut rolls, mut packed) = (Rules::default(), Vec::new(), Packed::new());
        let mut answer = Answer::with_capacity(2 * text.len());
        let (mut number, mut read, mut size_is_checked) = (0, 0, false);
        while let Some((players, line)) = reader.next_case()? {
            watch.check()?;
            (number, read) = (number + 1, read + line.rest().len());
            if let Some(outcome) = packed.play(players, line.rest().as_bytes()) {
                answer.push_game(number, outcome);
            } else {
                rolls.clear();
                state.restart(players, &rules);
                for part in line.parts(BYTES_BETWEEN_CHECKS) {
                    watch.check()?;
                    read_faces(part, form, &mut rolls)?;
                    let unused = state.play(&rules, &rolls, |_, _| {}).len();
                    let still_wanted = if state.winner().is_some() { 0 } else { unused };
                    rolls.drain(..rolls.len() - still_wanted);
                }
                answer.push_game(number, state.outcome());
            }
            if answer.size() > MAX_ANSWER_BYTES {
                return Err(SolveError::AnswerTooLarge);
            }
            if !size_is_checked && answer.size() > SAFE_GROWTH * read + BYTES_BETWEEN_CHECKS {
                check_answer_size(text, form, watch)?;
                size_is_checked = true;
            }
        }
        Ok(answer.finish())
    })
}

/// Sizes the answer from the player counts alone, to refuse a huge one before it is built.
fn check_answer_size(text: &str, form: Form, watch: &Watch) -> Result<(), SolveError> {
    let mut reader = Reader::new(text, form);
    let (mut games, mut least) = (0, 0);
    // An error is left to the real pass, which may meet an earlier one among the rolls.
    while let Ok(Some((players, _))) = reader.next_case() {
        watch.check()?;
        games += 1;
        least += answer::least_size(games, players);
        if least > MAX_ANSWER_BYTES {
            return Err(SolveError::AnswerTooLarge);
        }
    }
    Ok(())
}
