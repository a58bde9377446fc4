//! Buffers a file's text for the format readers, and keeps track of the line and column.
//!
//! Only a fixed window of the text is in memory, however long the file or its lines.

use std::io::Read;

use super::{
    decode::Decoder,
    error::{ErrorKind, Location, ReadError},
};
use crate::board::Point;

pub(super) const FENCE: &str = "```";
/// How far ahead a reader can always see.
const LOOKAHEAD: usize = 64 << 10;
/// The longest line that [`Source::load_line`] holds whole.
const MAX_LINE_BYTES: usize = 4 << 20;

pub(super) struct Source<'a> {
    decoder: Decoder<'a>,
    has_more: bool,
    /// The text ends at the next Markdown fence.
    is_fenced: bool,
    text: String,
    /// Where the unread part of `text` starts.
    cursor: usize,
    location: Location,
}

impl<'a> Source<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Result<Self, ReadError> {
        let decoder = Decoder::new(input)?;
        let mut source = Self {
            decoder,
            has_more: true,
            is_fenced: false,
            text: String::new(),
            cursor: 0,
            location: Location::START,
        };
        source.refill()?;
        Ok(source)
    }

    /// The unread text, as far as the window reaches. It is empty only at the end of the file.
    pub(super) fn ahead(&self) -> &str {
        &self.text[self.cursor..]
    }

    pub(super) fn has_ended(&self) -> bool {
        self.cursor == self.text.len()
    }

    /// The rest of this line, as far as the window reaches.
    pub(super) fn line(&self) -> &str {
        let ahead = self.ahead();
        &ahead[..line_length(ahead).unwrap_or(ahead.len())]
    }

    /// Widens the window to the end of this line, and says whether the limit allowed that.
    pub(super) fn load_line(&mut self) -> Result<bool, ReadError> {
        let mut searched = 0;
        while self.has_more && line_length(&self.ahead()[searched..]).is_none() {
            searched = self.ahead().len();
            if searched > MAX_LINE_BYTES {
                return Ok(false);
            }
            self.decode_more()?;
        }
        Ok(true)
    }

    pub(super) fn location(&self) -> Location {
        self.location
    }

    /// Where `part`, a slice of the text ahead, starts.
    pub(super) fn location_of(&self, part: &str) -> Location {
        let offset = part.as_ptr().addr().wrapping_sub(self.ahead().as_ptr().addr());
        self.location_at(offset)
    }

    /// The location that is `offset` bytes ahead.
    pub(super) fn location_at(&self, offset: usize) -> Location {
        self.location.after(self.ahead().get(..offset).unwrap_or(""))
    }

    /// The error for finding `part`, a slice of the text ahead, in place of what was expected.
    pub(super) fn unexpected(&self, part: &str, expected: &'static str) -> ReadError {
        self.location_of(part).error(ErrorKind::unexpected(part, expected))
    }

    pub(super) fn advance(&mut self, bytes: usize) -> Result<(), ReadError> {
        self.location = self.location_at(bytes);
        self.cursor += bytes;
        self.refill()
    }

    /// Moves past the characters that `is_skipped` accepts.
    pub(super) fn skip(&mut self, is_skipped: impl Fn(char) -> bool) -> Result<(), ReadError> {
        loop {
            let length = self.ahead().len() - self.ahead().trim_start_matches(&is_skipped).len();
            if length == 0 {
                return Ok(());
            }
            self.advance(length)?;
        }
    }

    /// Moves to the start of the next line.
    pub(super) fn skip_line(&mut self) -> Result<(), ReadError> {
        self.read_line(|_| Ok(()))
    }

    /// Hands the rest of this line to `read`, in one piece or several, and moves to the next line.
    ///
    /// `read` returns an error together with its offset in the piece.
    pub(super) fn read_line(
        &mut self,
        mut read: impl FnMut(&str) -> Result<(), (usize, ErrorKind)>,
    ) -> Result<(), ReadError> {
        while !self.has_ended() {
            let ahead = self.ahead();
            let end = line_length(ahead);
            read(&ahead[..end.unwrap_or(ahead.len())])
                .map_err(|(offset, kind)| self.location_at(offset).error(kind))?;
            if let Some(end) = end {
                self.cursor += end + 1;
                self.location = Location { line: self.location.line + 1, column: 1 };
                return self.refill();
            }
            self.advance(ahead.len())?;
        }
        Ok(())
    }

    /// Checks that the rest of the file is within the limit and, if gzipped, undamaged.
    pub(super) fn finish(&mut self) -> Result<(), ReadError> {
        Ok(self.decoder.finish()?)
    }

    #[inline]
    fn refill(&mut self) -> Result<(), ReadError> {
        while self.text.len() - self.cursor < LOOKAHEAD && self.has_more {
            self.decode_more()?;
        }
        Ok(())
    }

    fn decode_more(&mut self) -> Result<(), ReadError> {
        self.text.drain(..self.cursor);
        self.cursor = 0;
        self.has_more = self.decoder.decode_more(&mut self.text)?;
        if self.is_fenced {
            self.end_at_fence();
        }
        Ok(())
    }

    /// Ends the text at the next Markdown fence, and says whether yet another is in sight.
    pub(super) fn end_at_fence(&mut self) -> bool {
        self.is_fenced = true;
        let Some((inside, after)) = self.ahead().split_once(FENCE) else { return false };
        let (end, has_another) = (self.cursor + inside.len(), after.contains(FENCE));
        self.text.truncate(end);
        self.has_more = false;
        has_another
    }

    /// Whether the text ahead is all that is left of the file.
    pub(super) fn is_all_in_sight(&self) -> bool {
        !self.has_more
    }
}

fn line_length(text: &str) -> Option<usize> {
    memchr::memchr(b'\n', text.as_bytes())
}

/// Whether `c` is whitespace other than a line end.
pub(super) fn is_blank(c: char) -> bool {
    c != '\n' && is_space(c)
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
