//! The judge's output.

use std::fmt;
use std::hint::select_unpredictable;

use crate::lcr::State;
use crate::lcr::limits::MAX_PLAYERS;

const BUFFERED: usize = 4096;
const LONGEST_GAME: usize = (MAX_PLAYERS + 2) * "Player 100:1000000000(*)\n".len();

/// The numbers below 100, from the left.
static DIGITS: [[u8; 2]; 100] = {
    let (mut digits, mut number) = ([[0; 2]; 100], 0);
    while number < 100 {
        let (tens, units) = (b'0' + number / 10, b'0' + number % 10);
        digits[number as usize] = [if number < 10 { units } else { tens }, units];
        number += 1;
    }
    digits
};

/// What the judge is told about a table.
pub struct Outcome<Chips> {
    pub chips: Chips,
    pub center: u32,
    /// The winner, or else the next to roll.
    pub seat: usize,
    pub won: bool,
}

impl State {
    pub(super) fn outcome(&self) -> Outcome<impl Iterator<Item = u32>> {
        let seat = self.winner().or(self.next_player()).unwrap_or_default();
        let (chips, won) = (self.chips().iter().copied(), self.winner().is_some());
        Outcome { chips, center: self.center(), seat, won }
    }
}

/// Games are written to a small buffer, and checked as text while that is still in the cache.
pub struct Answer {
    text: String,
    buffer: [u8; BUFFERED + LONGEST_GAME],
    buffered: usize,
}

impl Answer {
    pub fn with_capacity(bytes: usize) -> Answer {
        Answer { text: String::with_capacity(bytes), buffer: [0; _], buffered: 0 }
    }

    pub fn size(&self) -> usize {
        self.text.len() + self.buffered
    }

    #[inline(always)]
    pub fn push_game(&mut self, number: u32, outcome: Outcome<impl Iterator<Item = u32>>) {
        let mut out = Cursor { bytes: &mut self.buffer, at: self.buffered };
        out.put(b"\n", usize::from(number > 1));
        out.put(b"Game ", 5);
        out.number(number);
        out.put(b":\n", 2);
        out.table(outcome);
        out.put(b"\n", 1);
        self.buffered = out.at;
        if self.buffered > BUFFERED {
            self.flush();
        }
    }

    pub fn finish(mut self) -> String {
        self.flush();
        self.text
    }

    fn flush(&mut self) {
        self.text.push_str(as_text(&self.buffer[..std::mem::take(&mut self.buffered)]));
    }
}

/// What `push_game` writes when every count of chips is a single digit.
pub fn least_size(number: u32, players: usize) -> usize {
    let heading = usize::from(number > 1) + "Game 1:\n".len() + number.ilog10() as usize;
    let longer_numbers = players.saturating_sub(9) + players.saturating_sub(99);
    heading + players * "Player 1:0\n".len() + longer_numbers + "(*)Center:0\n".len()
}

struct Cursor<'a> {
    bytes: &'a mut [u8],
    at: usize,
}

impl Cursor<'_> {
    /// Writes all and keeps the first few, as a branch on the length would be mispredicted.
    #[inline(always)]
    fn put<const N: usize>(&mut self, bytes: &[u8; N], kept: usize) {
        self.bytes[self.at..self.at + N].copy_from_slice(bytes);
        self.at += kept;
    }

    /// Without `fmt`, which would take most of the solver's time.
    #[inline(always)]
    fn number(&mut self, number: u32) {
        match DIGITS.get(number as usize) {
            Some(digits) => self.put(digits, 1 + usize::from(number > 9)),
            None => itoa::Buffer::new().format(number).bytes().for_each(|b| self.put(&[b], 1)),
        }
    }

    #[inline(always)]
    fn table(&mut self, outcome: Outcome<impl Iterator<Item = u32>>) {
        let mark = if outcome.won { b"(W)\n" } else { b"(*)\n" };
        for (seat, chips) in outcome.chips.enumerate() {
            self.put(b"Player  ", 7);
            self.number(seat as u32 + 1);
            self.put(b":", 1);
            self.number(chips);
            let (end, kept) = select_unpredictable(seat == outcome.seat, (mark, 4), (b"\n   ", 1));
            self.put(end, kept);
        }
        self.put(b"Center: ", 7);
        self.number(outcome.center);
    }
}

fn as_text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("an answer is ASCII")
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut out = Cursor { bytes: &mut [0; LONGEST_GAME], at: 0 };
        out.table(self.outcome());
        f.write_str(as_text(&out.bytes[..out.at]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lcr::Rules;

    #[test]
    fn the_least_size_is_that_of_an_unplayed_game() {
        for players in 1..=MAX_PLAYERS {
            for number in [1, 2, 9, 10, 123_456] {
                let state = State::start(players as i64, &Rules::default()).unwrap();
                let mut answer = Answer::with_capacity(0);
                answer.push_game(number, state.outcome());
                assert_eq!(least_size(number, players), answer.size());
            }
        }
    }
}
