//! The list of things to stamp: the boards in this folder, and the library's patterns.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use super::{ActionError, TextField};
use crate::{
    board::Board,
    files::expand_typed_path,
    formats::{
        self, Format, Overrides,
        patterns::{self, Pattern},
    },
    text::printable_path,
};

#[derive(Debug, Clone, Default)]
pub(crate) struct Picker {
    pub(crate) query: TextField,
    pub(crate) selected: usize,
    /// The board files here, each with a few words.
    pub(crate) files: Vec<(PathBuf, String)>,
}

/// A line of the list.
pub(crate) enum Entry {
    File(PathBuf, String),
    Pattern(&'static Pattern),
}

impl Picker {
    /// What fits the query. Any path can be typed, though only this folder is listed.
    pub(crate) fn entries(&self) -> Vec<Entry> {
        let query = self.query.text();
        let (typed, wanted) =
            (PathBuf::from(expand_typed_path(query.trim())), query.trim().to_lowercase());
        let fits = |path: &Path| path.to_string_lossy().to_lowercase().contains(&wanted);
        let mut files: Vec<_> = self.files.iter().filter(|(path, _)| fits(path)).cloned().collect();
        if typed.is_file() && files.iter().all(|(path, _)| *path != typed) {
            files.insert(0, (typed, String::new()));
        }
        let files = files.into_iter().map(|(path, about)| Entry::File(path, about));
        files.chain(patterns::search(&query).into_iter().map(Entry::Pattern)).collect()
    }
}

impl Entry {
    pub(crate) fn name(&self) -> String {
        match self {
            Self::File(path, _) => printable_path(path),
            Self::Pattern(pattern) => pattern.name.into(),
        }
    }

    /// Its kind, and a line about it.
    pub(crate) fn about(&self) -> [&str; 2] {
        match self {
            Self::File(_, about) => ["file", about],
            Self::Pattern(pattern) => [pattern.kind.name(), pattern.description],
        }
    }

    pub(crate) fn read(&self) -> Result<Board, ActionError> {
        let overrides =
            Overrides { max_memory: super::stamp::MAX_PASTE_BYTES, ..Overrides::default() };
        Ok(match self {
            Self::File(path, _) => {
                let unopened = |error: io::Error| ActionError::Unopened(self.name(), error);
                formats::read(
                    File::open(path).map_err(unopened)?,
                    Format::from_path(path),
                    &overrides,
                )?
                .board
            }
            Self::Pattern(pattern) => pattern.read(&overrides)?.board,
        })
    }
}
