//! Lines, each a cursor that can say where it is.

use super::wording::name_of;
use super::{InputError, InputResult, first_chars};

/// Spaces of any width, no-break ones too, and tabs.
pub fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}')
}

/// Splits at LF, CRLF or CR.
pub fn lines(text: &str) -> Lines<'_> {
    Lines { text, next: 0 }
}

#[derive(Clone, Debug)]
pub struct Lines<'a> {
    text: &'a str,
    next: usize,
}

impl Lines<'_> {
    pub fn missing(&self, expected: &str) -> Box<InputError> {
        InputError::at(self.text, self.text.len(), "the end of the input", expected)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Line<'a>> {
        let (bytes, start) = (self.text.as_bytes(), self.next);
        if start >= bytes.len() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map_or(bytes.len(), |n| start + n);
        self.next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(Line { text: self.text, at: start, end })
    }
}

/// The unread part of one line.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    text: &'a str,
    at: usize,
    end: usize,
}

impl<'a> Line<'a> {
    #[inline]
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..self.end]
    }

    pub fn is_empty(&self) -> bool {
        self.at == self.end
    }

    #[inline]
    pub fn peek(&self) -> Option<char> {
        match *self.bytes().first()? {
            byte if byte.is_ascii() => Some(char::from(byte)),
            _ => self.rest().chars().next(),
        }
    }

    fn bytes(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..self.end]
    }

    /// Cuts the rest into pieces of about `bytes` each. There is always at least one.
    pub fn parts(self, bytes: usize) -> impl Iterator<Item = Line<'a>> {
        let part_from = move |at: usize| {
            let end = self.text.ceil_char_boundary(self.end.min(at + bytes));
            Line { at, end, ..self }
        };
        std::iter::successors(Some(part_from(self.at)), move |part| {
            (part.end < self.end).then(|| part_from(part.end))
        })
    }

    /// What comes before `word`, if that ends the line and has a blank in front of it.
    #[inline(always)]
    pub fn before_last_word(self, word: &str) -> Option<Line<'a>> {
        let before = self.rest().trim_end_matches(is_blank).strip_suffix(word)?;
        before.ends_with(is_blank).then_some(Line { end: self.at + before.len(), ..self })
    }

    pub fn skip_bytes(&mut self, count: usize) {
        self.at += count;
    }

    /// Reads one character if it is wanted, and tells whether it was.
    #[inline]
    pub fn eat(&mut self, wanted: impl Fn(char) -> bool) -> bool {
        let found = self.peek().filter(|&c| wanted(c));
        self.at += found.map_or(0, char::len_utf8);
        found.is_some()
    }

    /// Reads any blanks, and tells whether there were some.
    #[inline]
    pub fn skip_blanks(&mut self) -> bool {
        let start = self.at;
        while self.eat(is_blank) {}
        self.at > start
    }

    #[inline]
    pub fn number(&mut self) -> Option<Number<'a>> {
        let start = *self;
        let mut value = 0u32;
        for digit in start.bytes().iter().copied().take_while(u8::is_ascii_digit) {
            value = value.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
            self.at += 1;
        }
        (self.at > start.at).then_some(Number { value, digits: Line { end: self.at, ..start } })
    }

    /// An error about the next character.
    #[cold]
    pub fn unexpected(&self, expected: impl Into<String>) -> Box<InputError> {
        let found = self.peek().map_or("the end of the line".into(), name_of);
        InputError::at(self.text, self.at, found, expected)
    }
}

/// A run of digits. Its value stops growing at `u32::MAX`, far past anything valid.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub value: u32,
    digits: Line<'a>,
}

impl Number<'_> {
    pub fn without_padding(self) -> InputResult<Self> {
        match self.digits.bytes() {
            [b'0', _, ..] => Err(self.unexpected("a number with no leading zero")),
            _ => Ok(self),
        }
    }

    #[cold]
    pub fn unexpected(&self, expected: impl Into<String>) -> Box<InputError> {
        let Line { text, at, .. } = self.digits;
        InputError::at(text, at, first_chars(self.digits.rest()), expected)
    }
}
