//! The population through the generations, as a chart of plain characters.

use std::io::{self, Write};

use super::{Analysis, Fate, Sample};
use crate::text::{bar_rows, number::grouped};

const HEIGHT: usize = 8;
const MIN_WIDTH: usize = 10;

/// What the output has room for, and can show.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OutputStyle {
    pub(crate) columns: usize,
    pub(crate) unicode: bool,
}

/// The characters that a chart is drawn in.
struct Symbols {
    /// A bar's top, from empty to full.
    fills: &'static [char],
    y_axis: char,
    y_tick: char,
    corner: char,
    x_axis: char,
    x_tick: char,
}

const UNICODE: Symbols = Symbols {
    fills: &[' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'],
    y_axis: '│',
    y_tick: '┤',
    corner: '└',
    x_axis: '─',
    x_tick: '┬',
};
const ASCII: Symbols = Symbols {
    fills: &[' ', '.', ':', '#'],
    y_axis: '|',
    y_tick: '+',
    corner: '+',
    x_axis: '-',
    x_tick: '+',
};

/// Writes an empty line and the chart, or nothing if the population never varies.
pub(super) fn write_chart(
    mut out: impl Write,
    analysis: &Analysis,
    style: OutputStyle,
) -> io::Result<()> {
    let samples = samples_to_show(analysis);
    let [first, .., last] = samples else { return Ok(()) };
    if samples.iter().all(|sample| sample.population == first.population) {
        return Ok(());
    }
    let symbols = if style.unicode { UNICODE } else { ASCII };
    let peak = samples.iter().map(|sample| sample.population).max().unwrap_or(0);
    let margin = short_number(peak).len();
    let room = style.columns.saturating_sub(margin + 3).max(MIN_WIDTH);
    let scale = Scale::new(last.generation + 1, room);

    let steps = symbols.fills.len() - 1;
    let height = |population: u128| population as f64 / peak as f64 * (HEIGHT * steps) as f64;
    let bars: Vec<usize> = scale.bars(samples).map(|bar| height(bar).ceil() as usize).collect();
    let has_gaps = samples.len() as u64 <= last.generation;
    writeln!(out, "\nPopulation by generation{}", if has_gaps { ", sampled" } else { "" })?;
    for (row, line) in bar_rows(&bars, HEIGHT, symbols.fills).iter().enumerate() {
        let (label, y_axis) = match row {
            0 => (short_number(peak), symbols.y_tick),
            _ => (String::new(), symbols.y_axis),
        };
        writeln!(out, "{label:>margin$} {y_axis}{}", line.trim_end())?;
    }
    let (x_axis, labels) = axis(&scale, [analysis.generation, 0, last.generation], &symbols);
    writeln!(out, "{:>margin$} {}{x_axis}", 0, symbols.corner)?;
    writeln!(out, "{:margin$}  {}", "", labels.trim_end())
}

/// The samples up to the fate, and enough after it to show what it is like.
fn samples_to_show(analysis: &Analysis) -> &[Sample] {
    let after = match analysis.fate {
        Fate::Extinct => 0,
        fate => fate.period().unwrap_or(4).saturating_mul(2),
    };
    let end = analysis.generation.saturating_add(after.max(analysis.generation / 6));
    let before_end = analysis.samples.partition_point(|sample| sample.generation < end);
    &analysis.samples[..analysis.samples.len().min(before_end + 1)]
}

/// How generations are shared among columns.
struct Scale {
    generations: u128,
    columns: usize,
}

impl Scale {
    /// A few generations get the same number of columns each.
    fn new(generations: u64, room: usize) -> Self {
        let spare = usize::try_from(generations).ok().filter(|&few| few <= room / 2);
        Self { generations: generations.into(), columns: room - spare.map_or(0, |few| room % few) }
    }

    fn column_of(&self, generation: u64) -> usize {
        (u128::from(generation) * self.columns as u128 / self.generations) as usize
    }

    /// Each column's greatest population or, where it has no sample, the last before it.
    fn bars(&self, samples: &[Sample]) -> impl Iterator<Item = u128> {
        (0..self.columns).map(move |column| {
            let start = samples.partition_point(|at| self.column_of(at.generation) < column);
            let end = samples.partition_point(|at| self.column_of(at.generation) <= column);
            let shown = &samples[start.min(end - 1)..end];
            shown.iter().map(|sample| sample.population).max().unwrap_or(0)
        })
    }
}

/// The x axis and its labels, marked with as many of these generations as there is room for.
fn axis(scale: &Scale, marks: [u64; 3], symbols: &Symbols) -> (String, String) {
    let mut x_axis = vec![symbols.x_axis; scale.columns];
    let mut labels = " ".repeat(scale.columns + 1);
    for generation in marks {
        let (label, column) = (short_number(generation.into()), scale.column_of(generation));
        let Some(furthest) = scale.columns.checked_sub(label.len()) else { continue };
        let start = column.saturating_sub(label.len() / 2).min(furthest);
        if labels[start.saturating_sub(1)..=start + label.len()].trim().is_empty() {
            labels.replace_range(start..start + label.len(), &label);
            x_axis[column] = symbols.x_tick;
        }
    }
    (x_axis.into_iter().collect(), labels)
}

fn short_number(number: u128) -> String {
    if number < 1_000_000_000 { grouped(number) } else { format!("{:.1e}", number as f64) }
}
