//! Parses dates in the many ways that people write them.
//!
//! This is the only file that knows chrono. Its parser is not used, because it reads the `90` of
//! `1/2/90` as the year 90.

#[cfg(test)]
mod tests;

use std::{fmt, str::FromStr};

use chrono::{Datelike, Local, NaiveDate};
use serde::{Serialize, Serializer};

use super::printable;

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A valid date. It displays as `2026-12-25`, and parses from any unambiguous spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(NaiveDate);

/// Why some text is not a valid, unambiguous date.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum DateError {
    #[error("\"{}\" is not a date such as 2026-12-25 or 25 Dec 2026", printable(.0))]
    Unreadable(String),
    #[error("there is no such day as \"{}\"", printable(.0))]
    NoSuchDay(String),
    #[error("that could be {} ({}) or {} ({}): type one of those", .0[0], .0[0].in_words(), .0[1], .0[1].in_words())]
    Ambiguous([Date; 2]),
}

impl Date {
    /// Today, by the local clock.
    pub fn today() -> Self {
        Self(Local::now().date_naive())
    }

    /// Such as `25 December 2026`.
    pub(crate) fn in_words(self) -> String {
        format!("{} {} {}", self.0.day(), MONTHS[self.0.month0() as usize], self.0.year())
    }

    pub(crate) fn day_before(self) -> Option<Self> {
        self.0.pred_opt().map(Self)
    }

    /// The date as one number, such as 20261225.
    pub(crate) fn as_number(self) -> u32 {
        self.0.year().unsigned_abs() * 10_000 + self.0.month() * 100 + self.0.day()
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Date {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let text = text.trim();
        let mut candidates = field_orders(without_time(text))
            .into_iter()
            .flatten()
            .filter_map(|[y, m, d]| Some((year(y)?, month(m)?, day(d)?)))
            .peekable();
        if candidates.peek().is_none() {
            return Err(DateError::Unreadable(text.into()));
        }
        let mut days =
            candidates.filter_map(|(y, m, d)| NaiveDate::from_ymd_opt(y, m, d)).map(Self);
        let first = days.next().ok_or_else(|| DateError::NoSuchDay(text.into()))?;
        match days.find(|&other| other != first) {
            Some(second) => Err(DateError::Ambiguous([first, second])),
            None => Ok(first),
        }
    }
}

/// Drops a time of day, which a spreadsheet or a script may have added.
fn without_time(text: &str) -> &str {
    let Some((before, _)) = text.split_once(':') else { return text };
    before.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end_matches(['T', ' '])
}

/// Each way to take the fields of `text` as year, month and day.
fn field_orders(text: &str) -> [Option<[&str; 3]>; 3] {
    // Nearly every date in a ledger is already as we write it.
    if let [b'1'..=b'9', _, _, _, b'-', _, _, b'-', _, _] = text.as_bytes()
        && text.bytes().filter(u8::is_ascii_digit).count() == 8
    {
        return [Some([&text[..4], &text[5..7], &text[8..]]), None, None];
    }
    if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return [Some([&text[..4], &text[4..6], &text[6..]]), None, None];
    }
    let mut fields =
        text.split(|c: char| c.is_whitespace() || "-–/.,年月日".contains(c)).filter(|&field| {
            !field.is_empty() && field != "of" && position_of_name(&WEEKDAYS, field).is_none()
        });
    let (Some(a), Some(b), Some(c), None) =
        (fields.next(), fields.next(), fields.next(), fields.next())
    else {
        return [None; 3];
    };
    // A short year comes first only in the shape of an ISO date, 26-12-25.
    let year_may_lead = a.len() == 4 || (text.contains('-') && b.len() == 2);
    [Some([c, b, a]), Some([c, a, b]), year_may_lead.then_some([a, b, c])]
}

fn year(field: &str) -> Option<i32> {
    match (field.len(), number(field)? as i32) {
        (2, year) => Some(2000 + year),
        (4, year @ 1000..) => Some(year),
        _ => None,
    }
}

fn month(field: &str) -> Option<u32> {
    number(field).filter(|_| field.len() <= 2).or_else(|| position_of_name(&MONTHS, field))
}

fn day(field: &str) -> Option<u32> {
    let (digits, suffix) = field.split_at(field.bytes().take_while(u8::is_ascii_digit).count());
    let ordinal = ["", "st", "nd", "rd", "th"].iter().any(|end| end.eq_ignore_ascii_case(suffix));
    number(digits).filter(|_| ordinal && digits.len() <= 2)
}

fn number(field: &str) -> Option<u32> {
    field.parse().ok().filter(|_| !field.starts_with('+'))
}

/// The position, from 1, of the name that `field` spells or abbreviates to three letters or more.
fn position_of_name(names: &[&str], field: &str) -> Option<u32> {
    let abbreviates =
        |name: &str| name.get(..field.len()).is_some_and(|n| n.eq_ignore_ascii_case(field));
    (1..).zip(names).find(|(_, name)| field.len() >= 3 && abbreviates(name)).map(|(place, _)| place)
}
