//! The record of one game, and reading it from the ledger however its keys and values were spelt.

use std::{
    borrow::Cow,
    fmt,
    hash::{BuildHasher, RandomState},
};

use serde::{
    Serialize,
    de::{Deserializer, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{
    board::{Edges, Rule},
    formats::Origin,
    text::{
        date::Date,
        number::{counted, parse_whole},
        printable,
    },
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
    #[serde(flatten)]
    pub(crate) duel: Option<Box<DuelKeys>>,
    /// Rows and columns count from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) flips: Option<Field<Vec<[u64; 2]>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) score: Option<Field<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hinted: Option<bool>,
    /// Tells this game from every other, whatever else in its record is edited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    /// Where the record starts in its file, or 0 if it was not read from one.
    #[serde(skip)]
    pub(crate) line: usize,
}

/// What only the record of a duel has. Its player had X.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct DuelKeys {
    /// The person who had O, or else the computer's `level`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) level: Option<Field<u64>>,
    #[serde(rename = "duel")]
    pub(crate) start: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) result: Option<String>,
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
            duel: None,
            flips: None,
            score: None,
            hinted: None,
            id: None,
            line: 0,
        }
    }

    /// Records the board. Conway's rule and dead edges are the defaults, and are left out.
    pub(crate) fn set_board(&mut self, origin: Origin, rule: Rule, edges: Edges) {
        self.board = Some(origin);
        self.rule = (rule != Rule::LIFE).then(|| rule.to_string());
        self.edges = (edges != Edges::Dead).then(|| edges.to_string());
    }

    /// Gives the record an `id`, unless it has one.
    pub(super) fn identify(&mut self) {
        let random = RandomState::new().hash_one(&self.name);
        self.id.get_or_insert_with(|| format!("{:012x}", random >> 16));
    }

    /// Whether a ledger's text has this game's `id`, if only in a comment or in a faulty record.
    pub(super) fn is_mentioned_in(&self, text: &str) -> bool {
        self.id.as_deref().is_some_and(|id| text.contains(id))
    }

    /// Such as `Ada, 2026-12-25, 5 generations`.
    pub(crate) fn describe(&self) -> String {
        let what = if let Some(puzzle) = &self.puzzle {
            format!("the puzzle {puzzle}")
        } else if self.duel.is_some() {
            format!("a duel against {}", self.opponent().unwrap_or("the computer"))
        } else {
            counted(self.generations, "generation")
        };
        printable(&format!("{}, {}, {what}", self.name, self.date)).into()
    }

    /// The first ending that is set stays. Only a classic game has one.
    pub(crate) fn set_ending(&mut self, ending: Ending) {
        if self.is_classic() {
            self.ended.get_or_insert_with(|| ending.name().into());
        }
    }

    /// Whether this is the plain game, and not a puzzle or a duel.
    pub(crate) fn is_classic(&self) -> bool {
        self.puzzle.is_none() && self.duel.is_none()
    }

    fn opponent(&self) -> Option<&str> {
        self.duel.as_ref()?.opponent.as_deref()
    }

    /// The player and, in a duel between two people, their opponent.
    pub(crate) fn players(&self) -> impl Iterator<Item = &str> {
        [self.name()].into_iter().chain(self.opponent())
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

#[rustfmt::skip]
pub(super) const KEYS: [&str; 17] = [
    "name", "date", "generations", "board", "rule", "edges", "ended", "fate",
    "puzzle", "flips", "score", "hinted", "id", "opponent", "level", "duel", "result",
];

/// Why an entry is not a record.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(super) enum Fault {
    #[error("it is not an object such as {{ \"name\": \"Ada\", \"generations\": 5 }}")]
    NotAnObject,
    #[error("it has no \"name\"")]
    NoName,
    #[error("it has no \"generations\"")]
    NoGenerations,
    #[error("its \"generations\" is {:.40}, not a whole number from 0 up", printable(.0))]
    BadGenerations(String),
}

