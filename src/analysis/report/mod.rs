//! Says what became of a board: for people, with a chart, or as JSON.

mod chart;
mod fate_words;
mod json;

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use self::fate_words::{explanation, headline};
use super::{Analysis, Census};
use crate::{
    board::{Board, Boundary},
    formats::BoardFile,
    text::{number::grouped, printable},
};
pub(crate) use json::write_fate_json;

/// The columns that the labels take.
const LABEL_WIDTH: usize = 12;
/// The kinds of object that are named. The rest are only counted.
const MAX_KINDS: usize = 12;
/// A name, an author or a description is cut after this many characters.
const MAX_TEXT: usize = 320;

/// What the output has room for, and can show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OutputStyle {
    pub(crate) columns: usize,
    pub(crate) unicode: bool,
}

/// Writes what `file`, known as `label`, is and what became of it.
pub(crate) fn display_fate(
    mut out: impl Write,
    label: &str,
    file: &BoardFile,
    analysis: &Analysis,
    style: OutputStyle,
) -> io::Result<()> {
    let mut field = |label, words: Vec<String>| write_field(&mut out, label, &words, style.columns);
    field("Board", vec![printable(label).into()])?;
    let name = file.name.as_deref().filter(|&name| name != label);
    let about = [
        ("Name", excerpt(name.into_iter())),
        ("Author", excerpt(file.authors())),
        ("Description", excerpt(file.description())),
    ];
    for (label, words) in about.into_iter().filter(|(_, words)| !words.is_empty()) {
        field(label, words)?;
    }
    let start = &file.board;
    field("Size", words(&size(start)))?;
    field("Rule", vec![start.rule().to_string()])?;
    field("Population", words(&population(start, analysis)))?;
    field("Fate", words(&headline(analysis)))?;
    field("", words(&explanation(analysis)))?;
    if analysis.population > 0 {
        field("Census", list(&analysis.census))?;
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

/// A census with its apgcodes whole, so that they can be looked up.
fn list(census: &Census) -> Vec<String> {
    census.phrases(MAX_KINDS, usize::MAX)
}

/// The first words of a file's own text, made safe to print.
fn excerpt<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<String> {
    let text = Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ");
    let Some((end, _)) = text.char_indices().nth(MAX_TEXT) else { return words(&printable(&text)) };
    let start = text[..end].rsplit_once(' ').map_or(&text[..end], |(whole_words, _)| whole_words);
    words(&format!("{} ...", printable(start)))
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(String::from).collect()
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
        if line.len() >= LABEL_WIDTH && line.width() + 1 + word.width() > columns {
            writeln!(out, "{line}")?;
            line = " ".repeat(LABEL_WIDTH - 1);
        }
        line.extend([" ", word]);
    }
    writeln!(out, "{line}")
}
