//! From a file's bytes to the text that the readers see.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Form, InputError, InputResult, MAX_INPUT_BYTES, SolveError, is_blank};

const BYTE_ORDER_MARK: char = '\u{feff}';
const CTRL_Z: char = '\u{1a}';
/// For this domain the detector prefers Windows-1252 and 1251, where a few letters fit several.
const DOMAIN_HINT: &[u8] = b"am";
/// The detector is slow, so it reads only this much past the first byte that isn't UTF-8.
const SAMPLE_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Text(&'a str),
    Bytes(&'a [u8]),
}

impl Source<'_> {
    pub fn size(self) -> usize {
        match self {
            Source::Text(text) => text.len(),
            Source::Bytes(bytes) => bytes.len(),
        }
    }
}

/// Decodes the input and hands it to `read`, less the marks that editors put around it.
pub fn decode<T>(
    source: Source<'_>,
    form: Form,
    read: impl FnOnce(&str) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    if source.size() > MAX_INPUT_BYTES {
        return Err(SolveError::InputTooLarge);
    }
    let text = match source {
        Source::Text(text) => Cow::Borrowed(text),
        Source::Bytes(bytes) => to_unicode(bytes),
    };
    match form {
        Form::Tolerant => read(without_marks(&text)),
        Form::Strict => read(with_unix_line_ends(&text)?),
    }
}

/// Any file of a user's as text with plain line ends.
pub fn file_text(bytes: &[u8]) -> String {
    without_marks(&to_unicode(bytes)).replace("\r\n", "\n").replace('\r', "\n")
}

/// Keeps a byte-order mark as a character. Damage becomes U+FFFD, which a reader then places.
fn to_unicode(bytes: &[u8]) -> Cow<'_, str> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return encoding.decode_without_bom_handling(bytes).0;
    }
    match str::from_utf8(bytes) {
        Ok(text) => Cow::Borrowed(text),
        Err(error) => {
            let sample = &bytes[..bytes.len().min(error.valid_up_to() + SAMPLE_BYTES)];
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(sample, sample.len() == bytes.len());
            let encoding = detector.guess(Some(DOMAIN_HINT), Utf8Detection::Deny);
            encoding.decode_without_bom_handling(bytes).0
        }
    }
}

fn without_marks(text: &str) -> &str {
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    let content = text.trim_end_matches(|c| is_blank(c) || c == '\n' || c == '\r');
    if content.ends_with(CTRL_Z) { content.trim_end_matches(CTRL_Z) } else { text }
}

fn with_unix_line_ends(text: &str) -> InputResult<&str> {
    match memchr::memchr(b'\r', text.as_bytes()) {
        Some(offset) => Err(InputError::at(
            text,
            offset,
            "a carriage return",
            "a line feed alone, as strict input has",
        )),
        None => Ok(text),
    }
}
