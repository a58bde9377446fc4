//! Writes a row for each output or folder, as a table, CSV or JSON.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::Checked;
use crate::text::{
    csv::{self, CsvStyle},
    table::{self, Column},
};

#[derive(Serialize)]
struct ResultRow<'a> {
    name: &'a str,
    verdict: &'static str,
    frames: u64,
    generation: Option<u64>,
    cause: Option<&'static str>,
}

impl<'a> ResultRow<'a> {
    const KEYS: [&'static str; 5] = ["name", "verdict", "frames", "generation", "cause"];

    fn of(Checked { name, report }: &'a Checked) -> Self {
        let (generation, cause) = (report.wrong_generation(), report.cause());
        Self { name, verdict: report.verdict.name(), frames: report.frames(), generation, cause }
    }

    fn cells(self) -> [String; 5] {
        [
            self.name.into(),
            self.verdict.into(),
            self.frames.to_string(),
            self.generation.map(|generation| generation.to_string()).unwrap_or_default(),
            self.cause.unwrap_or_default().into(),
        ]
    }
}

pub(crate) fn write_json(mut out: impl Write, results: &[Checked]) -> io::Result<()> {
    let rows: Vec<_> = results.iter().map(ResultRow::of).collect();
    writeln!(out, "{}", serde_json::to_string_pretty(&rows)?)
}

pub(crate) fn write_csv(out: impl Write, style: CsvStyle, results: &[Checked]) -> io::Result<()> {
    let rows = results.iter().map(ResultRow::of).map(ResultRow::cells);
    csv::write_csv(out, style, [ResultRow::KEYS.map(String::from)].into_iter().chain(rows))
}

/// The table, and then the totals by verdict and cause.
pub(crate) fn write_table(mut out: impl Write, results: &[Checked]) -> io::Result<()> {
    use Column::{Number, Text};
    let columns =
        [Text("Name"), Text("Verdict"), Number("Frames"), Number("Wrong at"), Text("Cause")];
    table::write_table(&mut out, columns, results.iter().map(ResultRow::of).map(ResultRow::cells))?;

    let mut totals = BTreeMap::new();
    for row in results.iter().map(ResultRow::of) {
        let unknown = if row.generation.is_some() { "no known cause" } else { "" };
        *totals.entry((row.verdict, row.cause.unwrap_or(unknown))).or_insert(0) += 1;
    }
    let mut totals: Vec<_> = totals.into_iter().collect();
    totals.sort_by_key(|&((verdict, _), n)| (verdict != "right", verdict != "wrong", Reverse(n)));
    writeln!(out, "\nOf {}:", results.len())?;
    for ((verdict, cause), count) in totals {
        let colon = if cause.is_empty() { "" } else { ": " };
        writeln!(out, "{count:>4}  {verdict}{colon}{cause}")?;
    }
    Ok(())
}
