//! Text as people save it, and as it is safe to show.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The Unicode encoding that a file's first bytes announce, and the length of its byte order mark.
///
/// UTF-16 without a mark gives itself away, since every file that we read opens with ASCII.
pub(crate) fn announced_encoding(start: &[u8]) -> Option<(&'static Encoding, usize)> {
    Encoding::for_bom(start).or(match start {
        [1..=127, 0] | [1..=127, 0, 1..=255, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=127] | [0, 1..=127, 0, 1..=255, ..] => Some((UTF_16BE, 0)),
        _ => None,
    })
}

/// Whether a terminal would obey `c` instead of showing it.
pub(crate) fn is_control(c: char) -> bool {
    const DIRECTION_OVERRIDES: [std::ops::RangeInclusive<char>; 2] =
        ['\u{2028}'..='\u{202e}', '\u{2066}'..='\u{2069}'];
    c.is_control() || DIRECTION_OVERRIDES.iter().any(|range| range.contains(&c))
}

/// `text` with its control characters spelt out, so that it cannot command a terminal.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let spell = |c: char| if is_control(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}
