//! Makes a board of a drawing. A rectangle has dead edges. Rows may be uneven only where dead cells
//! are left out, and with no size those go on the infinite plane.

use std::collections::{BTreeSet, HashMap};

use super::{
    cells::{JOINERS, Spacing, is_joined},
    size::StatedSize,
    symbols::Legend,
    table::normalised,
};
use crate::{
    board::{Board, Grid, PlaneBuilder, Rule, Size},
    formats::{
        error::{ErrorKind, ReadError, fault, refusal},
        format::Format,
        hints::Hints,
        notes::Notes,
        overrides::Overrides,
    },
};

/// Programs draw a cell as two of these, so that it looks square.
const OFTEN_DOUBLED: [&str; 5] = ["#", "█", "▓", "▒", "░"];

/// A drawing, taken apart.
pub(super) struct Drawing<'a> {
    pub(super) size: Option<StatedSize<'a>>,
    pub(super) rows: Vec<&'a str>,
    pub(super) spacing: Spacing,
    pub(super) legend: Legend<'a>,
}

pub(super) fn build(
    drawing: &Drawing,
    hints: &Hints,
    overrides: &Overrides,
    notes: &mut Notes,
) -> Result<Board, ReadError> {
    let widths: BTreeSet<usize> = drawing.different_widths();
    let (height, width) = (drawing.rows.len(), widths.last().copied().unwrap_or(0));
    let is_even = widths.len() <= 1;
    let may_be_short = drawing.spacing.has_blank_cells() || hints.from == Some(Format::Cells);
    if !is_even && !may_be_short && !drawing.leaves_out_last_dots(width) {
        return Err(drawing.uneven_row());
    }
    let size = match &drawing.size {
        Some(stated) => drawing.fitted_size(stated, width, may_be_short, notes)?,
        None if is_even => Size::new(height as u64, width as u64)?,
        None => {
            drawing.refuse_if_ambiguous()?;
            notes.warn("the rows are uneven, so the drawing is on the infinite plane");
            return drawing.on_plane(overrides.max_memory);
        }
    };
    if drawing.size.is_none() || size.cols() != width {
        drawing.refuse_if_ambiguous()?;
    }
    let mut grid = Grid::new(size)?;
    for (index, row) in drawing.rows.iter().enumerate().take(size.rows()) {
        drawing.spacing.split(row).pack(&drawing.legend.live, grid.row_mut(index));
    }
    Ok(Board::bounded(grid, false, Rule::LIFE))
}

