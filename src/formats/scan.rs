//! Small pieces of reading that the formats share.

use crate::board::Point;

/// The first line of `text`, and all that follows it.
pub(super) fn first_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, &text[text.len()..]))
}

/// Where `part`, which is a slice of `text`, starts in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The line, counted from 1, on which `part` of `text` starts.
pub(super) fn line_number(text: &str, part: &str) -> usize {
    1 + memchr::memchr_iter(b'\n', &text.as_bytes()[..offset_in(text, part)]).count()
}

/// Like `str::find`, but several times as fast through a whole file.
pub(super) fn find(text: &str, part: &str) -> Option<usize> {
    memchr::memmem::find(text.as_bytes(), part.as_bytes())
}

/// Whether `c` is whitespace, including line ends and zero-width spaces.
pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// `text` after `prefix`, which may be in any case.
pub(super) fn strip_keyword<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// An `x` and a `y`, with blanks or a comma between them.
pub(super) fn parse_point(text: &str) -> Option<Point> {
    let is_separator = |c| c == ',' || is_space(c);
    let (x, y) = trim(text).split_once(is_separator)?;
    Some(Point::new(parse_saturating(y.trim_start_matches(is_separator))?, parse_saturating(x)?))
}

/// A number too large for `i64` saturates, so that it is reported as past the plane's limit.
fn parse_saturating(text: &str) -> Option<i64> {
    text.parse().ok().or_else(|| {
        let (digits, saturated) = match text.strip_prefix(['-', '−', '–']) {
            Some(digits) => (digits, digits.parse().map_or(i64::MIN, i64::wrapping_neg)),
            None => (text, i64::MAX),
        };
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then_some(saturated)
    })
}

fn is_comment(line: &str) -> bool {
    line.starts_with(['#', '!'])
}

/// The `#` and `!` lines above the first other one, trimmed.
pub(super) fn comments_at_top(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(trim).filter(|line| !line.is_empty()).take_while(|line| is_comment(line))
}

/// The lines that are neither empty nor comments, trimmed.
pub(super) fn other_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(trim).filter(|line| !line.is_empty() && !is_comment(line))
}
