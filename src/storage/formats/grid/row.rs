//! Reads the cells of one row of a grid, however they are separated.

use super::alphabet::{Alphabet, is_comment, is_separator, marks, without_comment};
use super::bits::Bits;
use crate::storage::formats::error::{ErrorKind, ReadError};
use crate::storage::formats::source::Source;

/// In [`Dialect::bytes`], bit 0 is a cell and the rest is how many cells there are.
const ONE_CELL: u8 = 2;
/// More cells than 8 bytes can hold: the mark of a byte that needs a closer look.
const UNUSUAL: u8 = 9 * ONE_CELL;

/// How a file writes its rows.
pub(super) struct Dialect {
    pub(super) alphabet: Alphabet,
    /// Dead cells have a symbol, so an empty field may be a slip.
    pub(super) spells_dead_cells: bool,
    /// This is a spreadsheet's export, where an empty field is a dead cell.
    pub(super) has_fields: bool,
    /// Tabs separate fields, and are not mere blanks.
    tabs_are_fields: bool,
    bytes: [u8; 256],
}

/// What one line held.
#[derive(Default)]
pub(super) struct Row {
    pub(super) cells: u64,
    /// How many of the cells were empty fields, and how many of those came last.
    pub(super) empty_fields: u64,
    pub(super) last_empty_fields: u64,
    has_delimiter: bool,
    /// The count of cells when the current field began.
    field_start: u64,
    in_comment: bool,
}

impl Dialect {
    /// Learns the dialect from the first rows.
    pub(super) fn of(text: &str) -> Self {
        const SAMPLE: usize = 16 << 10;
        let sample = &text[..text.floor_char_boundary(SAMPLE)];
        let is_whole =
            |line: &&str| line.ends_with('\n') || [text.len(), line.len()].contains(&sample.len());
        let lines = sample.split_inclusive('\n').filter(is_whole).filter(|line| !is_comment(line));
        let lines: Vec<&str> = lines.map(without_comment).collect();
        let any_has = |symbols: &[char]| lines.iter().any(|line| line.contains(symbols));

        let (alphabet, _) = Alphabet::commonest_in(&lines.concat());
        let is_dead = |c| alphabet.cell(c) == Some(false);
        let spells_dead_cells = lines.iter().any(|line| line.contains(is_dead));
        let mut widths = lines.iter().map(|line| marks(line)).filter(|&width| width > 0);
        let first_width = widths.next();
        let is_spelt_out = spells_dead_cells && widths.all(|width| Some(width) == first_width);
        let tabs_are_fields = any_has(&['\t'])
            && !any_has(&[',', ';'])
            && !is_spelt_out
            && lines.iter().flat_map(|line| line.split('\t')).all(|field| marks(field) <= 1);

        let bytes = std::array::from_fn(|byte| match alphabet.cell(char::from(byte as u8)) {
            Some(alive) if byte < 128 => ONE_CELL | u8::from(alive),
            _ if byte == usize::from(b' ') => 0,
            _ => UNUSUAL,
        });
        let has_fields = tabs_are_fields || any_has(&[',', ';']);
        Self { alphabet, spells_dead_cells, has_fields, tabs_are_fields, bytes }
    }

    /// Reads a line, and appends its cells to `bits`.
    pub(super) fn read_row(&self, source: &mut Source, bits: &mut Bits) -> Result<Row, ReadError> {
        let mut row = Row::default();
        source.read_line(|piece| self.read_piece(piece, &mut row, bits))?;
        if row.has_delimiter {
            row.end_field(bits)?;
        }
        Ok(row)
    }

    fn read_piece(
        &self,
        text: &str,
        row: &mut Row,
        bits: &mut Bits,
    ) -> Result<(), (usize, ErrorKind)> {
        let mut offset = 0;
        while offset < text.len() && !row.in_comment {
            let read = match self.plain_cells(&text.as_bytes()[offset..]) {
                Some((cells, count, length)) => row.push(cells, count, bits).map(|()| length),
                None => self.read_unusual(&text[offset..], row, bits),
            };
            offset += read.map_err(|kind| (offset, kind))?;
        }
        Ok(())
    }

    /// The cells in the next 8 bytes or fewer, their count and the bytes' count, if these hold
    /// only cells and spaces. No branch depends on a cell.
    #[inline]
    fn plain_cells(&self, text: &[u8]) -> Option<(u8, u32, usize)> {
        let gather = |bytes: &[u8]| {
            let (mut cells, mut count) = (0u32, 0);
            for &byte in bytes {
                let meaning = self.bytes[usize::from(byte)];
                cells |= u32::from(meaning & 1).wrapping_shl(count);
                count += u32::from(meaning / ONE_CELL);
            }
            (count <= 8).then_some((cells as u8, count, bytes.len()))
        };
        text.first_chunk::<8>().and_then(|eight| gather(eight)).or_else(|| gather(&text[..1]))
    }

    /// Reads the first character of `text`, and returns its length.
    fn read_unusual(&self, text: &str, row: &mut Row, bits: &mut Bits) -> Result<usize, ErrorKind> {
        let c = text.chars().next().unwrap_or(' ');
        match self.alphabet.cell(c) {
            Some(alive) => row.push(alive.into(), 1, bits)?,
            None if matches!(c, ',' | ';') || c == '\t' && self.tabs_are_fields => {
                row.has_delimiter = true;
                row.end_field(bits)?;
            }
            None if is_separator(c) => {}
            None if is_comment(text) && (row.cells == 0 || without_comment(text).is_empty()) => {
                row.in_comment = true;
            }
            None => return Err(ErrorKind::unexpected_char(c, self.alphabet.description())),
        }
        Ok(c.len_utf8())
    }
}

impl Row {
    #[inline]
    fn push(&mut self, cells: u8, count: u32, bits: &mut Bits) -> Result<(), ErrorKind> {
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
