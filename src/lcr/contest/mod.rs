//! The contest's input and output.

mod answer;
mod reader;
mod title;

use super::{Face, Rules, State, read_faces};
use crate::error::SolveError;
use crate::text::{Form, MAX_ANSWER_BYTES, Source, decode};
use crate::watch::Watch;
use reader::Reader;

/// A roll string has no limit, so a long one is played in parts with a look at the watch between.
const ROLLS_BETWEEN_CHECKS: usize = 1 << 20;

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
            watch.check()?;
            let mut rolls = Vec::new();
            read_faces(line, form, &mut rolls)?;
            cases.push(Case { players, rolls });
        }
        Ok(cases)
    })
}

pub fn solve(source: Source<'_>, form: Form, watch: &Watch) -> Result<String, SolveError> {
    decode(source, form, |text| {
        let mut answer = String::with_capacity(room_for_answer(text, form, watch)?);
        let rules = Rules::default();
        let mut state = State::solitary();
        let mut rolls = Vec::new();
        let mut reader = Reader::new(text, form);
        let mut number = 0;
        while let Some((players, line)) = reader.next_case()? {
            rolls.clear();
            read_faces(line, form, &mut rolls)?;
            state.restart(players, &rules);
            play_out(&mut state, &rules, &rolls, watch)?;
            number += 1;
            answer::push_game(&mut answer, number, &state);
            if answer.len() > MAX_ANSWER_BYTES {
                return Err(SolveError::AnswerTooLarge);
            }
        }
        Ok(answer)
    })
}

fn play_out(
    state: &mut State,
    rules: &Rules,
    mut rolls: &[Face],
    watch: &Watch,
) -> Result<(), SolveError> {
    loop {
        watch.check()?;
        let part = &rolls[..rolls.len().min(ROLLS_BETWEEN_CHECKS)];
        let unused = state.play(rules, part, |_, _| {}).len();
        if part.len() == rolls.len() || state.winner().is_some() {
            return Ok(());
        }
        rolls = &rolls[part.len() - unused..];
    }
}

/// Sizes the answer from the player counts alone, to refuse a huge one before it is built.
fn room_for_answer(text: &str, form: Form, watch: &Watch) -> Result<usize, SolveError> {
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
    // Counts of ten or more take a byte or two beyond the least.
    Ok(least + 2 * games as usize)
}
