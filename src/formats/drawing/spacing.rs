//! Decides what the spaces mean in a drawing that shows one symbol: dead cells, or only gaps.

use super::{claim::Header, legend::is_dead_alone, line::marks};
use crate::formats::symbols::{Layout, inside_box};

/// A drawing's rows, without any box. Some may be blank.
pub(super) struct Spacing<'a> {
    rows: Vec<&'a str>,
    header: Option<Header>,
}

impl<'a> Spacing<'a> {
    pub(super) fn new(rows: &[&'a str], header: Option<Header>) -> Self {
        let last = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        let rows = rows[..last].iter().map(|row| inside_box(row).unwrap_or(row)).collect();
        Self { rows, header }
    }

    fn drawn_rows(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().copied().filter(|row| marks(row) > 0)
    }

    /// Whether every cell is `symbol`, so that the spaces are not cells.
    pub(super) fn is_solid(&self, symbol: &str, is_chosen: bool) -> bool {
        let Some(first) = self.drawn_rows().next() else { return false };
        let width = marks(first);
        let has_blank_rows = self.rows.iter().any(|row| marks(row) == 0);
        if self.drawn_rows().any(|row| marks(row) != width) {
            return false;
        }
        if let Some(header) = self.header.filter(|header| header.cols == width as u64) {
            return !has_blank_rows
                || self.drawn_rows().count() as u64 == header.rows
                || is_dead_alone(symbol);
        }
        let gaps = first.split_whitespace().count() - 1;
        let is_spaced = gaps > 0 && gaps + 1 == width && !first.trim().contains("  ");
        let is_even = (gaps == 0 || is_spaced)
            && self.drawn_rows().all(|row| row.trim_end() == first.trim_end());
        if !is_chosen && (symbol == "1" || is_dead_alone(symbol)) {
            let is_uniform = self.drawn_rows().all(|row| row.trim() == first.trim());
            return is_even || symbol != "1" && width > 1 && is_uniform && gaps + 1 == width;
        }
        let has_margin = first.starts_with(' ') || !is_spaced && first.ends_with(' ');
        let header_counts_spaces = is_spaced && self.header.is_some();
        is_even && !has_margin && !has_blank_rows && !header_counts_spaces
    }

    /// Whether every row starts in the same column and has no gaps, as in a plaintext file.
    pub(super) fn is_flush(&self) -> bool {
        let indent = |row: &str| row.len() - row.trim_start().len();
        let first = self.drawn_rows().next().map(indent);
        self.drawn_rows()
            .all(|row| Some(indent(row)) == first && row.split_whitespace().count() == 1)
    }

    /// Whether each cell is drawn twice, as in `██  ██`, to make it square. Without a header, that
    /// is only believed of block characters.
    pub(super) fn is_doubled(&self) -> bool {
        let is_paired = |row: &str| {
            let cells = Layout::Columns.split(row.trim_end());
            cells.chunks(2).all(|pair| pair.first() == pair.get(1))
        };
        let is_block = |c| ('\u{2580}'..='\u{259f}').contains(&c);
        self.drawn_rows().all(is_paired)
            && self
                .is_twice_the_header()
                .unwrap_or(self.drawn_rows().any(|row| row.contains(is_block)))
    }

    /// Whether the header shows that cells are two columns wide, or that they are not.
    pub(super) fn is_twice_the_header(&self) -> Option<bool> {
        let cols = self.header?.cols;
        let widest = self.rows.iter().map(|row| Layout::Columns.split(row).len()).max()? as u64;
        let is_twice = widest > cols + 1 || widest > cols && cols <= 2;
        (widest >= cols).then_some(is_twice && widest <= 2 * cols + 1)
    }

    /// If the live cells are all in even columns or all in odd ones, as they are when a space
    /// follows each cell, says whether it is the odd ones, and counts the neighbouring pairs.
    pub(super) fn alternate_columns(&self) -> Option<(bool, usize)> {
        let (mut first, mut has_two_columns, mut neighbours) = (None, false, 0);
        for row in self.drawn_rows() {
            let mut previous = None;
            let cells = Layout::Columns.split(row).into_iter().enumerate();
            for (column, _) in cells.filter(|(_, cell)| marks(cell) > 0) {
                let first = *first.get_or_insert(column);
                if first % 2 != column % 2 {
                    return None;
                }
                has_two_columns |= column != first;
                neighbours +=
                    usize::from(previous.replace(column).is_some_and(|it| it + 2 == column));
            }
        }
        let is_telling = has_two_columns || self.is_twice_the_header() == Some(true);
        first.filter(|_| is_telling).map(|first| (first % 2 == 1, neighbours))
    }
}
