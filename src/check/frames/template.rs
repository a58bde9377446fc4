//! Reads a row quickly, when its line differs from an earlier row's in nothing but the cells.

use super::style::Row;

/// A line in which each cell is one byte.
#[derive(Debug)]
pub(super) struct Template {
    line: Vec<u8>,
    symbols: [u8; 2],
}

impl Template {
    /// `None` unless the symbols stand in `line` for the `cols` cells of `row`, and nothing else.
    pub(super) fn of(line: &str, row: &Row, symbols: &[String; 2], cols: usize) -> Option<Self> {
        let (&[first], &[second]) = (symbols[0].as_bytes(), symbols[1].as_bytes()) else {
            return None;
        };
        let template = Self { line: line.into(), symbols: [first, second] };
        let count = line.bytes().filter(|byte| template.symbols.contains(byte)).count();
        let is_exact = count == cols && row.is_evidence && template.read(line)?.bits == row.bits;
        is_exact.then_some(template)
    }

    pub(super) fn read(&self, line: &str) -> Option<Row> {
        let [first, second] = self.symbols;
        let is_cell = |byte| (byte == first) | (byte == second);
        let mut bits = vec![0u64; line.len().div_ceil(64)];
        let (mut cols, mut seconds, mut fits) = (0, 0, line.len() == self.line.len());
        for (byte, &model) in line.bytes().zip(&self.line) {
            if is_cell(model) {
                fits &= is_cell(byte);
                bits[cols / 64] |= u64::from(byte == second) << (cols % 64);
                seconds += usize::from(byte == second);
                cols += 1;
            } else {
                fits &= byte == model;
            }
        }
        bits.truncate(cols.div_ceil(64));
        let is_mixed = 0 < seconds && seconds < cols;
        fits.then_some(Row { bits: bits.into(), is_mixed, is_evidence: is_mixed, prompt_bytes: 0 })
    }
}
