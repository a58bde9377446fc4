//! Live cells in reading order, as horizontal runs.

use super::Grid;

/// `len` live cells, eastward from `row`, `col`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) row: i64,
    pub(crate) col: i64,
    pub(crate) len: u64,
}

/// Part of a row, eastward from `col`, as a board stores it.
#[derive(Debug, Clone, Copy)]
pub(super) enum Segment {
    Bits { row: i64, col: i64, bits: u64 },
    Solid { row: i64, col: i64, len: u64 },
}

/// The words of a grid that have a live cell, in reading order.
pub(super) fn segments_of(grid: &Grid) -> impl Iterator<Item = Segment> {
    (0..).zip(grid.rows()).flat_map(|(row, words)| {
        let live = (0..).zip(words).filter(|&(_, &bits)| bits != 0);
        live.map(move |(index, &bits)| Segment::Bits { row, col: index * 64, bits })
    })
}

/// The longest possible runs in some segments that come in reading order.
pub(super) struct Runs<'a> {
    segments: Box<dyn Iterator<Item = Segment> + 'a>,
    /// The row, first column and unread cells of the current segment.
    word: (i64, i64, u64),
    /// The last run found, which the next piece may lengthen.
    open: Option<Run>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(segments: impl Iterator<Item = Segment> + 'a) -> Self {
        Self { segments: Box::new(segments.fuse()), word: (0, 0, 0), open: None }
    }

    /// The next run within one segment.
    #[inline]
    fn piece(&mut self) -> Option<Run> {
        while self.word.2 == 0 {
            match self.segments.next()? {
                Segment::Bits { row, col, bits } => self.word = (row, col, bits),
                Segment::Solid { row, col, len } => return Some(Run { row, col, len }),
            }
        }
        let (row, col, bits) = self.word;
        let start = bits.trailing_zeros();
        // Adding the run's lowest bit carries through the run and clears it.
        let carried = bits.wrapping_add(1 << start);
        self.word.2 &= carried;
        Some(Run {
            row,
            col: col + i64::from(start),
            len: (carried.trailing_zeros() - start).into(),
        })
    }
}

impl Iterator for Runs<'_> {
    type Item = Run;

    #[inline]
    fn next(&mut self) -> Option<Run> {
        let mut run = self.open.take().or_else(|| self.piece())?;
        while let Some(piece) = self.piece() {
            if (piece.row, piece.col) != (run.row, run.col.wrapping_add_unsigned(run.len)) {
                self.open = Some(piece);
                break;
            }
            run.len += piece.len;
        }
        Some(run)
    }
}
