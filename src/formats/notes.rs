//! Gathers a file's name, its comments and our warnings about it.

use super::scan::{is_space, trim};

/// Formats with no special line for the name or author use a comment with this label.
const NAME: &str = "Name:";
pub(super) const AUTHOR: &str = "Author:";

/// Comments past this many bytes are dropped, so that they take little memory.
const MAX_COMMENT_BYTES: usize = 1 << 20;

/// What is gathered besides the cells while a file is read.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub(super) name: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) warnings: Vec<String>,
    comment_bytes: usize,
}

impl Notes {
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

    /// Warns of a row that is not indented as the first was.
    pub(super) fn check_indentation(&mut self, margin: &mut Option<usize>, line: &str) {
        let indentation = line.chars().take_while(|&c| is_space(c)).count();
        if *margin.get_or_insert(indentation) != indentation {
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
