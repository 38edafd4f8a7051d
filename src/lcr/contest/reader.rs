//! Finds each case's player count and the text of its rolls.

use super::title::is_title;
use crate::lcr::limits::MAX_PLAYERS;
use crate::text::{Form, InputResult, Line, Lines, lines};

const COUNT: &str = "a number of players, or the closing 0";
const FIRST_CASE: &str = "a case such as '3 LR.CCR', or the closing 0";

/// A number of players, and the line from where its rolls start. `None` ends the input.
type Next<'a> = InputResult<Option<(usize, Line<'a>)>>;

pub struct Reader<'a> {
    lines: Lines<'a>,
    form: Form,
    seen_case: bool,
    closed: bool,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, form: Form) -> Self {
        Reader { lines: lines(text), form, seen_case: false, closed: false }
    }

    #[inline(always)]
    pub fn next_case(&mut self) -> Next<'a> {
        match self.form {
            Form::Tolerant if self.closed => Ok(None),
            Form::Tolerant => self.tolerant_case(),
            Form::Strict => self.strict_case(),
        }
    }

    fn strict_case(&mut self) -> Next<'a> {
        let mut line = self.lines.next().ok_or_else(|| self.lines.missing("the closing 0"))?;
        let count = line.number().ok_or_else(|| line.unexpected(COUNT))?.without_padding()?;
        if count.value == 0 {
            let extra = if line.is_empty() { self.lines.next() } else { Some(line) };
            return match extra {
                Some(extra) => Err(extra.unexpected("nothing after the closing 0")),
                None => Ok(None),
            };
        }
        if !(3..=10).contains(&count.value) {
            return Err(count.unexpected("3 to 10 players, as strict input has"));
        }
        if !line.eat(|c| c == ' ') || line.is_empty() {
            return Err(line.unexpected("one space and then at least one roll"));
        }
        Ok(Some((count.value as usize, line)))
    }

    #[inline(always)]
    fn tolerant_case(&mut self) -> Next<'a> {
        let mut line = loop {
            match next_filled(&mut self.lines) {
                Some(line) if !self.seen_case && is_title(line.rest()) => {}
                Some(line) => break line,
                None if self.seen_case => return Ok(None),
                None => return Err(self.lines.missing(FIRST_CASE)),
            }
        };
        self.seen_case = true;
        let count = line.number().ok_or_else(|| line.unexpected(COUNT))?;
        if count.value == 0 {
            return Ok(None);
        }
        let separated = line.skip_blanks() | line.eat(|c| c == ',' || c == ';');
        line.skip_blanks();
        if !separated && !line.is_empty() {
            return Err(line.unexpected("a space after the number of players"));
        }
        let players @ 1..=MAX_PLAYERS = count.value as usize else {
            return Err(count.unexpected(format!("at most {MAX_PLAYERS} players")));
        };
        let rolls = if line.is_empty() { self.rolls_below().unwrap_or(line) } else { line };
        let before_zero = rolls.before_last_word("0");
        self.closed = before_zero.is_some();
        Ok(Some((players, before_zero.unwrap_or(rolls))))
    }

    /// The rolls for a count that stands alone, unless the next case comes first.
    fn rolls_below(&mut self) -> Option<Line<'a>> {
        let mut ahead = self.lines.clone();
        let line = next_filled(&mut ahead)?;
        if line.peek()?.is_ascii_digit() {
            return None;
        }
        self.lines = ahead;
        Some(line)
    }
}

#[inline(always)]
fn next_filled<'a>(lines: &mut Lines<'a>) -> Option<Line<'a>> {
    loop {
        let mut line = lines.next()?;
        line.skip_blanks();
        if !line.is_empty() {
            return Some(line);
        }
    }
}
