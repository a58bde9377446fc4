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
pub(super) enum Stretch {
    Bits { row: i64, col: i64, bits: u64 },
    Solid { row: i64, col: i64, len: u64 },
}

/// The words of a grid that have a live cell, in reading order.
pub(super) fn stretches_of(grid: &Grid) -> impl Iterator<Item = Stretch> {
    (0..).zip(grid.rows()).flat_map(|(row, words)| {
        let live = (0..).zip(words).filter(|&(_, &bits)| bits != 0);
        live.map(move |(index, &bits)| Stretch::Bits { row, col: index * 64, bits })
    })
}

/// The longest possible runs in some stretches that come in reading order.
pub(super) struct Runs<'a> {
    stretches: Box<dyn Iterator<Item = Stretch> + 'a>,
    /// The row, first column and unread cells of the stretch in hand.
    word: (i64, i64, u64),
    /// The last run found, which the next piece may lengthen.
    open: Option<Run>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(stretches: impl Iterator<Item = Stretch> + 'a) -> Self {
        Self { stretches: Box::new(stretches.fuse()), word: (0, 0, 0), open: None }
    }

    /// The next run within one stretch.
    #[inline]
    fn piece(&mut self) -> Option<Run> {
        while self.word.2 == 0 {
            match self.stretches.next()? {
                Stretch::Bits { row, col, bits } => self.word = (row, col, bits),
                Stretch::Solid { row, col, len } => return Some(Run { row, col, len }),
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
