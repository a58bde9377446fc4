//! Makes the hints. The first names a quarter of the board, the second a row of that, and each
//! further one a cell more.

use std::ops::Range;

use super::{Cell, Flips, Puzzle};

pub(super) struct Hint {
    /// The cells that it points to.
    pub(super) cells: Vec<Cell>,
    pub(super) text: String,
}

impl Puzzle {
    /// The hint of this `number`, from 1, on the way from `flips` to the nearest answer that makes par.
    pub(super) fn hint(&self, flips: Flips, number: usize) -> Hint {
        let differences = self.solve().answers.into_iter().map(|answer| Flips(answer.0 ^ flips.0));
        let to_change = differences.min_by_key(|cells| cells.len()).unwrap_or_default();
        let (to_undo, to_flip): (Vec<_>, Vec<_>) =
            to_change.iter().partition(|&cell| flips.contains(cell));
        let (cells, text) = match (to_undo.first(), to_flip.first()) {
            (None, None) => (vec![], "these flips make par. Run them!".into()),
            (Some(&cell), first) if first.is_none() || flips.len() == self.max_flips => {
                (vec![cell], format!("take back the flip at {cell}."))
            }
            (_, Some(cell)) if number < 3 => {
                let rows = if number == 1 {
                    half(cell.row, self.size.rows())
                } else {
                    cell.row..cell.row + 1
                };
                let cols = half(cell.col, self.size.cols());
                let text = format!(
                    "one way to par flips a cell in {}, {}.",
                    span("row", &rows),
                    span("column", &cols)
                );
                (
                    rows.flat_map(|row| cols.clone().map(move |col| Cell { row, col })).collect(),
                    text,
                )
            }
            _ => {
                let cells: Vec<_> = to_flip.into_iter().take(number - 2).collect();
                let names = cells.iter().map(Cell::to_string).collect::<Vec<_>>().join(" and ");
                (cells, format!("one way to par flips {names}."))
            }
        };
        Hint { cells, text: format!("Hint: {text}") }
    }
}

/// The half of `length` rows or columns that holds this one. The middle one is in both.
fn half(index: usize, length: usize) -> Range<usize> {
    if index < length / 2 { 0..length.div_ceil(2) } else { length / 2..length }
}

/// Such as `rows 1 to 3`, counted from 1.
fn span(noun: &str, range: &Range<usize>) -> String {
    match range.len() {
        1 => format!("{noun} {}", range.end),
        _ => format!("{noun}s {} to {}", range.start + 1, range.end),
    }
}
