//! Holds the blocks that have live cells or are near a change, and passes changes between them.

use std::mem;

use rustc_hash::FxHashMap;

use super::{
    block::{Block, Changes, EVEN, Marks, Neighbour, ODD},
    kernel::Job,
};
use crate::board::Point;

/// The memory that a block takes, with its share of the lists.
pub(in crate::engine) const BLOCK_BYTES: u64 = size_of::<Block>() as u64 + 256;

/// All about a block but its cells.
#[derive(Debug, Clone, Default)]
struct BlockInfo {
    /// Counted in blocks. `None` if the block is free.
    place: Option<Point>,
    /// For each parity and each kind of [`Neighbour`], the block whose border is copied from this.
    readers: [[Option<u32>; 3]; 2],
    /// The tiles that the next generation must step.
    marks: Marks,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    pub(super) blocks: Vec<Block>,
    /// The most bytes that the blocks may take, if there is a limit.
    pub(super) limit: Option<u64>,
    headers: Vec<BlockInfo>,
    numbers: FxHashMap<Point, u32>,
    free: Vec<u32>,
    /// The blocks that have marks.
    marked: Vec<u32>,
}

impl Store {
    pub(super) fn blocks_in_use(&self) -> usize {
        self.numbers.len()
    }

    pub(super) fn place(&self, number: usize) -> Option<Point> {
        self.headers[number].place
    }

    pub(super) fn number(&self, place: Point) -> Option<usize> {
        self.numbers.get(&place).map(|&number| number as usize)
    }

    pub(super) fn has_marks(&self) -> bool {
        !self.marked.is_empty()
    }

    /// Turns the marks into jobs, `sorted` by block if need be, and counts their tiles. `None` if
    /// there is no memory for that.
    #[inline(always)]
    pub(super) fn take_marks(&mut self, jobs: &mut Vec<Job>, sorted: bool) -> Option<u64> {
        if sorted {
            self.marked.sort_unstable();
        }
        jobs.clear();
        jobs.try_reserve(self.marked.len()).ok()?;
        let mut tiles = 0;
        for &number in &self.marked {
            let block = number as usize;
            let marks = mem::take(&mut self.headers[block].marks);
            jobs.push(Job { block, marks, tiles_before: tiles, changes: Changes::default() });
            tiles += u64::from(marks.count_ones());
        }
        self.marked.clear();
        Some(tiles)
    }

    /// Marks the tiles that depend on the `changes` to a block, and updates its neighbours'
    /// borders. `None` if there is no memory for a new neighbour.
    #[inline(always)]
    pub(super) fn spread(&mut self, number: usize, parity: usize, changes: Changes) -> Option<()> {
        let (own, [sideways, vertical, diagonal]) = changes.affected(parity);
        if own != 0 {
            self.mark(number, own);
        }
        if sideways != 0 {
            self.spread_to(number, parity, Neighbour::Sideways, sideways)?;
        }
        if vertical != 0 {
            self.spread_to(number, parity, Neighbour::Vertical, vertical)?;
        }
        if diagonal != 0 {
            self.spread_to(number, parity, Neighbour::Diagonal, diagonal)?;
        }
        Some(())
    }

    #[inline(always)]
    fn spread_to(
        &mut self,
        number: usize,
        parity: usize,
        neighbour: Neighbour,
        marks: Marks,
    ) -> Option<()> {
        let header = &self.headers[number];
        let reader = match header.readers[parity][neighbour as usize] {
            Some(reader) => reader as usize,
            None => self.add(header.place? - neighbour.offset(parity))?,
        };
        self.copy_border(reader, parity, neighbour, number);
        self.mark(reader, marks);
        Some(())
    }

    #[inline(always)]
    fn copy_border(&mut self, reader: usize, parity: usize, neighbour: Neighbour, source: usize) {
        let both = self.blocks.get_disjoint_mut([reader, source]);
        let [reader, source] = both.expect("no block is its own neighbour");
        reader.copy_border(parity, neighbour, source);
    }

    #[inline(always)]
    fn mark(&mut self, number: usize, marks: Marks) {
        let header = &mut self.headers[number];
        if header.marks == 0 {
            self.marked.push(number as u32);
        }
        header.marks |= marks;
    }

    /// Adds an empty block where there is none. `None` if there is no memory for it.
    #[cold]
    pub(super) fn add(&mut self, place: Point) -> Option<usize> {
        self.numbers.try_reserve(1).ok()?;
        let number = self.free.pop().or_else(|| self.grow())?;
        self.numbers.insert(place, number);
        self.headers[number as usize].place = Some(place);
        for parity in [EVEN, ODD] {
            for neighbour in Neighbour::ALL {
                if let Some(&source) = self.numbers.get(&(place + neighbour.offset(parity))) {
                    self.headers[source as usize].readers[parity][neighbour as usize] =
                        Some(number);
                    self.headers[number as usize].readers[1 - parity][neighbour as usize] =
                        Some(source);
                    self.copy_border(number as usize, parity, neighbour, source as usize);
                }
            }
        }
        Some(number as usize)
    }

    fn grow(&mut self) -> Option<u32> {
        let count = self.blocks.len();
        if self.limit.is_some_and(|limit| (count as u64 + 1) * BLOCK_BYTES > limit) {
            return None;
        }
        self.blocks.try_reserve(1).ok()?;
        self.headers.try_reserve(1).ok()?;
        for list in [&mut self.free, &mut self.marked] {
            list.try_reserve(count + 1 - list.len()).ok()?;
        }
        self.blocks.push(Block::EMPTY);
        self.headers.push(BlockInfo::default());
        count.try_into().ok()
    }

    /// Frees the blocks that are empty and have nothing to step, such as those behind a glider.
    pub(super) fn free_empty_blocks(&mut self) {
        for number in 0..self.blocks.len() {
            let BlockInfo { place: Some(place), readers, marks: 0 } = self.headers[number] else {
                continue;
            };
            if !self.blocks[number].is_empty() {
                continue;
            }
            for (parity, readers) in readers.into_iter().enumerate() {
                for (neighbour, reader) in readers.into_iter().enumerate() {
                    if let Some(reader) = reader {
                        self.headers[reader as usize].readers[1 - parity][neighbour] = None;
                    }
                }
            }
            (self.blocks[number], self.headers[number]) = (Block::EMPTY, BlockInfo::default());
            self.numbers.remove(&place);
            self.free.push(number as u32);
        }
    }
}
