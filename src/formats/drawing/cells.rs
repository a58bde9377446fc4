//! Splits the rows into cells. Throughout a drawing, cells touch or are parted by one separator.

use super::{
    lines::{has_two_marks, is_blank, marks},
    table::{is_dead_alone, meaning, normalised},
};

const SEPARATORS: [char; 5] = [',', ';', '\t', '|', '│'];
/// These part the cells only where they stand between all of them, as in `0-1-0`.
pub(super) const JOINERS: [char; 4] = ['-', '_', ':', '/'];
/// So many rows decide the spacing.
const SAMPLE: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// `.X.`
    Touching,
    /// ` X `, in which a space is a dead cell.
    TouchingSpaces,
    /// `- X -`
    Words,
    /// `0,1,0`, or with `has_blanks`, `,X,`.
    Fields { separator: char, has_blanks: bool },
}

/// The cells of one row.
pub(super) enum Cells<'a> {
    /// Every `stride`th byte of this ASCII text. Nearly every large file is read this way.
    Bytes {
        text: &'a str,
        stride: usize,
    },
    Slices(Vec<&'a str>),
}

impl Spacing {
    /// The spacing that most of `rows` have. `stated_cols` is from their size.
    pub(super) fn of(rows: &[&str], stated_cols: Option<u64>) -> Self {
        let sample: Vec<&str> =
            rows.iter().copied().filter(|row| !is_blank(row)).take(SAMPLE).collect();
        for separator in SEPARATORS {
            if most(&sample, |row| is_parted_by(row, separator)) {
                let has_dead_cells = starts_with_dead_field(sample[0], separator)
                    || has_two_symbols(rows, separator);
                return Self::Fields { separator, has_blanks: !has_dead_cells };
            }
        }
        if !has_two_marks(rows) {
            return Self::of_one_symbol(rows, &sample, stated_cols);
        }
        if most(&sample, is_spaced) {
            return Self::Words;
        }
        for separator in JOINERS {
            if most(&sample, |row| is_joined(row, separator)) && has_two_symbols(rows, separator) {
                return Self::Fields { separator, has_blanks: false };
            }
        }
        Self::Touching
    }

    /// Either every cell is the same, or the other cells are spaces.
    fn of_one_symbol(rows: &[&str], sample: &[&str], stated_cols: Option<u64>) -> Self {
        let first = sample.first().map_or("", |row| row.trim());
        if first.contains('\t') {
            return Self::Fields { separator: '\t', has_blanks: true };
        }
        // A space is a dead cell only beside a mark such as `*`.
        let may_stand_beside_spaces =
            !first.starts_with('1') && !first.get(..1).is_some_and(is_dead_alone);
        let mut drawn = rows.iter().filter(|row| !row.is_empty());
        if is_joined(first, ' ') {
            let is_full_at_stated_size = drawn.all(|row| row.trim() == first)
                && stated_cols == Some(first.split(' ').count() as u64);
            let are_gaps = !may_stand_beside_spaces || is_full_at_stated_size;
            return if are_gaps { Self::Words } else { Self::TouchingSpaces };
        }
        let has_spaces =
            sample.iter().any(|row| row.trim().contains(' ') || indent(row) != indent(sample[0]));
        let has_short_rows = may_stand_beside_spaces && drawn.any(|row| *row != first);
        if has_spaces || has_short_rows { Self::TouchingSpaces } else { Self::Touching }
    }

    pub(super) fn has_blank_cells(self) -> bool {
        matches!(self, Self::TouchingSpaces | Self::Fields { has_blanks: true, .. })
    }

    pub(super) fn split(self, row: &str) -> Cells<'_> {
        let text = if self.has_blank_cells() { row } else { row.trim() };
        let slices: Vec<&str> = match self {
            Self::Touching | Self::TouchingSpaces if text.is_ascii() => {
                return Cells::Bytes { text, stride: 1 };
            }
            Self::Touching | Self::TouchingSpaces => text.matches(|_| true).collect(),
            Self::Words if is_regular(text, ' ') => return Cells::Bytes { text, stride: 2 },
            Self::Words => text.split_whitespace().collect(),
            Self::Fields { separator, .. } if is_regular(text, separator) => {
                return Cells::Bytes { text, stride: 2 };
            }
            Self::Fields { separator, has_blanks: true } => text.split(separator).collect(),
            // Where dead cells are written out, a separator that only ends a row is no cell.
            Self::Fields { separator, .. } => {
                text.trim_end_matches([separator, ' ']).split(separator).collect()
            }
        };
        Cells::Slices(slices)
    }
}

