//! Records which tiles the next generation must step.

use std::{hint::select_unpredictable, mem};

use bytemuck::{cast, try_zeroed_vec};

/// The bytes of 16 rows from the north, each a `u16` with its western cell in the lowest bit.
pub(super) type Tile = [u64; 4];

/// A tile's column and row.
pub(super) type Place = (usize, usize);

/// A bit for each tile, column by column.
pub(super) struct Marks {
    words_per_column: usize,
    marked: Vec<u64>,
    /// Every mark that has been taken so far.
    taken: Vec<u64>,
}

impl Marks {
    pub(super) fn new(width: usize, height: usize) -> Option<Self> {
        let words_per_column = height.div_ceil(64);
        let [marked, taken] = [(); 2].map(|()| try_zeroed_vec(width * words_per_column).ok());
        Some(Self { words_per_column, marked: marked?, taken: taken? })
    }

    pub(super) fn mark_if(&mut self, (col, row): Place, condition: bool) {
        self.marked[col * self.words_per_column + row / 64] |= u64::from(condition) << (row % 64);
    }

    pub(super) fn mark_all_taken(&mut self) {
        self.marked.iter_mut().zip(&self.taken).for_each(|(marked, taken)| *marked |= taken);
    }

    /// Marks a tile if it has `changes`, and each neighbour if they are on the sides that face it.
    #[inline(always)]
    pub(super) fn mark_around(&mut self, (col, row): Place, changes: Tile) {
        const WEST: u64 = 0x0001_0001_0001_0001;
        let [north, south]: [u64; 2] = cast([u16::MAX, 0, 0, 0, 0, 0, 0, u16::MAX]);
        let any = changes[0] | changes[1] | changes[2] | changes[3];
        let three =
            u64::from(changes[0] & north != 0) | 2 | u64::from(changes[3] & south != 0) << 2;
        let (stride, first) = (self.words_per_column, row - 1);
        let words = &mut self.marked[(col - 1) * stride + first / 64..];
        for (at, side) in [(2 * stride, WEST << 15), (stride, !0), (0, WEST)] {
            let bits = select_unpredictable(any & side == 0, 0, three);
            words[at] |= bits << (first % 64);
            if first % 64 > 61 {
                words[at + 1] |= bits >> (64 - first % 64);
            }
        }
    }

    /// Moves the marks to a list. `None` if there is no memory for that.
    pub(super) fn take(&mut self, places: &mut Vec<Place>) -> Option<()> {
        places.clear();
        for (index, word) in self.marked.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
            let (col, top) = (index / self.words_per_column, index % self.words_per_column * 64);
            let mut bits = mem::take(word);
            self.taken[index] |= bits;
            places.try_reserve(64).ok()?;
            places.extend((0..bits.count_ones()).map(|_| {
                let row = top + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                (col, row)
            }));
        }
        Some(())
    }
}
