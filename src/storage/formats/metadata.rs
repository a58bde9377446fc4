//! Reads and writes a file's name and comments, and collects the warnings from reading it.

use std::io;

use super::BoardFile;
use super::output::Output;
use super::source::{is_space, trim};
use crate::text::printable;

/// Formats with no special line for the name or author use a comment with this label.
const NAME: &str = "Name:";
const AUTHOR: &str = "Author:";

/// Comments past this many bytes are dropped, so that an endless one takes no memory.
const MAX_COMMENT_BYTES: usize = 1 << 20;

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
            None => self.name = Some(name.into()),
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
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return;
        }
        self.comments.push(comment.into());
        self.comment_bytes += comment.len() + size_of::<String>();
        if self.comment_bytes > MAX_COMMENT_BYTES {
            self.warn("only the first megabyte of comments was kept");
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

/// What a format puts before its name, its author and any other comment.
pub(super) struct CommentPrefixes {
    pub(super) name: &'static str,
    pub(super) author: &'static str,
    pub(super) comment: &'static str,
}

impl CommentPrefixes {
    pub(super) const RLE: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub(super) fn write(&self, out: &mut Output, file: &BoardFile) -> io::Result<()> {
        let comments = file.comments.iter().map(|comment| match comment.strip_prefix(AUTHOR) {
            Some(author) => (self.author, trim(author)),
            None => (self.comment, comment.as_str()),
        });
        for (marker, text) in file.name.iter().map(|name| (self.name, &name[..])).chain(comments) {
            let text = text.replace('\t', " ");
            // Reading takes one space off.
            let gap = if text.starts_with(' ') && !marker.ends_with(' ') { " " } else { "" };
            out.line(format!("{marker}{gap}{}", printable(&text)).trim_end())?;
        }
        Ok(())
    }
}
