//! Tells a comment from the first row of a drawing in `#`, at the top of a file.

use super::{
    drawing::{self, Style},
    macrocell,
    preamble::Preamble,
    rle,
    source::{FENCE, Source, trim},
};

/// The most lines of only `#` that may open a block of comments.
const MAX_BANNER_LINES: usize = 3;

/// What is known about the lines that start with `#`.
#[derive(Default)]
pub(super) struct HashLines {
    /// The style of the drawing ahead, if its cells may be `#`.
    style: Option<Style>,
    /// The line from which `style` must be learnt again. Learning it for each line would be slow.
    stale_at: u64,
    /// The length of the line of only `#` that opened the comments.
    banner: Option<usize>,
    /// The number of the line after the last comment.
    after_comment: u64,
}

impl HashLines {
    /// Whether this line, which starts with `#`, is a comment.
    pub(super) fn is_comment(&mut self, source: &Source, preamble: &Preamble) -> bool {
        let is_comment = preamble.signature.is_some()
            || drawing::is_prose_comment(source.line())
            || !self.is_row(source, preamble);
        if is_comment {
            self.after_comment = source.location().line + 1;
        }
        is_comment
    }

    fn is_row(&mut self, source: &Source, preamble: &Preamble) -> bool {
        let (line, number) = (trim(source.line()), source.location().line);
        if number >= self.stale_at {
            self.style = drawing_ahead(source, preamble);
            self.stale_at = number + drawing::sample(source.ahead()).lines().count() as u64 / 2;
        }
        let Some(style) = self.style.as_ref().filter(|style| !style.is_comment(line)) else {
            return false;
        };
        let is_banner = |line: &str| !line.is_empty() && line.bytes().all(|byte| byte == b'#');
        let is_rectangle = style.has_two_symbols() && !style.has_blank_cells();
        if !is_banner(source.line()) || is_rectangle && style.is_as_wide(line) {
            return true;
        }
        let mut below = source.ahead().lines().skip(1).take(MAX_BANNER_LINES);
        let opens_comments = !(2..5).contains(&line.len())
            && below.find(|line| !is_banner(line)).is_some_and(drawing::is_prose_comment);
        let is_last = source
            .ahead()
            .trim_start()
            .strip_prefix('#')
            .is_some_and(|rest| rest.trim_start().is_empty());
        let closes_comments = number == self.after_comment
            && (is_rectangle || is_last || self.banner == Some(line.len()));
        if opens_comments {
            self.banner = Some(line.len());
        }
        !opens_comments && !closes_comments
    }
}

/// The style of the text ahead, unless what follows the `#` lines shows them to be comments.
fn drawing_ahead(source: &Source, preamble: &Preamble) -> Option<Style> {
    let text = drawing::sample(source.ahead());
    let style = || Style::of(text, preamble.hints.alive.as_deref());
    let is_other = |line: &&str| !line.is_empty() && !drawing::starts_with_hash(line);
    let Some(line) = text.lines().map(trim).find(is_other) else {
        let is_whole = source.is_all_in_sight() && text.len() == source.ahead().len();
        return (is_whole || !text.lines().any(drawing::is_prose_comment)).then(style);
    };
    let starts_pattern = rle::is_header(line)
        || rle::is_headerless_rle(line, false)
        || [macrocell::SIGNATURE, FENCE, "!"].iter().any(|start| line.starts_with(start));
    let is_header = |style: &Style| drawing::numbers(line).is_some() && !style.is_row(line);
    (!starts_pattern).then(style).filter(|style| !is_header(style))
}
