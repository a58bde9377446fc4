//! Says what became of a board: for people, with a chart, or as JSON.

use std::io::{self, Write};

use serde::{Serialize, Serializer};
use unicode_width::UnicodeWidthStr;

use super::{
    Analysis, Census, DEFAULT_LIMIT, Fate, Growth, Sample,
    chart::{OutputStyle, write_chart},
};
use crate::{
    board::{Board, Boundary, Motion, Point, Rectangle},
    formats::BoardFile,
    text::{
        number::{counted, grouped},
        printable,
    },
};

/// The columns that the labels take.
const LABEL_WIDTH: usize = 12;
/// The kinds of object that are named. The rest are only counted.
const MAX_KINDS: usize = 12;
/// A name, an author or a description is cut after this many characters.
const MAX_TEXT: usize = 320;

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
    write_chart(out, analysis, style)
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
    let text = lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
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

fn headline(analysis: &Analysis) -> String {
    let Analysis { fate, generation, .. } = *analysis;
    if let Some(growth) = &analysis.growth {
        let verb = if growth.emits_only_spaceships { "emits" } else { "leaves" };
        return format!("{growth}, which {verb} {} each period", list(&growth.output).join(" "));
    }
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
    match analysis.fate {
        Fate::Extinct => "No cell is alive.".into(),
        Fate::Still => "No cell will ever change.".into(),
        Fate::Oscillator { period } => format!("The whole board repeats {}.", every(period)),
        Fate::Spaceship { period, dx, dy, .. } => {
            format!("It moves {} {}.", moves(Point::new(dy, dx)), every(period))
        }
        Fate::Settled => "Only objects that will never meet are left.".into(),
        Fate::Unsettled => analysis.growth.as_ref().map_or_else(|| unsettled(analysis), machine),
    }
}

fn machine(growth: &Growth) -> String {
    let Motion { shift, period } = growth.motion;
    let moves =
        if growth.is_gun() { String::new() } else { format!("moves {} and ", moves(shift)) };
    let (least, most) = growth.cells.clone().into_inner();
    let least = if least < most { format!("{} to ", grouped(least)) } else { String::new() };
    format!("It {moves}gains {least}{} {}, for ever.", counted(most, "cell"), every(period))
}

fn unsettled(analysis: &Analysis) -> String {
    let advice = match analysis.periods_ruled_out {
        None => "A higher --limit looks further.".into(),
        Some(period) => format!(
            "It is so large that the search was cut short, and may have missed a period over \
             {period}. A --limit over {} searches in full, which is slower.",
            grouped(DEFAULT_LIMIT)
        ),
    };
    let observed = observed_growth(&analysis.samples).unwrap_or_default();
    format!("{observed}It may settle later, or never. {advice}")
}

/// What the population did in the last two doublings of the generation, if it rose in both.
fn observed_growth(samples: &[Sample]) -> Option<String> {
    let last = samples.last()?;
    let at = |generation| samples.iter().rfind(|sample| sample.generation <= generation);
    let (quarter, half) = (at(last.generation / 4)?, at(last.generation / 2)?);
    // Less than a tenth more could be no more than a flicker.
    let gain = |from: &Sample, to: &Sample| {
        let gain = to.population.checked_sub(from.population)?;
        (gain > from.population / 10).then_some(gain as f64)
    };
    let manner = match gain(half, last)? / gain(quarter, half)? {
        1.8..2.2 => " at a steady rate",
        3.4..4.6 => " with the square of the generation",
        _ => "",
    };
    Some(format!(
        "It was seen to grow{manner}, from {} at generation {} to {}, but that is no proof. ",
        counted(quarter.population, "cell"),
        grouped(quarter.generation),
        grouped(last.population),
    ))
}

fn every(period: u64) -> String {
    match period {
        1 => "every generation".into(),
        _ => format!("every {} generations", grouped(period)),
    }
}

/// Such as `1 cell left and 1 cell down`.
fn moves(shift: Point) -> String {
    let along = |cells: i64, back, forth| {
        let way = if cells < 0 { back } else { forth };
        (cells != 0).then(|| format!("{} {way}", counted(cells.unsigned_abs(), "cell")))
    };
    let moves = [along(shift.col, "left", "right"), along(shift.row, "up", "down")];
    moves.into_iter().flatten().collect::<Vec<_>>().join(" and ")
}

#[derive(Serialize)]
struct FateJson<'a> {
    fate: &'static str,
    generation: u64,
    period: Option<u64>,
    dx: Option<i64>,
    dy: Option<i64>,
    population: u128,
    #[serde(serialize_with = "as_object")]
    census: &'a [(String, u64)],
    /// The live cells that the census leaves out.
    other_cells: u128,
    speed: Option<String>,
    growth: Option<GrowthReport>,
    rows: u64,
    cols: u64,
    edges: &'static str,
    rule: String,
    initial_population: u128,
}

#[derive(Serialize)]
struct GrowthReport {
    kind: &'static str,
    period: u64,
    cells: u64,
}

/// Writes one line of JSON. On the plane, the size is that of the pattern at the start.
pub(crate) fn write_fate_json(
    mut out: impl Write,
    start: &Board,
    analysis: &Analysis,
) -> io::Result<()> {
    let Analysis { fate, generation, population, ref census, .. } = *analysis;
    let (dx, dy) = match fate {
        Fate::Spaceship { dx, dy, .. } => (Some(dx), Some(dy)),
        _ => (None, None),
    };
    let extent = start.boundary().rectangle().or_else(|| start.bounds());
    let report = FateJson {
        fate: fate.name(),
        generation,
        period: fate.period(),
        dx,
        dy,
        population,
        census: &census.objects,
        other_cells: census.changing + census.unnamed,
        speed: fate.speed(),
        growth: analysis.growth.as_ref().map(|growth| GrowthReport {
            kind: growth.kind(),
            period: growth.motion.period,
            cells: *growth.cells.start(),
        }),
        rows: extent.map_or(0, Rectangle::rows),
        cols: extent.map_or(0, Rectangle::cols),
        edges: start.edges().name(),
        rule: start.rule().to_string(),
        initial_population: start.population(),
    };
    writeln!(out, "{}", serde_json::to_string(&report)?)
}

fn as_object<S: Serializer>(counts: &[(String, u64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter().map(|(name, count)| (name, count)))
}
