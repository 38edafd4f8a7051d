//! Small pieces of the text that the engines write.

/// "1 marker", "2 markers".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

/// A user's text with "?" for whatever would break its line, or steer a terminal.
pub fn printable(text: &str) -> String {
    let is_active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(is_active, "?")
}

/// Appends a number without `fmt`, which would take most of a solver's time.
#[inline]
pub fn push_number(text: &mut String, number: u32) {
    if number < 10 {
        text.push(char::from(b'0' + number as u8));
    } else {
        text.push_str(itoa::Buffer::new().format(number));
    }
}

/// A character as an error message names it, which is never a raw control character.
pub(super) fn name_of(c: char) -> String {
    match c {
        ' ' => "a space".into(),
        '\t' => "a tab".into(),
        '\0' => "a NUL (a binary file, or UTF-16 without its byte-order mark)".into(),
        '\u{feff}' => "a byte-order mark".into(),
        '\u{fffd}' => "bytes that are not valid text".into(),
        _ if c.is_ascii_graphic() => format!("'{c}'"),
        _ if c.escape_debug().len() == 1 => format!("'{c}' (U+{:04X})", u32::from(c)),
        _ => format!("the character U+{:04X}", u32::from(c)),
    }
}
