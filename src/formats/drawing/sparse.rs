//! Gathers the rows of a drawing whose right and bottom edges may not be visible, because its dead
//! cells are spaces or are left out.

use super::{
    header::{Claim, Header},
    style::Style,
};
use crate::{
    board::{Board, Grid, PlaneBuilder, Rule, Size},
    formats::{
        error::{ErrorKind, Location, ReadError},
        preamble::Metadata,
    },
};

pub(super) struct SparseRows {
    plane: PlaneBuilder,
    /// The number of lines so far, including empty ones.
    lines: u64,
    /// The empty lines at the top.
    margin: u64,
    /// The number of lines down to the last that is not empty, and to the last with a live cell.
    height: u64,
    live_height: u64,
    /// The width of the lines that are not empty, while they have one width.
    width: Option<u64>,
    is_rectangle: bool,
    /// The row whose live cells reach furthest: how far, its number and its place.
    widest: Option<(u64, u64, Location)>,
    /// The least indentation, and whether any row has a dead cell after it.
    indent: u64,
    has_dead_cells: bool,
    ends_in_dead_cell: bool,
}

impl SparseRows {
    pub(super) fn new(max_memory: u64) -> Self {
        Self {
            plane: PlaneBuilder::new(max_memory),
            lines: 0,
            margin: 0,
            height: 0,
            live_height: 0,
            width: None,
            is_rectangle: true,
            widest: None,
            indent: u64::MAX,
            has_dead_cells: false,
            ends_in_dead_cell: false,
        }
    }

    pub(super) fn add(&mut self, cells: &[bool], location: Location) -> Result<(), ReadError> {
        let (row, width) = (self.lines, cells.len() as u64);
        self.lines += 1;
        if width == 0 {
            self.margin += u64::from(self.height == 0);
            return Ok(());
        }
        let follows_last = self.height == 0 || self.height == row;
        self.is_rectangle &= *self.width.get_or_insert(width) == width && follows_last;
        self.height = self.lines;
        for (index, cells) in cells.chunks(64).enumerate() {
            let bits = cells.iter().rfold(0, |bits, &is_alive| bits << 1 | u64::from(is_alive));
            let added = self.plane.add_bits(row as i64, 64 * index as i64, bits);
            added.map_err(|error| location.error(error))?;
        }
        let indent = cells.iter().take_while(|&&is_alive| !is_alive).count();
        self.has_dead_cells |= cells[indent..].contains(&false)
            || self.indent.min(width) != indent as u64 && row > self.margin;
        self.ends_in_dead_cell |= cells.last() == Some(&false);
        self.indent = self.indent.min(indent as u64);
        if let Some(last) = cells.iter().rposition(|&is_alive| is_alive) {
            self.live_height = self.lines;
            if self.live_width() <= last as u64 {
                self.widest = Some((last as u64 + 1, self.lines, location));
            }
        }
        Ok(())
    }

    fn live_width(&self) -> u64 {
        self.widest.map_or(0, |(width, ..)| width)
    }

    /// The rows' own size, if they have one length. An indented solid block shows no edges.
    fn own_size(&self, is_boxed: bool) -> Option<(u64, u64)> {
        let has_edges = self.is_rectangle && (is_boxed || self.has_dead_cells || self.indent == 0);
        self.width.filter(|_| has_edges).map(|width| (self.height - self.margin, width))
    }

    /// The first row and the size of the board that `header` describes. Empty lines at the top are
    /// dead rows, unless there is no room for them.
    fn window(
        &self,
        mut header: Header,
        metadata: &mut Metadata,
    ) -> Result<(u64, u64, u64), ReadError> {
        let top_for = |rows| self.margin.min(self.height.saturating_sub(rows));
        let fits = |rows, cols| {
            self.live_height.saturating_sub(top_for(rows)) <= rows && self.live_width() <= cols
        };
        let Header { rows, cols, .. } = header;
        if rows != cols
            && (self.own_size(true) == Some((cols, rows)) || !fits(rows, cols) && fits(cols, rows))
        {
            header = header.swapped(metadata);
        }
        let Header { rows, cols, location } = header;
        let top = top_for(rows);
        if let Some((cells, row, location)) = self.widest.filter(|&(width, ..)| width > cols) {
            return Err(location.error(ErrorKind::WrongWidth { row: row - top, cells, cols }));
        }
        if !fits(rows, cols) {
            let height = self.live_height.saturating_sub(top);
            return Err(location.error(ErrorKind::WrongHeight { header: rows, rows: height }));
        }
        if self.lines < rows {
            metadata.warn(&format!(
                "the header says {rows} rows, but the drawing has {}; the rest were read as dead",
                self.lines
            ));
        }
        Ok((top, rows, cols))
    }

    pub(super) fn into_board(
        self,
        claim: Claim,
        style: &Style,
        metadata: &mut Metadata,
    ) -> Result<Board, ReadError> {
        let (is_boxed, is_blank) = (style.is_boxed, style.has_blank_cells());
        let own = self.own_size(is_boxed).map(|(rows, cols)| (self.margin, rows, cols));
        let window = match claim {
            Claim::Size(header) => Some(self.window(header, metadata)?),
            Claim::Number(side) if own.is_some_and(|(_, rows, _)| rows == side) => own,
            Claim::Number(side)
                if own.is_none() && self.live_height.max(self.live_width()) <= side =>
            {
                metadata.warn(&format!(
                    "the number above the drawing was read as a size, {side}x{side}"
                ));
                Some((0, side, side))
            }
            Claim::Number(number) => {
                warn_of_skipped_number(number, metadata);
                own
            }
            // Rows that all end in a live cell may have one length by chance.
            Claim::Nothing => own.filter(|_| is_boxed || !is_blank || self.ends_in_dead_cell),
        };
        // A margin that is only on the right may be no more than stray spaces.
        let is_padded = own.is_some_and(|(.., cols)| cols > self.live_width()) && self.indent == 0;
        if is_padded && is_blank && !is_boxed && claim.header().is_none() {
            metadata.warn(
                "the spaces that end every row were read as dead cells; \
                 a first line of `ROWS COLS` settles it",
            );
        }
        let plane = Board::plane(self.plane.finish()?, Rule::LIFE);
        let Some((top, rows, cols)) = window else {
            metadata.warn(
                "the drawing shows no edges, so it is on the infinite plane; \
                 --size ROWSxCOLS gives it some",
            );
            return Ok(plane);
        };
        let mut grid = Grid::new(Size::new(rows, cols)?)?;
        plane.copy_window(top as i64, 0, &mut grid);
        Ok(Board::bounded(grid, false, Rule::LIFE))
    }
}

pub(super) fn warn_of_skipped_number(number: u64, metadata: &mut Metadata) {
    metadata
        .warn(&format!("the number {number} above the drawing is not its height, and was skipped"));
}
