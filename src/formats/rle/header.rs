//! Reads the RLE header, `x = 3, y = 3, rule = B3/S23`. Spacing is free and every part is optional.

use crate::formats::{
    error::ReadError,
    preamble::Preamble,
    source::{Source, is_space, trim},
};

/// The size that a file claims. It is only a hint, and 0 where there is none.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Header {
    pub(super) width: i64,
    pub(super) height: i64,
}

impl Header {
    /// Reads up to the cells, leaving the rule in `preamble`.
    pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Self, ReadError> {
        let mut header = Self::default();
        while preamble.skip_to_content(source)? && is_header(source.line()) {
            header.read_line(source, preamble)?;
            source.skip_line()?;
        }
        Ok(header)
    }

    fn read_line(&mut self, source: &Source, preamble: &mut Preamble) -> Result<(), ReadError> {
        const EXPECTED: &str = "a header such as `x = 3, y = 1, rule = B3/S23`";
        let mut rest = trim(source.line());
        while !rest.is_empty() && !rest.starts_with('#') {
            let (key, value) = key_value(rest).ok_or_else(|| source.unexpected(rest, EXPECTED))?;
            let (value, after) = value.split_at(value_length(key, value));
            match &key.to_ascii_lowercase()[..] {
                "rule" if trim(value).is_empty() => {}
                "rule" => preamble.set_rule(source, trim(value.trim_end_matches(','))),
                _ if value.is_empty() => return Err(source.unexpected(rest, EXPECTED)),
                "x" => self.width = value.parse().unwrap_or(0),
                "y" => self.height = value.parse().unwrap_or(0),
                _ => {}
            }
            rest = after.trim_start_matches(|c| matches!(c, ',' | ';') || is_space(c));
        }
        Ok(())
    }
}

pub(in crate::formats) fn is_header(line: &str) -> bool {
    let is_known =
        |key: &str| ["x", "y", "rule"].iter().any(|known| key.eq_ignore_ascii_case(known));
    key_value(line).is_some_and(|(key, _)| is_known(key))
}

/// The `key` of `key = ...` at the start of `text`, and all that follows the sign.
fn key_value(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_space);
    let (key, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
    let value = rest.trim_start_matches(is_space).strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_start_matches(is_space)))
}

/// A rule may hold commas, so it runs up to the next `key =`. Any other value is a number.
fn value_length(key: &str, text: &str) -> usize {
    let end = if key.eq_ignore_ascii_case("rule") {
        let mut ends = text.match_indices([',', '#']);
        ends.find(|&(at, mark)| mark == "#" || key_value(&text[at + 1..]).is_some())
            .map(|(at, _)| at)
    } else {
        text.find(|c: char| !c.is_ascii_digit() && c != '-')
    };
    end.unwrap_or(text.len())
}
