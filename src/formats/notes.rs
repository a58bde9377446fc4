//! A file's name and comments, and the warnings that reading it gave.

/// Comments past this many bytes are dropped, so that an endless one takes no memory.
const MOST_COMMENT_BYTES: usize = 1 << 20;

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
            None if !name.is_empty() => self.name = Some(name.into()),
            _ => self.add_comment(name),
        }
    }

    pub(super) fn add_comment(&mut self, comment: &str) {
        if self.comment_bytes > MOST_COMMENT_BYTES {
            return;
        }
        self.comments.push(comment.into());
        self.comment_bytes += comment.len() + size_of::<String>();
        if self.comment_bytes > MOST_COMMENT_BYTES {
            self.warn("only the first megabyte of comments was kept");
        }
    }

    /// Gives each warning once.
    pub(super) fn warn(&mut self, warning: &str) {
        if !self.warnings.iter().any(|given| given == warning) {
            self.warnings.push(warning.into());
        }
    }
}
