//! Stacks rows into frames of a known size, a line at a time.

use super::{
    Frame, Symbols, grid_of, is_mixed,
    label::{Caption, Label},
    row::RowStyle,
    screen::Line,
};
use crate::board::Grid;

/// How a board of known size is drawn.
#[derive(Debug, Clone)]
pub(in crate::check) struct Layout {
    pub(super) style: RowStyle,
    pub(super) rows: usize,
    /// A divider is a line such as `-----`, which may look like a row.
    pub(super) has_dividers_between_rows: bool,
    /// How many stand above a frame: after text, and straight after another frame.
    pub(super) dividers_after_text: usize,
    pub(super) dividers_after_frame: usize,
}

/// How an output ends, after its last frame.
#[derive(Debug, Default)]
pub(in crate::check) struct Remains {
    /// Where there are rows that made no frame.
    pub(in crate::check) damage: Option<u64>,
    /// The first rows of a frame that was cut off, and their line.
    pub(in crate::check) unfinished: Option<(Grid, u64)>,
    /// The line after the last frame, if the next has its heading but no rows.
    pub(in crate::check) missing_frame: Option<u64>,
    pub(in crate::check) lines: usize,
}

pub(in crate::check) struct Stack {
    layout: Layout,
    rows: Vec<Vec<bool>>,
    first_line: Option<u64>,
    dividers_left: usize,
    is_below_a_row: bool,
    caption: Caption,
    last_caption: Option<Caption>,
    /// If the first frame has no label above it, the labels may stand under the frames.
    has_labels_above: bool,
    damage: Option<u64>,
    page: u64,
    /// A screen that is drawn over holds one frame.
    is_page_full: bool,
    line_count: u64,
    lines_since_frame: usize,
}

impl Stack {
    pub(in crate::check) fn new(layout: Layout) -> Self {
        Self {
            dividers_left: layout.dividers_after_text,
            layout,
            rows: Vec::new(),
            first_line: None,
            is_below_a_row: false,
            caption: Caption::default(),
            last_caption: None,
            has_labels_above: false,
            damage: None,
            page: 0,
            is_page_full: false,
            line_count: 0,
            lines_since_frame: 0,
        }
    }

    pub(in crate::check) fn symbols(&self) -> Symbols {
        self.layout.style.symbols()
    }

    /// Where dead cells are not printed, nothing shows where the board ends.
    pub(in crate::check) fn has_unseen_edges(&self) -> bool {
        self.layout.style.is_ragged()
    }

    /// The frame that `line` completes, if any.
    pub(in crate::check) fn push(&mut self, line: &Line) -> Option<Frame> {
        let row = self.layout.style.read(line);
        match &row {
            Some(row) if row.prompt.is_empty() => {}
            Some(row) => self.caption.add_line(&row.prompt),
            None => self.caption.add_line(&line.text()),
        }
        self.push_cells(line, row.as_ref().map(|row| &row.cells[..]))
    }

    /// `row` has the cells of `line`, if it is a row.
    pub(super) fn push_cells(&mut self, line: &Line, row: Option<&[bool]>) -> Option<Frame> {
        self.line_count += 1;
        self.lines_since_frame += 1;
        if line.is_redrawn && line.page != self.page {
            self.begin_page();
        }
        self.page = line.page;
        if line.is_redrawn && self.is_page_full {
            return None;
        }
        let is_below_a_row = std::mem::take(&mut self.is_below_a_row) && !self.rows.is_empty();
        let may_be_divider = !row.is_some_and(is_mixed);
        if may_be_divider && self.layout.has_dividers_between_rows && is_below_a_row {
            return None;
        }
        match row {
            None => self.break_off(),
            Some(_) if may_be_divider && self.dividers_left > 0 => self.dividers_left -= 1,
            Some(row) => return self.add_row(line, row),
        }
        None
    }

    fn begin_page(&mut self) {
        self.rows.clear();
        self.dividers_left = self.layout.dividers_after_text;
        self.is_page_full = false;
    }

    fn add_row(&mut self, line: &Line, row: &[bool]) -> Option<Frame> {
        if self.rows.is_empty() {
            self.first_line = line.number;
        }
        self.rows.push(row.to_vec());
        self.dividers_left = 0;
        self.is_below_a_row = true;
        if self.rows.len() < self.layout.rows { None } else { self.end_frame(line) }
    }

    /// Text has come between the rows. After the first frame, that is damage.
    fn break_off(&mut self) {
        if self.last_caption.is_some() && self.rows.iter().any(|row| is_mixed(row)) {
            self.damage = self.damage.or(Some(self.first_line.unwrap_or(self.line_count)));
        }
        self.rows.clear();
        self.dividers_left = self.layout.dividers_after_text;
    }

    fn end_frame(&mut self, line: &Line) -> Option<Frame> {
        let cells = grid_of(&std::mem::take(&mut self.rows))?;
        let caption = std::mem::take(&mut self.caption);
        if self.last_caption.replace(caption).is_none() {
            self.has_labels_above =
                matches!(caption.label, Some(Label::Initial | Label::Number(0 | 1)));
        }
        self.dividers_left = self.layout.dividers_after_frame;
        self.is_page_full = true;
        self.lines_since_frame = 0;
        Some(Frame {
            cells,
            line: self.first_line,
            caption,
            answers: line.answers,
            is_redrawn: line.is_redrawn,
            damage: self.damage.take(),
        })
    }

    pub(in crate::check) fn remains(&self) -> Remains {
        let has_rows = self.rows.iter().any(|row| is_mixed(row));
        let line = self.first_line.unwrap_or(self.line_count);
        let is_missing = self.last_caption.is_some_and(|last| self.caption.lacks_its_frame(&last));
        let next_line = self.line_count + 1 - self.lines_since_frame as u64;
        Remains {
            damage: self.damage,
            unfinished: grid_of(&self.rows).filter(|_| has_rows).map(|rows| (rows, line)),
            missing_frame: (is_missing && self.has_labels_above).then_some(next_line),
            lines: self.lines_since_frame,
        }
    }
}
