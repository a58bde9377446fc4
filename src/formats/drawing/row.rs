//! Reads the cells of one row of a grid, however they are separated.

use super::{
    bits::Bits,
    legend::Legend,
    line::{is_separator, marks, without_comment},
    style::{Style, sample},
};
use crate::formats::{
    error::{ErrorKind, ReadError},
    source::Source,
    symbols::normalised,
};

/// In [`Dialect::bytes`], bit 0 is a cell and the rest is how many cells there are.
const ONE_CELL: u8 = 2;
/// More cells than 8 bytes can hold: the mark of a byte that needs a closer look.
const UNUSUAL: u8 = 9 * ONE_CELL;

/// How a file writes its rows.
pub(super) struct Dialect {
    /// Dead cells have a symbol, so an empty field may be a slip.
    pub(super) spells_dead_cells: bool,
    /// This is a spreadsheet's export, where an empty field is a dead cell.
    pub(super) has_fields: bool,
    /// Tabs separate fields, and are not mere blanks.
    tabs_are_fields: bool,
    /// Every row spells out all its cells, so a comma at its end is not before an empty field.
    has_terminators: bool,
    /// What each byte means. A symbol is entered when it is first met.
    bytes: [u8; 256],
}

/// What one line held.
#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: u64,
    /// How many of the cells were empty fields, and how many of those came last.
    pub(super) empty_fields: u64,
    pub(super) last_empty_fields: u64,
    /// A comma at the end was not counted as the start of an empty field.
    pub(super) is_terminated: bool,
    has_delimiter: bool,
    /// The count of cells when the current field began.
    field_start: u64,
    in_comment: bool,
}

impl Dialect {
    /// Learns the dialect from the first rows.
    pub(super) fn of(text: &str, style: &Style, legend: &Legend, has_header: bool) -> Self {
        let lines = sample(text).lines().filter(|line| !style.is_comment(line));
        let lines: Vec<&str> =
            lines.map(|line| if style.has("#") { line } else { without_comment(line) }).collect();
        let any_has = |symbols: &[char]| lines.iter().any(|line| line.contains(symbols));

        let spells_dead_cells = style.symbols.iter().any(|it| legend.known_cell(it) == Some(false));
        let mut widths = lines.iter().map(|line| marks(line)).filter(|&width| width > 0);
        let first_width = widths.next();
        let is_spelt_out = spells_dead_cells && widths.all(|width| Some(width) == first_width);
        let tabs_are_fields = any_has(&['\t'])
            && !any_has(&[',', ';'])
            && !is_spelt_out
            && lines.iter().flat_map(|line| line.split('\t')).all(|field| marks(field) <= 1);

        let has_fields = !style.is_decorated && (tabs_are_fields || any_has(&[',', ';']));
        let has_inner_empty_field = |line: &&str| {
            marks(line) > 0 && line.rsplit([',', ';']).skip(1).any(|field| marks(field) == 0)
        };
        // A header gives the width itself, and one cell to a line is a flat list.
        let has_terminators = is_spelt_out
            && !has_header
            && first_width > Some(1)
            && !lines.iter().any(has_inner_empty_field);
        let mut bytes = [UNUSUAL; 256];
        bytes[usize::from(b' ')] = 0;
        Self { spells_dead_cells, has_fields, tabs_are_fields, has_terminators, bytes }
    }

    /// Whether `text` starts with a cell that cannot be the start of a comment.
    #[inline]
    pub(super) fn starts_row(&self, text: &str) -> bool {
        let is_cell = |byte: u8| byte != b'#' && self.bytes[usize::from(byte)] / ONE_CELL == 1;
        text.bytes().next().is_some_and(is_cell)
    }

    /// Reads a line, and appends its cells to `bits`.
    pub(super) fn read_row(
        &mut self,
        source: &mut Source,
        legend: &mut Legend,
        bits: &mut Bits,
    ) -> Result<Row, ReadError> {
        let mut row = Row::default();
        source.read_line(|piece| self.read_piece(piece, legend, &mut row, bits))?;
        let is_last_empty = row.has_delimiter && row.cells == row.field_start;
        row.is_terminated = is_last_empty && self.has_terminators && row.empty_fields == 0;
        if row.has_delimiter && !row.is_terminated {
            row.end_field(bits)?;
        }
        Ok(row)
    }

