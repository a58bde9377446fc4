//! Says what became of a board: for people, with a chart, or as JSON.

mod chart;
mod json;

use std::io::{self, Write};

pub(super) use json::write_fate_json;

use crate::analysis::{Analysis, Fate};
use crate::engine::board::{Board, Boundary};
use crate::text::number::{counted, grouped};
use crate::text::printable;

/// The columns that the labels take.
const LABEL_WIDTH: usize = 12;
/// The kinds of object that are named. The rest are only counted.
const MAX_KINDS: usize = 12;

/// What the output has room for, and can show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OutputStyle {
    pub(crate) columns: usize,
    pub(crate) unicode: bool,
}

/// Writes what `start`, known as `label`, is and what became of it.
pub(crate) fn display_fate(
    mut out: impl Write,
    label: &str,
    start: &Board,
    analysis: &Analysis,
    style: OutputStyle,
) -> io::Result<()> {
    let mut field = |label, words: Vec<String>| write_field(&mut out, label, &words, style.columns);
    field("Board", vec![printable(label).into()])?;
    field("Size", words(&size(start)))?;
    field("Rule", vec![start.rule().to_string()])?;
    field("Population", words(&population(start, analysis)))?;
    field("Fate", words(&headline(analysis)))?;
    field("", words(&explanation(analysis)))?;
    if analysis.population > 0 {
        field("Census", analysis.census.phrases(MAX_KINDS))?;
    }
    chart::write_chart(out, analysis, style)
}

fn size(board: &Board) -> String {
    match (board.boundary(), board.bounds()) {
        (Boundary::Torus(size), _) => format!("{size}, a torus"),
        (Boundary::Dead(size), _) => format!("{size}, with dead edges"),
        (Boundary::Plane, Some(bounds)) => {
            format!("{}x{}, on the infinite plane", bounds.rows(), bounds.cols())
        }
        (Boundary::Plane, None) => "the infinite plane".into(),
    }
}

fn population(start: &Board, analysis: &Analysis) -> String {
    let (first, last) = (grouped(start.population()), grouped(analysis.population));
    match analysis.generation {
        0 => first,
        generation => format!("{first} at first, {last} at generation {}", grouped(generation)),
    }
}

fn headline(&Analysis { fate, generation, .. }: &Analysis) -> String {
    match (fate, generation) {
        (Fate::Unsettled, _) => format!("{fate} after {}", counted(generation, "generation")),
        (_, 0) => format!("{fate}, from the start"),
        (Fate::Extinct | Fate::Settled, _) => {
            format!("{fate} at generation {}", grouped(generation))
        }
        _ => format!("{fate}, from generation {}", grouped(generation)),
    }
}

fn explanation(analysis: &Analysis) -> String {
    let every = |period| match period {
        1 => "every generation".into(),
        _ => format!("every {} generations", grouped(period)),
    };
    match analysis.fate {
        Fate::Extinct => "No cell is alive.".into(),
        Fate::Still => "No cell will ever change.".into(),
        Fate::Oscillator { period } => format!("The whole board repeats {}.", every(period)),
        Fate::Spaceship { period, dx, dy } => {
            let along = |cells: i64, back, forth| {
                let way = if cells < 0 { back } else { forth };
                (cells != 0).then(|| format!("{} {way}", counted(cells.unsigned_abs(), "cell")))
            };
            let moves = [along(dx, "left", "right"), along(dy, "up", "down")];
            let moves: Vec<String> = moves.into_iter().flatten().collect();
            format!("It moves {} {}.", moves.join(" and "), every(period))
        }
        Fate::Settled => "Only objects that will never meet are left.".into(),
        Fate::Unsettled => "It may settle later, or never. A higher --limit looks further.".into(),
    }
}

fn words(text: &str) -> Vec<String> {
    text.split(' ').map(String::from).collect()
}

/// Writes a label and its text, in as many lines as it takes to break none of `words`.
fn write_field(
    mut out: impl Write,
    label: &str,
    words: &[String],
    columns: usize,
) -> io::Result<()> {
    let mut line = format!("{label:0$}", LABEL_WIDTH - 1);
    for word in words {
        if line.len() >= LABEL_WIDTH && line.len() + 1 + word.len() > columns {
            writeln!(out, "{line}")?;
            line = " ".repeat(LABEL_WIDTH - 1);
        }
        line.extend([" ", word]);
    }
    writeln!(out, "{line}")
}
