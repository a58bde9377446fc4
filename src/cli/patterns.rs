//! `life patterns`, which lists and searches the built-in patterns.

use std::io::{self, Write};

use serde::Serialize;

use super::failure::Failure;
use crate::{
    formats::patterns::{self, Pattern},
    terminal,
    text::word_wrap,
};

const LINE_WIDTH: usize = 80;

#[derive(Debug, clap::Args)]
pub(super) struct Patterns {
    /// Only the patterns whose name, kind, description or discoverer mentions this
    query: Vec<String>,
    /// Print the patterns as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    name: &'static str,
    kind: &'static str,
    description: &'static str,
    discoverer: Option<&'static str>,
}

impl Patterns {
    pub(super) fn run(self) -> Result<(), Failure> {
        let query = self.query.join(" ");
        let found = if query.is_empty() {
            patterns::all().iter().collect()
        } else {
            patterns::search(&query)
        };
        if found.is_empty() {
            let hint = patterns::suggest(&query).map(|name| format!(" Did you mean {name}?"));
            terminal::notice(format_args!(
                "No pattern mentions \"{query}\".{}",
                hint.unwrap_or_default()
            ));
        }
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            let listings: Vec<_> = found.into_iter().map(listing).collect();
            writeln!(out, "{}", serde_json::to_string_pretty(&listings).map_err(io::Error::from)?)?;
        } else {
            write_by_kind(&mut out, found)?;
        }
        Ok(out.flush()?)
    }
}

fn listing(&Pattern { name, kind, description, discoverer, .. }: &Pattern) -> Listing {
    Listing { name, kind: kind.name(), description, discoverer }
}

fn write_by_kind(mut out: impl Write, mut patterns: Vec<&Pattern>) -> io::Result<()> {
    patterns.sort_by_key(|pattern| pattern.kind as u8);
    for (index, group) in patterns.chunk_by(|a, b| a.kind == b.kind).enumerate() {
        let gap = if index > 0 { "\n" } else { "" };
        writeln!(out, "{gap}{}S", group[0].kind.name().to_uppercase())?;
        let width = group.iter().map(|pattern| pattern.name.len()).max().unwrap_or(0);
        for pattern in group {
            let credit = pattern.discoverer.map(|name| format!(" Found by {name}."));
            let about = format!("{}{}", pattern.description, credit.unwrap_or_default());
            for (row, line) in word_wrap(&about, LINE_WIDTH - width - 4).iter().enumerate() {
                writeln!(out, "  {:width$}  {line}", if row == 0 { pattern.name } else { "" })?;
            }
        }
    }
    Ok(())
}
