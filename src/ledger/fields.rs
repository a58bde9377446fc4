//! Parses one entry of the ledger into a record, however its keys and values were spelt.

use std::{borrow::Cow, fmt};

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::{Field, PlayerRecord};
use crate::{
    formats::Origin,
    text::{number::parse_whole, printable},
};

#[rustfmt::skip]
pub(super) const KEYS: [&str; 12] = [
    "name", "date", "generations", "board", "rule", "edges", "ended", "fate",
    "puzzle", "flips", "score", "hinted",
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
    let [name, date, generations, board, rule, edges, ended, fate, puzzle, flips, score, hinted] =
        values;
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
        flips: field(flips, pairs),
        score: field(score, whole_number),
        hinted: hinted.and_then(boolean),
        line,
    })
}

/// An entry's name, as JSON and as text, even if the entry is not a whole record.
pub(super) fn read_name(entry: &RawValue) -> Option<(&RawValue, String)> {
    let [name, ..] = entry.deserialize_map(KnownKeys).ok()?;
    name.zip(trimmed(name))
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
