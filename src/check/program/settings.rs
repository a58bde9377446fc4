//! What the command line says about how programs are run.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use crate::{
    check::{assignment::Rules, confinement::Authors, probe::Trial},
    formats::Format,
};

#[derive(Debug)]
pub(crate) struct Settings {
    /// PROGRAM and its arguments, or nothing.
    pub(crate) command: Vec<OsString>,
    pub(crate) build: Option<String>,
    pub(crate) arguments: Option<String>,
    pub(crate) input: Option<String>,
    pub(crate) file_name: Option<PathBuf>,
    pub(crate) format: Option<Format>,
    pub(crate) timeout: Duration,
    pub(crate) authors: Authors,
    pub(crate) needs_confinement: bool,
    pub(crate) is_watched: bool,
    pub(crate) needs_whole_game: bool,
    /// The boards, of which there is at least one.
    pub(crate) trials: Vec<Trial>,
    /// The number that `--generations` gives.
    pub(crate) count: Option<u64>,
    pub(crate) is_board_named: bool,
    pub(crate) is_size_stated: bool,
    pub(crate) are_edges_stated: bool,
    /// The bytes of the file that was named as BOARD.
    pub(crate) verbatim: Option<Vec<u8>>,
}

impl Settings {
    /// The words of the commands, any of which may be a tool or a file.
    pub(crate) fn named_files(&self) -> Vec<PathBuf> {
        let build = self.build.iter().flat_map(|line| line.split_whitespace());
        self.command.iter().map(PathBuf::from).chain(build.map(PathBuf::from)).collect()
    }

    pub(super) fn rules(&self) -> Rules {
        self.trials[0].assignment.rules
    }

    /// Whether the arguments or the input have this placeholder.
    pub(super) fn mentions(&self, placeholder: &str) -> bool {
        let words = self.command.iter().filter_map(|word| word.to_str());
        let mut texts = words.chain(self.arguments.as_deref()).chain(self.input.as_deref());
        texts.any(|text| text.contains(placeholder))
    }

    /// Whether the command line says where the board goes.
    pub(super) fn states_way(&self) -> bool {
        let has_board = ["{board}", "{cells}", "{pairs}"].iter().any(|it| self.mentions(it));
        has_board || self.file_name.is_some()
    }

    /// The command with which a person runs the program by hand. `None` if this is it.
    pub(super) fn watch_command(&self) -> Option<String> {
        let mut words = vec!["life check --watch".to_owned()];
        words.extend(self.build.iter().map(|line| format!("--build {}", quoted(line))));
        words
            .extend(self.arguments.iter().map(|arguments| format!("--args {}", quoted(arguments))));
        words.extend((!self.command.is_empty()).then(|| "--".to_owned()));
        words.extend(self.command.iter().map(|word| quoted(&word.to_string_lossy())));
        (!self.is_watched).then(|| words.join(" "))
    }
}

/// `word` as it must be typed at a shell.
fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "+-_./{}".contains(c)) {
        return word.into();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