    fn read_piece(
        &mut self,
        text: &str,
        legend: &mut Legend,
        row: &mut Row,
        bits: &mut Bits,
    ) -> Result<(), (usize, ErrorKind)> {
        let mut offset = 0;
        while offset < text.len() && !row.in_comment {
            let read = match self.plain_cells(&text.as_bytes()[offset..]) {
                Some((cells, count, length)) => row.push(cells, count, bits).map(|()| length),
                None => self.read_unusual(&text[offset..], legend, row, bits),
            };
            offset += read.map_err(|kind| (offset, kind))?;
        }
        Ok(())
    }

    /// The cells at the start of `text`, their count and the bytes' count, if it starts with only
    /// cells and spaces.
    #[inline]
    fn plain_cells(&self, text: &[u8]) -> Option<(u64, u32, usize)> {
        let (mut cells, mut count, mut length) = (0, 0, 0);
        for eight in text.as_chunks::<8>().0.iter().take(8) {
            let Some((more, added)) = self.gather(eight) else { break };
            (cells, count, length) = (cells | more << count, count + added, length + 8);
        }
        if length == 0 {
            (cells, count) = self.gather(text.first_chunk::<1>()?)?;
        }
        Some((cells, count, length.max(1)))
    }

    /// The cells in up to 8 bytes, and their count. No branch depends on whether a cell is alive.
    #[inline(always)]
    fn gather<const N: usize>(&self, bytes: &[u8; N]) -> Option<(u64, u32)> {
        const LOW_BITS: u64 = u64::from_le_bytes([1; 8]);
        let meaning = |index: usize| u64::from(self.bytes[usize::from(bytes[index])]);
        let meanings = (0..N).fold(0, |word, index| word | meaning(index) << (8 * index));
        if meanings & !LOW_BITS == LOW_BITS * u64::from(ONE_CELL) {
            // Eight cells that touch. The product collects each byte's low bit in its top byte.
            return Some(((meanings & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56, 8));
        }
        let (mut cells, mut count) = (0, 0);
        for index in 0..N {
            cells |= (meaning(index) & 1).wrapping_shl(count);
            count += meaning(index) as u32 / u32::from(ONE_CELL);
        }
        (count <= 8).then_some((cells, count))
    }

    /// Reads the first character of `text`, and returns its length.
    fn read_unusual(
        &mut self,
        text: &str,
        legend: &mut Legend,
        row: &mut Row,
        bits: &mut Bits,
    ) -> Result<usize, ErrorKind> {
        let c = text.chars().next().unwrap_or(' ');
        let symbol = &text[..text.ceil_char_boundary(1)];
        if matches!(c, ',' | ';') || c == '\t' && self.tabs_are_fields {
            row.has_delimiter = true;
            row.end_field(bits)?;
        } else if c == '#' && legend.known_cell("#").is_none() && without_comment(text).is_empty() {
            row.in_comment = true;
        } else if !is_separator(c) {
            let is_alive = legend.cell(normalised(symbol))?;
            row.push(is_alive.into(), 1, bits)?;
            if c.is_ascii() {
                self.bytes[c as usize] = ONE_CELL | u8::from(is_alive);
            }
        }
        Ok(c.len_utf8())
    }
}

impl Row {
    /// Appends `cells` to `bits`.
    pub(super) fn from_cells(cells: &[bool], bits: &mut Bits) -> Result<Self, ErrorKind> {
        let mut row = Self::default();
        cells.iter().try_for_each(|&is_alive| row.push(is_alive.into(), 1, bits))?;
        Ok(row)
    }

    #[inline]
    fn push(&mut self, cells: u64, count: u32, bits: &mut Bits) -> Result<(), ErrorKind> {
        self.cells += u64::from(count);
        bits.push(cells, count)
    }

    fn end_field(&mut self, bits: &mut Bits) -> Result<(), ErrorKind> {
        if self.cells == self.field_start {
            self.push(0, 1, bits)?;
            self.empty_fields += 1;
            self.last_empty_fields += 1;
        } else {
            self.last_empty_fields = 0;
        }
        self.field_start = self.cells;
        Ok(())
    }
}