pub(super) fn read_record(entry: &RawValue, line: usize) -> Result<PlayerRecord, Fault> {
    let values = entry.deserialize_map(KnownKeys).map_err(|_| Fault::NotAnObject)?;
    let [name, date, generations, board, rule, edges, ended, fate, rest @ ..] = values;
    let [puzzle, flips, score, hinted, id, opponent, level, duel, result] = rest;
    // A classic game may have a key of its owner's with one of these names.
    let start = trimmed(duel).filter(|_| flips.is_some() && puzzle.is_none());
    let duel = start.map(|start| DuelKeys {
        opponent: trimmed(opponent),
        level: field(level, whole_number),
        start,
        result: trimmed(result),
    });
    let name = trimmed(name).ok_or(Fault::NoName)?;
    let generations = generations.ok_or(Fault::NoGenerations)?;
    Ok(PlayerRecord {
        name,
        date: field(date, |date| text(date)?.parse().ok()).unwrap_or(Field::Raw("".into())),
        generations: whole_number(generations)
            .ok_or_else(|| Fault::BadGenerations(generations.get().into()))?,
        board: trimmed(board).map(Origin::parse),
        rule: trimmed(rule),
        edges: trimmed(edges),
        ended: trimmed(ended),
        fate: trimmed(fate),
        puzzle: trimmed(puzzle),
        duel: duel.map(Box::new),
        flips: field(flips, pairs),
        score: field(score, whole_number),
        hinted: hinted.and_then(boolean),
        id: trimmed(id),
        line,
    })
}

/// The names in an entry, as JSON and as text, even if the entry is not a whole record.
pub(super) fn read_names(entry: &RawValue) -> Vec<(&RawValue, String)> {
    // The values come in the order of `KEYS`.
    let [name, .., opponent, _level, duel, _result] =
        entry.deserialize_map(KnownKeys).unwrap_or_default();
    let names = [name, opponent.filter(|_| duel.is_some())];
    names.into_iter().filter_map(|name| name.zip(trimmed(name))).collect()
}

fn trimmed(value: Option<&RawValue>) -> Option<String> {
    Some(text(value?)?.trim().to_owned()).filter(|text| !text.is_empty())
}

/// A string's text, or a number or boolean as it was typed.
fn text(value: &RawValue) -> Option<Cow<'_, str>> {
    let json = value.get();
    match json.as_bytes().first()? {
        b'"' if json.as_bytes().contains(&b'\\') => serde_json::from_str(json).ok().map(Cow::Owned),
        b'"' => json.get(1..json.len() - 1).map(Cow::from),
        b'[' | b'{' | b'n' => None,
        _ => Some(json.into()),
    }
}

/// `None` if the value is missing or null.
fn field<T>(value: Option<&RawValue>, parse: fn(&RawValue) -> Option<T>) -> Option<Field<T>> {
    let value = value.filter(|value| value.get() != "null")?;
    let as_typed = || Field::Raw(text(value).unwrap_or(value.get().into()).into());
    Some(parse(value).map_or_else(as_typed, Field::Parsed))
}

fn whole_number(value: &RawValue) -> Option<u64> {
    const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;
    let typed = text(value)?;
    if let Some(number) = parse_whole(&typed) {
        return number.try_into().ok();
    }
    // As text, "1.000" is a thousand in much of the world. As a JSON number it can only be 1.
    let may_be_grouped = value.get().starts_with('"')
        && typed.trim().split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let number: f64 = typed.trim().parse().ok().filter(|_| !may_be_grouped)?;
    (number.fract() == 0.0 && (0.0..=LARGEST_EXACT).contains(&number)).then_some(number as u64)
}

fn pairs(value: &RawValue) -> Option<Vec<[u64; 2]>> {
    let pairs: Vec<[&RawValue; 2]> = serde_json::from_str(value.get()).ok()?;
    pairs.into_iter().map(|[row, col]| Some([whole_number(row)?, whole_number(col)?])).collect()
}

fn boolean(value: &RawValue) -> Option<bool> {
    match text(value)?.trim().to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Some(true),
        "false" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// Picks out the value of each of [`KEYS`].
struct KnownKeys;

impl<'a> Visitor<'a> for KnownKeys {
    type Value = [Option<&'a RawValue>; KEYS.len()];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a record")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut values = Self::Value::default();
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            let key = text(key).unwrap_or_default();
            let trimmed = key.trim();
            let known = KEYS.iter().position(|known| known.eq_ignore_ascii_case(trimmed));
            // Where "Name" stands beside "name", the exact spelling wins.
            if let Some(index) = known.filter(|&i| values[i].is_none() || key == KEYS[i]) {
                values[index] = Some(value);
            }
        }
        Ok(values)
    }
}
