//! Writes a row for each output or folder, as a table, CSV or JSON.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Write},
};

use serde::Serialize;

use super::{Checked, advice, report::Verdict};
use crate::text::{
    csv::{self, CsvStyle},
    is_control,
    table::{self, Column},
};

#[derive(Serialize)]
struct ResultRow<'a> {
    name: &'a str,
    verdict: &'static str,
    frames: u64,
    generation: Option<u64>,
    cause: Option<&'static str>,
    boards: usize,
    boards_right: usize,
    summary: String,
}

impl<'a> ResultRow<'a> {
    const KEYS: [&'static str; 8] =
        ["name", "verdict", "frames", "generation", "cause", "boards", "boards_right", "summary"];

    fn of(Checked { name, report }: &'a Checked) -> Self {
        let (generation, cause) = (report.wrong_generation(), report.cause());
        let (boards, boards_right) = match (&report.run, &report.verdict) {
            (Some(run), _) => (run.boards, run.right_boards),
            (_, Verdict::NotBuilt(_) | Verdict::NotStarted(_) | Verdict::NotRun(_)) => (0, 0),
            _ => (1, report.is_right().into()),
        };
        let (verdict, summary) = (report.verdict.name(), advice::summary(report));
        Self {
            name,
            verdict,
            frames: report.frames(),
            generation,
            cause,
            boards,
            boards_right,
            summary,
        }
    }

    fn cells(self) -> [String; 8] {
        [
            self.name.into(),
            self.verdict.into(),
            self.frames.to_string(),
            self.generation.map(|generation| generation.to_string()).unwrap_or_default(),
            self.cause.unwrap_or_default().into(),
            self.boards.to_string(),
            self.boards_right.to_string(),
            self.summary,
        ]
    }
}

pub(crate) fn write_json(mut out: impl Write, results: &[Checked]) -> io::Result<()> {
    let rows: Vec<_> = results.iter().map(ResultRow::of).collect();
    // JSON allows some control characters unescaped, but a terminal would obey them.
    let escaped = |c: char| {
        if is_control(c) && c != '\n' { format!("\\u{:04x}", u32::from(c)) } else { c.into() }
    };
    writeln!(
        out,
        "{}",
        serde_json::to_string_pretty(&rows)?.chars().map(escaped).collect::<String>()
    )
}

pub(crate) fn write_csv(out: impl Write, style: CsvStyle, results: &[Checked]) -> io::Result<()> {
    let rows = results.iter().map(ResultRow::of).map(ResultRow::cells);
    csv::write_csv(out, style, [ResultRow::KEYS.map(String::from)].into_iter().chain(rows))
}

/// The table, and then the totals by verdict and cause.
pub(crate) fn write_table(mut out: impl Write, results: &[Checked]) -> io::Result<()> {
    use Column::{Number, Text};
    let columns = [Text("Name"), Text("Verdict"), Number("Right"), Text("Cause"), Text("Why")];
    let rows = results.iter().map(ResultRow::of).map(|row| {
        let (right, cause) =
            (format!("{} of {}", row.boards_right, row.boards), row.cause.unwrap_or_default());
        [row.name.into(), row.verdict.into(), right, cause.into(), row.summary]
    });
    table::write_table(&mut out, columns, rows)?;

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

/// Names those whom no verdict settles. `None` if there are none.
pub(crate) fn undecided(results: &[Checked]) -> Option<String> {
    let undecided = results.iter().filter(|checked| checked.report.is_undecided());
    let names: Vec<&str> = undecided.map(|checked| &*checked.name).collect();
    let text = format!("Not judged, and no failure. Look at these by hand: {}", names.join(", "));
    (!names.is_empty()).then_some(text)
}
