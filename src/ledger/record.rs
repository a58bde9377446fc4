//! One game in the ledger.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::date::Date;

/// One game in the ledger. A name, a date and a number of generations make a whole record.
///
/// The other keys hold whatever a person typed, so they are kept as text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct PlayerRecord {
    pub(crate) name: String,
    pub(crate) date: Day,
    pub(crate) generations: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) board: Option<String>,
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
    /// Rows and columns count from 1. `None` also stands for anything but a list of such pairs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flips: Option<Vec<[u64; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hinted: Option<bool>,
    /// Where the record starts in its file, or 0 if it was not read from one.
    #[serde(skip)]
    pub(crate) line: usize,
}

impl PlayerRecord {
    pub(crate) fn new(name: String, date: Day, generations: u64) -> Self {
        Self {
            name,
            date,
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

    /// Who played.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// When, unless the ledger's date cannot be read.
    pub fn date(&self) -> Option<Date> {
        match self.date {
            Day::Read(date) => Some(date),
            Day::AsTyped(_) => None,
        }
    }

    /// The score: how many generations were displayed, not counting the initial state.
    pub fn generations(&self) -> u64 {
        self.generations
    }
}

/// A record's date.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Day {
    Read(Date),
    /// It has no reading, or more than one.
    AsTyped(String),
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(date) => date.fmt(f),
            Self::AsTyped(text) => f.write_str(text),
        }
    }
}

impl Serialize for Day {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Stopped => "stopped",
            Self::Extinct => "extinct",
            Self::Interrupted => "interrupted",
            Self::Disconnected => "disconnected",
            Self::Failed => "failed",
        }
    }
}
