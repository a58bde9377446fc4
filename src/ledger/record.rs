//! Defines the record of one game, and the values of its keys.

use std::fmt;

use serde::Serialize;

use crate::{
    board::{Edges, Rule},
    formats::Origin,
    text::date::Date,
};

/// One game in the ledger. A name, a date and a number of generations make a whole record.
///
/// The other keys may have been edited by hand, so those that are only displayed stay as text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PlayerRecord {
    pub(crate) name: String,
    pub(crate) date: Field<Date>,
    pub(crate) generations: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<Origin>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) rule: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) edges: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ended: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fate: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) puzzle: Option<String>,
    /// Rows and columns count from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flips: Option<Field<Vec<[u64; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Field<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hinted: Option<bool>,
    /// Where the record starts in its file, or 0 if it was not read from one.
    #[serde(skip)]
    pub(crate) line: usize,
}

impl PlayerRecord {
    pub(crate) fn new(name: String, date: Date, generations: u64) -> Self {
        Self {
            name,
            date: Field::Parsed(date),
            generations,
            board: None,
            rule: None,
            edges: None,
            ended: None,
            fate: None,
            puzzle: None,
            flips: None,
            score: None,
            hinted: None,
            line: 0,
        }
    }

    /// Records the board. Conway's rule and dead edges are the defaults, and are left out.
    pub(crate) fn set_board(&mut self, origin: Origin, rule: Rule, edges: Edges) {
        self.board = Some(origin);
        self.rule = (rule != Rule::LIFE).then(|| rule.to_string());
        self.edges = (edges != Edges::Dead).then(|| edges.to_string());
    }

    /// The first ending that is set stays. A puzzle's record has none.
    pub(crate) fn set_ending(&mut self, ending: Ending) {
        if self.is_classic() {
            self.ended.get_or_insert_with(|| ending.name().into());
        }
    }

    /// Whether this is the plain game, and not a puzzle.
    pub(crate) fn is_classic(&self) -> bool {
        self.puzzle.is_none()
    }

    /// Who played.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// When, unless the ledger's date cannot be read.
    pub fn date(&self) -> Option<Date> {
        self.date.parsed().copied()
    }

    /// The score: how many generations were displayed, not counting the initial state.
    pub fn generations(&self) -> u64 {
        self.generations
    }
}

/// A value in the ledger, which may have been edited by hand.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub(crate) enum Field<T> {
    Parsed(T),
    /// It is invalid or ambiguous, and is kept as it was typed.
    Raw(Box<str>),
}

impl<T> Field<T> {
    pub(crate) fn parsed(&self) -> Option<&T> {
        match self {
            Self::Parsed(value) => Some(value),
            Self::Raw(_) => None,
        }
    }
}

impl<T: fmt::Display> fmt::Display for Field<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Parsed(value) => value.fmt(f),
            Self::Raw(text) => f.write_str(text),
        }
    }
}

/// How a game came to its end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// The player said no, or the input ended.
    Stopped,
    Extinct,
    /// Ctrl-C, or another signal.
    Interrupted,
    /// The terminal or the pipe closed.
    Disconnected,
    /// A limit was reached, or the output could not be written.
    Failed,
}

impl Ending {
    /// The value of the `ended` key.
    fn name(self) -> &'static str {
        match self {
            Self::Stopped => "stopped",
            Self::Extinct => "extinct",
            Self::Interrupted => "interrupted",
            Self::Disconnected => "disconnected",
            Self::Failed => "failed",
        }
    }
}
