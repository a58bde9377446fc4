//! Reads and writes a file's name and comments, and collects the warnings from reading it.

use std::io;

use super::{
    BoardFile,
    output::Output,
    source::{is_space, trim},
};
use crate::{board::Board, text::printable};

/// Formats with no special line for the name or author use a comment with this label.
const NAME: &str = "Name:";
pub(super) const AUTHOR: &str = "Author:";

/// Comments past this many bytes are dropped, so that an endless one takes no memory.
const MAX_COMMENT_BYTES: usize = 1 << 20;
/// A longer comment is wrapped, as Golly takes the rest of a very long line for cells. Shorter
/// ones keep their lines, which may be laid out with care.
const MAX_UNWRAPPED_BYTES: usize = 500;
/// With its marker, a wrapped line stays within the 70 characters that RLE asks for.
const WRAPPED_BYTES: usize = 60;

#[derive(Debug, Default)]
pub(super) struct Metadata {
    pub(super) name: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) warnings: Vec<String>,
    comment_bytes: usize,
}

impl Metadata {
    /// The first name is the name; any other is a comment.
    pub(super) fn add_name(&mut self, name: &str) {
        match self.name {
            _ if name.is_empty() => {}
            None => self.name = Some(self.within_limit(name).into()),
            Some(_) => self.push_comment(name),
        }
    }

    pub(super) fn add_author(&mut self, author: &str) {
        self.add_comment(&format!("{AUTHOR} {author}"));
    }

    /// `comment` is what follows its marker. Indentation past one space is kept.
    pub(super) fn add_comment(&mut self, comment: &str) {
        match trim(comment).strip_prefix(NAME) {
            Some(name) if self.name.is_none() => self.add_name(trim(name)),
            _ => self.push_comment(
                comment.strip_prefix(' ').unwrap_or(comment).trim_end_matches(is_space),
            ),
        }
    }

    fn push_comment(&mut self, comment: &str) {
        if self.comment_bytes <= MAX_COMMENT_BYTES {
            let comment = self.within_limit(comment);
            self.comments.push(comment.into());
        }
    }

    /// Counts `text` against the limit, and returns as much of it as fits.
    fn within_limit<'a>(&mut self, text: &'a str) -> &'a str {
        let room = MAX_COMMENT_BYTES.saturating_sub(self.comment_bytes);
        self.comment_bytes += text.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            self.warn("only the first megabyte of comments was kept");
        }
        &text[..text.floor_char_boundary(room)]
    }

    /// Says, above any comments that describe the pattern, that they were written for `rule`.
    pub(super) fn note_former_rule(&mut self, rule: &str) {
        if let Some(first) = self.comments.iter().position(|text| !text.starts_with(AUTHOR)) {
            self.comments
                .insert(first, format!("These comments were written for the rule {rule:.40}:"));
        }
    }

    /// Warns of a row that does not start in the column where the first did.
    pub(super) fn check_indentation(&mut self, margin: &mut Option<u64>, column: u64) {
        if *margin.get_or_insert(column) != column {
            self.warn("the rows are unevenly indented; the indentation was ignored");
        }
    }

    /// Gives each warning once.
    pub(super) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.into());
        }
    }
}

impl BoardFile {
    /// The authors that the comments name.
    pub(crate) fn authors(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().filter_map(|comment| comment.strip_prefix(AUTHOR)).map(trim)
    }

    /// The other comments.
    pub(crate) fn description(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str).filter(|comment| !comment.starts_with(AUTHOR))
    }
}

/// What a format puts before its name, its author and any other comment.
pub(super) struct CommentPrefixes {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

impl CommentPrefixes {
    pub(super) const RLE: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub(super) fn write(
        &self,
        out: &mut Output,
        file: &BoardFile<impl AsRef<Board>>,
    ) -> io::Result<()> {
        let comments = file.comments.iter().map(|comment| match comment.strip_prefix(AUTHOR) {
            Some(author) => (self.author, trim(author)),
            None => (self.comment, comment.as_str()),
        });
        for (marker, text) in file.name.iter().map(|name| (self.name, &name[..])).chain(comments) {
            let text = text.replace('\t', " ");
            let text = printable(&text);
            let markers = std::iter::once(marker).chain(std::iter::repeat(self.comment));
            for (marker, line) in markers.zip(wrapped(&text)) {
                // Reading takes one space off.
                let gap = if line.starts_with(' ') && !marker.ends_with(' ') { " " } else { "" };
                out.line(format!("{marker}{gap}{line}").trim_end())?;
            }
        }
        Ok(())
    }
}

/// The lines to write `text` on. Unlike `word_wrap`, this splits a long word and loses nothing.
fn wrapped(mut text: &str) -> Vec<&str> {
    let mut lines = Vec::new();
    let is_long = text.len() > MAX_UNWRAPPED_BYTES;
    while is_long && text.len() > WRAPPED_BYTES {
        let start = &text[..text.floor_char_boundary(WRAPPED_BYTES)];
        let (line, gap) = start.rsplit_once(' ').map_or((start, 0), |(line, _)| (line, 1));
        lines.push(line);
        text = &text[line.len() + gap..];
    }
    lines.push(text);
    lines
}
