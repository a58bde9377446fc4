//! Groups rows into frames.

use super::style::Row;
use crate::board::{Grid, Size};

/// Where the lines are that look like rows and are not: a rule of `-` where `-` is also a dead
/// cell, the lid of a box, or an empty line where spaces are dead.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spacing {
    /// How many lines of any kind part two rows, as in a table.
    between_rows: usize,
    /// How many lines of one symbol come after text, before the first frame and before later ones.
    before_first: usize,
    after_text: usize,
    /// How many follow a frame.
    after_frame: usize,
}

impl Spacing {
    /// The simplest first.
    pub(super) fn all() -> Vec<Self> {
        let spacing = |n: usize| Self {
            between_rows: n / 64,
            before_first: n / 16 % 4,
            after_text: n / 4 % 4,
            after_frame: n % 4,
        };
        let mut all: Vec<_> = (0..128).map(spacing).collect();
        all.sort_by_key(|s| (s.between_rows, s.before_first + s.after_text + s.after_frame));
        all
    }
}

#[derive(Debug)]
pub(super) struct Grouper {
    size: Size,
    spacing: Spacing,
    /// The rows of the frame so far, and the line of the first.
    rows: Vec<Row>,
    pub(super) first_line: u64,
    spacers_left: usize,
    skips_left: usize,
    has_frame: bool,
    /// Whether skipped lines would have completed a frame before the first. Its rows are then the
    /// program's first frame, which must be judged, and the spacing is wrong.
    pub(super) has_lost_frame: bool,
    /// How many rows since the last frame have made no frame.
    stray_rows: usize,
    /// How many rows that are evidence have made no frame, in all.
    pub(super) stray_evidence: usize,
    /// Where rows first made no frame, after the first frame.
    pub(super) damaged_line: Option<u64>,
    /// Whether an empty line counts as a row, so that stray ones mean nothing.
    is_trimmed: bool,
}

impl Grouper {
    pub(super) fn new(size: Size, spacing: Spacing, is_trimmed: bool) -> Self {
        Self {
            size,
            spacing,
            rows: Vec::new(),
            first_line: 0,
            spacers_left: 0,
            skips_left: spacing.before_first,
            has_frame: false,
            has_lost_frame: false,
            stray_rows: 0,
            stray_evidence: 0,
            damaged_line: None,
            is_trimmed,
        }
    }

    /// Takes the next line, which is a row or else text. Returns the rows of a frame that it ends.
    pub(super) fn push(&mut self, line: u64, row: Option<Row>) -> Option<Vec<Row>> {
        let is_mixed = row.as_ref().is_some_and(|row| row.is_mixed);
        if std::mem::take(&mut self.spacers_left) > 0 {
            if !is_mixed {
                return None;
            }
            self.abandon();
        }
        let Some(row) = row else {
            self.abandon();
            let Spacing { after_text, before_first, .. } = self.spacing;
            self.skips_left = if self.has_frame { after_text } else { before_first };
            return None;
        };
        if row.prompt_bytes > 0 {
            self.abandon();
        } else if self.skips_left > 0 && !is_mixed {
            self.skips_left -= 1;
            return None;
        }
        if self.rows.is_empty() {
            self.first_line = line;
        }
        self.rows.push(row);
        if self.rows.len() < self.size.rows() {
            (self.skips_left, self.spacers_left) = (0, self.spacing.between_rows);
            return None;
        }
        (self.has_frame, self.stray_rows, self.skips_left) = (true, 0, self.spacing.after_frame);
        Some(std::mem::take(&mut self.rows))
    }

    fn abandon(&mut self) {
        if self.rows.is_empty() {
            return;
        }
        let has_mixed = self.rows.iter().any(|row| row.is_mixed && row.prompt_bytes == 0);
        self.stray_evidence += self.rows.iter().filter(|row| row.is_evidence).count();
        self.stray_rows += self.rows.len();
        let would_be_whole = self.rows.len() + self.spacing.before_first >= self.size.rows();
        self.has_lost_frame |= !self.has_frame && has_mixed && would_be_whole;
        let is_nearly_a_frame = !self.is_trimmed && self.stray_rows + 1 >= self.size.rows().max(5);
        if self.has_frame && (has_mixed || is_nearly_a_frame) {
            self.damaged_line.get_or_insert(self.first_line);
        }
        self.rows.clear();
    }

    /// The rows that the output ended in, too few for a frame.
    pub(super) fn unfinished(&self) -> &[Row] {
        &self.rows
    }
}

/// `blank` with its first rows filled in. `is_inverted` makes the first symbol the live one.
pub(super) fn grid_of(rows: &[Row], blank: &Grid, is_inverted: bool) -> Grid {
    let mut grid = blank.clone();
    for (index, row) in rows.iter().enumerate() {
        let words = grid.row_mut(index);
        for (word, bits) in words.iter_mut().zip(&*row.bits) {
            *word = if is_inverted { !bits } else { *bits };
        }
        if let Some(last) = words.last_mut() {
            *last &= blank.last_word_mask();
        }
    }
    grid
}