impl Drawing<'_> {
    fn widths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| self.spacing.split(row).len())
    }

    /// `collect` would first make a list with an entry for every row.
    fn different_widths(&self) -> BTreeSet<usize> {
        let mut widths = BTreeSet::new();
        widths.extend(self.widths());
        widths
    }

    fn is_live(&self, cell: &str) -> bool {
        self.legend.live.contains(&normalised(cell))
    }

    /// The columns of a row's live cells.
    fn live_columns(&self, row: &str) -> Vec<usize> {
        let cells = self.spacing.split(row);
        cells
            .iter()
            .enumerate()
            .filter(|(_, cell)| self.is_live(cell))
            .map(|(col, _)| col)
            .collect()
    }

    /// Whether there is no size, and every row stops at its last live cell, as in plaintext.
    fn leaves_out_last_dots(&self, width: usize) -> bool {
        let stops_in_time = |row: &&str| {
            let cells = self.spacing.split(row).len();
            self.live_columns(row).last().map_or(cells < width, |last| last + 1 == cells)
        };
        let has_dots = self.legend.dead.iter().any(|&dead| dead != "0");
        self.size.is_none() && has_dots && self.rows.iter().all(stops_in_time)
    }

    /// Blames the first row that is not as wide as most. A stated size counts as one more row.
    fn uneven_row(&self) -> ReadError {
        let mut counts: HashMap<usize, usize> = HashMap::new();
        let stated = self.size.iter().map(|size| size.rows_and_cols().1 as usize);
        for width in self.widths().chain(stated) {
            *counts.entry(width).or_default() += 1;
        }
        // The first row breaks a tie.
        let first = self.widths().next();
        let commonest =
            counts.into_iter().max_by_key(|&(width, count)| (count, Some(width) == first, width));
        let usual = commonest.map_or(0, |(width, _)| width);
        let mut rows = self.rows.iter().zip(self.widths());
        let (row, cells) = rows.find(|&(_, cells)| cells != usual).unwrap_or((&"", 0));
        fault(row, ErrorKind::UnevenRow { cells, usual })
    }

    /// The size that was stated, which must fit in one order or the other.
    fn fitted_size(
        &self,
        stated: &StatedSize,
        width: usize,
        may_be_short: bool,
        notes: &mut Notes,
    ) -> Result<Size, ReadError> {
        let drawn = (self.rows.len() as u64, width as u64);
        let (rows, cols) = stated.rows_and_cols();
        if let [_, _, spare @ ..] = &stated.numbers[..]
            && !spare.is_empty()
        {
            let spare: Vec<String> = spare.iter().take(9).map(u64::to_string).collect();
            notes.warn(&format!("the numbers after the size were skipped: {}", spare.join(" ")));
        }
        let size = if drawn == (rows, cols) {
            drawn
        } else if drawn == (cols, rows) {
            notes.warn("the size was swapped, since it fits only with the width first");
            drawn
        } else if may_be_short && stated.numbers.len() <= 2 && self.lives_within(rows, cols) {
            (rows, cols)
        } else if stated.may_be_a_count() && !may_be_short {
            if rows != drawn.0 && rows != drawn.1 {
                notes.warn(&format!(
                    "the number above the drawing is not its size, and was skipped: {rows}"
                ));
            }
            drawn
        } else {
            let size = format!("{rows}x{cols}");
            let kind = ErrorKind::WrongSize { stated: size, rows: self.rows.len(), cols: width };
            return Err(fault(stated.line, kind));
        };
        Size::new(size.0, size.1).map_err(|error| fault(stated.line, error))
    }

    fn lives_within(&self, rows: u64, cols: u64) -> bool {
        (0..).zip(&self.rows).all(|(index, row)| {
            self.live_columns(row).last().is_none_or(|&last| index < rows && (last as u64) < cols)
        })
    }

    /// Refuses a drawing whose characters may not be one to a cell.
    fn refuse_if_ambiguous(&self) -> Result<(), ReadError> {
        let first = self.rows.iter().find(|row| !row.trim().is_empty()).unwrap_or(&"");
        if self.spacing == Spacing::TouchingSpaces && self.no_cells_touch() {
            let cause =
                "the spaces may be dead cells, or may part the cells; draw dead cells as `.`";
            Err(refusal(first, cause))
        } else if self.size.is_none() && self.may_be_doubled() {
            Err(refusal(
                first,
                "each cell may be two characters wide. Draw it as one, or if it is one, put the size above it",
            ))
        } else if self.size.is_none() && self.may_be_joined() {
            Err(refusal(
                first,
                "every second character may only part the cells; put the size above it",
            ))
        } else {
            Ok(())
        }
    }

    /// Whether the live cells are in several columns, which are all odd or all even.
    fn no_cells_touch(&self) -> bool {
        let columns = || self.rows.iter().flat_map(|row| self.live_columns(row));
        let Some(first) = columns().next() else { return false };
        columns().all(|col| col % 2 == first % 2) && columns().any(|col| col != first)
    }

    fn may_be_doubled(&self) -> bool {
        let is_doubled = |row: &&str| {
            let cells: Vec<char> = row.chars().collect();
            cells.chunks(2).all(|pair| pair.len() == 2 && pair[0] == pair[1])
        };
        self.legend.live.iter().any(|live| OFTEN_DOUBLED.contains(live))
            && !self.legend.dead.is_empty()
            && self.rows.iter().all(is_doubled)
    }

    /// Such as `0-0-0` above `0-0-0`.
    fn may_be_joined(&self) -> bool {
        let has_digits = matches!(self.legend.live[..], ["0" | "1"]);
        let is_joiner = |joiner: &char| self.rows.iter().all(|row| is_joined(row, *joiner));
        self.spacing == Spacing::Touching && has_digits && JOINERS.iter().any(is_joiner)
    }

    fn on_plane(&self, max_memory: u64) -> Result<Board, ReadError> {
        let mut plane = PlaneBuilder::new(max_memory);
        for (index, row) in (0..).zip(&self.rows) {
            for col in self.live_columns(row) {
                plane.add_run(index, col as i64, 1)?;
            }
        }
        Ok(Board::plane(plane.finish()?, Rule::LIFE))
    }
}
