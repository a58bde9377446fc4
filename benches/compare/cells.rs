//! Compares the cells of two RLE files, with a reader that owes nothing to `life`'s.

use std::{
    fs::File,
    hash::{DefaultHasher, Hash, Hasher},
    io::{BufRead, BufReader},
    path::Path,
};

use crate::Result;

/// Stands for a set of cells, wherever it lies: Golly's RLE does not keep the position.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint {
    population: u64,
    hash: u64,
}

impl Fingerprint {
    pub(crate) fn of(rle: &Path) -> Result<Self> {
        let mut pen = Pen::default();
        for line in BufReader::new(File::open(rle)?).lines() {
            let line = line?;
            if !line.starts_with(['#', 'x']) {
                line.bytes().for_each(|symbol| pen.read(symbol));
            }
        }
        Ok(Self { population: pen.population, hash: pen.hasher.finish() })
    }
}

#[derive(Default)]
struct Pen {
    row: i64,
    col: i64,
    count: i64,
    first_cell: Option<(i64, i64)>,
    population: u64,
    hasher: DefaultHasher,
}

impl Pen {
    fn read(&mut self, symbol: u8) {
        if symbol.is_ascii_digit() {
            self.count = self.count * 10 + i64::from(symbol - b'0');
            return;
        }
        let count = std::mem::take(&mut self.count).max(1);
        match symbol {
            b'$' => (self.row, self.col) = (self.row + count, 0),
            b'b' => self.col += count,
            b'o' => (0..count).for_each(|_| self.draw_cell()),
            _ => {}
        }
    }

    fn draw_cell(&mut self) {
        let (top, left) = *self.first_cell.get_or_insert((self.row, self.col));
        (self.row - top, self.col - left).hash(&mut self.hasher);
        self.population += 1;
        self.col += 1;
    }
}
