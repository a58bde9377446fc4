//! Gathers a grid's rows, and checks them against each other and against the header.

use super::{bits::Bits, header::Header, row::Row};
use crate::{
    board::{Grid, Size},
    formats::{
        error::{ErrorKind, Location, ReadError},
        preamble::Metadata,
    },
};

/// The rows so far. A hollow one, such as `,,,`, is a row of dead cells, unless the header or the
/// other rows show it to be a spreadsheet's empty line.
#[derive(Default)]
pub(super) struct Rows {
    header: Option<Header>,
    /// The cells of the rows that are not hollow, end to end.
    pub(super) cells: Bits,
    /// A bit for each row.
    is_hollow: Bits,
    solid_rows: u64,
    last_hollow_rows: u64,
    /// The number, width and place of the first row that is not hollow.
    first: Option<(u64, u64, Location)>,
    /// Some row that is not hollow has an empty field.
    has_empty_fields: bool,
    hollow_rows_are_empty_lines: bool,
}

impl Rows {
    pub(super) fn new(header: Option<Header>) -> Self {
        Self { header, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.solid_rows == 0
    }

    /// Decides what empty fields mean in a file that also spells out its dead cells.
    pub(super) fn settle_empty_fields(&mut self, metadata: &mut Metadata) {
        if self.has_empty_fields {
            metadata.warn("empty fields were read as dead cells");
        } else if self.solid_rows < self.is_hollow.len() {
            metadata.warn("lines of only empty fields were read as empty lines, not as rows");
            self.hollow_rows_are_empty_lines = true;
        }
    }

    pub(super) fn add(&mut self, row: &Row, location: Location) -> Result<(), ReadError> {
        if row.cells == row.empty_fields {
            self.cells.drop_zeros(row.cells);
            return if row.cells == 0 { Ok(()) } else { Ok(self.add_hollow()?) };
        }
        let excess = self.header.map_or(0, |header| row.cells.saturating_sub(header.cols));
        let padding = if excess <= row.last_empty_fields { excess } else { 0 };
        self.cells.drop_zeros(padding);
        self.check_width(row.cells - padding, location)?;
        self.has_empty_fields |= row.empty_fields > 0;
        self.solid_rows += 1;
        self.last_hollow_rows = 0;
        Ok(self.is_hollow.push(0, 1)?)
    }

    pub(super) fn add_hollow(&mut self) -> Result<(), ErrorKind> {
        self.last_hollow_rows += 1;
        self.is_hollow.push(1, 1)
    }

    /// A wrong width that every row shares waits for the end, as the header may be swapped.
    fn check_width(&mut self, cells: u64, location: Location) -> Result<(), ReadError> {
        let row = self.is_hollow.len() + 1;
        let (_, first, _) = *self.first.get_or_insert((row, cells, location));
        if cells == first {
            return Ok(());
        }
        self.check_first_width()?;
        Err(location.error(match self.header {
            Some(Header { cols, .. }) => ErrorKind::WrongWidth { row, cells, cols },
            None => ErrorKind::RaggedRow { row, cells, first },
        }))
    }

    fn check_first_width(&self) -> Result<(), ReadError> {
        match (self.header, self.first) {
            (Some(Header { cols, .. }), Some((row, cells, location))) if cells != cols => {
                Err(location.error(ErrorKind::WrongWidth { row, cells, cols }))
            }
            _ => Ok(()),
        }
    }

    fn size(&self, metadata: &mut Metadata) -> Result<Size, ReadError> {
        let (height, width) = (self.is_hollow.len(), self.first.map(|(_, width, _)| width));
        let Some(header @ Header { rows, cols, location }) = self.header else {
            let height = if self.hollow_rows_are_empty_lines { self.solid_rows } else { height };
            return Ok(Size::new(height, width.ok_or(ErrorKind::NoBoard)?)?);
        };
        if rows != cols && (height, width) == (cols, Some(rows)) {
            let Header { rows, cols, .. } = header.swapped(metadata);
            return Ok(Size::new(rows, cols)?);
        }
        self.check_first_width()?;
        if rows != self.solid_rows && !(height - self.last_hollow_rows..=height).contains(&rows) {
            return Err(location.error(match height {
                0 => ErrorKind::NoRows,
                _ if height % rows == 0 => ErrorKind::Frames { header: rows, rows: height },
                _ => ErrorKind::WrongHeight { header: rows, rows: height },
            }));
        }
        Ok(Size::new(rows, cols)?)
    }

    pub(super) fn into_grid(self, metadata: &mut Metadata) -> Result<Grid, ReadError> {
        let size = self.size(metadata)?;
        let mut grid = Grid::new(size)?;
        let last_word_mask = grid.last_word_mask();
        let hollow_rows_count = self.solid_rows < size.rows() as u64;
        let rows = self.is_hollow.iter().filter(|&hollow| !hollow || hollow_rows_count);
        let solid_rows = rows.enumerate().filter(|&(_, hollow)| !hollow);
        for ((row, _), start) in solid_rows.zip((0..).step_by(size.cols())) {
            let words = grid.row_mut(row);
            for (word, start) in words.iter_mut().zip((start..).step_by(64)) {
                *word = self.cells.word_at(start);
            }
            words[words.len() - 1] &= last_word_mask;
        }
        Ok(grid)
    }
}