impl<'a> Cells<'a> {
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Bytes { text, stride } => text.len().div_ceil(*stride),
            Self::Slices(cells) => cells.len(),
        }
    }

    /// Each cell as it was typed.
    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        (0..self.len()).map(move |index| match self {
            Self::Bytes { text, stride } => &text[index * stride..][..1],
            Self::Slices(cells) => cells[index],
        })
    }

    /// The different symbols, each in its one spelling.
    pub(super) fn symbols(&self) -> Vec<&'a str> {
        let mut symbols: Vec<&str> = match self {
            Self::Bytes { text, stride } => {
                let mut is_used = [false; 256];
                text.as_bytes()
                    .iter()
                    .step_by(*stride)
                    .for_each(|&byte| is_used[usize::from(byte)] = true);
                let used = (0..128u8).filter(|&byte| is_used[usize::from(byte)]);
                used.filter_map(|byte| text.matches(char::from(byte)).next()).collect()
            }
            Self::Slices(cells) => cells.iter().map(|cell| normalised(cell)).collect(),
        };
        symbols.sort_unstable();
        symbols.dedup();
        symbols
    }

    /// Sets a bit of `words` for each cell that is one of the spellings in `live`.
    pub(super) fn pack(&self, live: &[&str], words: &mut [u64]) {
        match (self, live) {
            (Self::Bytes { text, stride }, [live]) if live.len() == 1 => {
                let live = live.as_bytes()[0];
                for (word, bytes) in words.iter_mut().zip(text.as_bytes().chunks(64 * stride)) {
                    *word =
                        if *stride == 1 { bits::<1>(bytes, live) } else { bits::<2>(bytes, live) };
                }
            }
            _ => {
                for (col, cell) in self.iter().enumerate().take(64 * words.len()) {
                    words[col / 64] |= u64::from(live.contains(&normalised(cell))) << (col % 64);
                }
            }
        }
    }
}

/// A bit for each of up to 64 cells. A stride that is a constant lets many be compared at once.
fn bits<const STRIDE: usize>(bytes: &[u8], live: u8) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut padded = [[0; STRIDE]; 64];
    padded.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
    let cells: [u8; 64] = std::array::from_fn(|col| u8::from(padded[col][0] == live));
    let (eights, _) = cells.as_chunks::<8>();
    eights
        .iter()
        .rfold(0, |bits, &eight| bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
}

fn most(rows: &[&str], holds: impl Fn(&str) -> bool) -> bool {
    2 * rows.iter().filter(|row| holds(row)).count() > rows.len()
}

fn starts_with_dead_field(row: &str, separator: char) -> bool {
    let first = row.split(separator).map(normalised).find(|field| !is_blank(field));
    first.is_some_and(is_dead_alone)
}

/// Whether `text` is single ASCII characters with one `separator` between each two.
fn is_regular(text: &str, separator: char) -> bool {
    let Ok(separator) = u8::try_from(separator) else { return false };
    let (pairs, last) = text.as_bytes().as_chunks::<2>();
    let is_cell = |byte: u8| (byte != separator) & byte.is_ascii_graphic();
    let is_even =
        pairs.iter().fold(true, |all, &[cell, gap]| all & is_cell(cell) & (gap == separator));
    is_even && matches!(last, &[cell] if is_cell(cell))
}

pub(super) fn is_joined(row: &str, joiner: char) -> bool {
    let row = row.trim();
    row.len() > 2
        && row.chars().enumerate().all(|(index, c)| (c == joiner) == (index % 2 == 1))
        && !row.ends_with(joiner)
}

/// Tabs before a row only indent it, unless one cell is all that follows.
fn is_parted_by(row: &str, separator: char) -> bool {
    row.trim().contains(separator) || (row.contains(separator) && marks(row).count() == 1)
}

/// Whether `row` has several words, each of which could be a cell.
fn is_spaced(row: &str) -> bool {
    let is_cell = |word: &str| normalised(word).chars().count() == 1 || meaning(word).is_some();
    row.split_whitespace().nth(1).is_some() && row.split_whitespace().all(is_cell)
}

/// Whether the fields of `rows` hold two different things, apart from nothing.
fn has_two_symbols(rows: &[&str], separator: char) -> bool {
    let fields = rows.iter().flat_map(|row| row.split(separator)).map(normalised);
    let mut symbols = fields.filter(|symbol| marks(symbol).next().is_some());
    let first = symbols.next();
    symbols.any(|symbol| Some(symbol) != first)
}

fn indent(row: &str) -> usize {
    row.len() - row.trim_start().len()
}
