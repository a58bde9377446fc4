//! Finds the frames in whatever a program printed.
//!
//! The board's size is known, so a frame is that many rows of that many cells, in two symbols.
//! `search` learns how they are drawn from a sample of the first `lines`. The rest is then read a
//! line at a time: `style` makes a row of a line, `grouping` makes a frame of rows, and `label`
//! reads the text in between.

mod decode;
mod grouping;
mod label;
mod lines;
mod search;
mod sizes;
mod style;
pub(crate) mod symbols;
mod template;

use std::io::Read;

use self::{
    grouping::{Grouper, grid_of},
    label::{Headings, hash_letters},
    lines::{Line, Lines},
    search::{Drawing, Search},
    style::Row,
    template::Template,
};
use super::{
    assignment::{Assignment, area},
    report::Symbols,
    suspects::Suspects,
};
use crate::{board::Grid, formats::ReadError};
pub(super) use label::{Label, label_in};
pub(super) use sizes::likely_sizes;

/// A sample has room for this many lines and bytes, and for two or three frames besides.
const SAMPLE_LINES: usize = 300;
const SAMPLE_BYTES: usize = 64 << 10;
/// How many samples, each overlapping the last by half, are searched for the first frame.
const MAX_SAMPLES: usize = 40;
/// Room for a cell that has colour codes on both sides.
const MAX_CELL_BYTES: usize = 48;

#[derive(Debug)]
pub(super) struct Frame {
    pub(super) cells: Grid,
    /// The line of its first row.
    pub(super) line: u64,
    /// The last label since the frame before.
    pub(super) label: Option<Label>,
    /// A hash of the letters printed since the frame before, if there were any.
    pub(super) words: Option<u64>,
}

impl Frame {
    /// Whether its label says that a run starts or ends with it.
    pub(super) fn is_end(&self) -> bool {
        matches!(self.label, Some(Label::Initial | Label::Final))
    }
}

pub(super) struct Frames<'a> {
    lines: Lines<'a>,
    drawing: Drawing,
    template: Option<Template>,
    grouper: Grouper,
    headings: Headings,
    lines_since_frame: usize,
}

impl<'a> Frames<'a> {
    /// `None` if the output has no frame.
    pub(super) fn find(
        output: impl Read + 'a,
        assignment: &Assignment,
        suspects: &Suspects,
    ) -> Result<Option<Self>, ReadError> {
        let (size, cells) = (assignment.start.size(), area(&assignment.start) as usize);
        let side = size.rows().max(size.cols());
        let max_line_bytes = SAMPLE_BYTES + (MAX_CELL_BYTES * side).max(8 * cells.min(1 << 16));
        let mut lines = Lines::new(output, max_line_bytes)?;
        let search = Search::new(assignment, suspects);
        let mut sample = Vec::<Line>::new();
        for _ in 0..MAX_SAMPLES {
            let mut bytes: usize = sample.iter().map(|line| line.text.len()).sum();
            let mut has_ended = false;
            while !has_ended
                && sample.len() < SAMPLE_LINES + 4 * side
                && bytes < SAMPLE_BYTES + 24 * cells
            {
                let line = lines.next()?;
                has_ended = line.is_none();
                bytes += line.as_ref().map_or(0, |line| line.text.len());
                sample.extend(line);
            }
            if let Some(drawing) = search.best(&sample) {
                lines.put_back(sample);
                let Drawing { blank, spacing, style, .. } = &drawing;
                let grouper = Grouper::new(blank.size(), *spacing, style.is_trimmed);
                return Ok(Some(Self {
                    lines,
                    drawing,
                    template: None,
                    grouper,
                    headings: Headings::default(),
                    lines_since_frame: 0,
                }));
            }
            if has_ended {
                break;
            }
            sample.drain(..sample.len().div_ceil(2));
        }
        Ok(None)
    }

    pub(super) fn next(&mut self) -> Result<Option<Frame>, ReadError> {
        let (mut label, mut words) = (None, None::<u64>);
        while let Some(Line { text, number, is_whole, .. }) = self.lines.next()? {
            let row = self.read_row(&text, is_whole);
            let prose = row.as_ref().map_or(&text[..], |row| &text[..row.prompt_bytes]);
            let new_label = label_in(prose);
            self.headings.take_line(number, prose, new_label, row.is_some());
            (label, words) = (new_label.or(label), hash_letters(words, prose));
            self.lines_since_frame += 1;
            // Output that never ends is cut off anywhere, so half a row at the end is no fault.
            if (row.is_some() || is_whole)
                && let Some(rows) = self.grouper.push(number, row)
            {
                self.lines_since_frame = 0;
                self.headings.end_frame(label);
                let cells = grid_of(&rows, &self.drawing.blank, self.drawing.is_inverted);
                return Ok(Some(Frame { cells, line: self.grouper.first_line, label, words }));
            }
        }
        Ok(None)
    }

    fn read_row(&mut self, line: &str, is_whole: bool) -> Option<Row> {
        let style = &self.drawing.style;
        if let Some(template) = &self.template {
            return template.read(line).or_else(|| style.read(line, is_whole));
        }
        let row = style.read(line, is_whole)?;
        self.template = Template::of(line, &row, &style.symbols, style.cols);
        Some(row)
    }

    pub(super) fn symbols(&self) -> Symbols {
        let [mut dead, mut alive] = self.drawing.style.symbols.clone();
        if self.drawing.is_inverted {
            (dead, alive) = (alive, dead);
        }
        Symbols { dead, alive: Some(alive).filter(|alive| !alive.is_empty()) }
    }

    /// Whether the output that has been read ends with no more than part of a frame.
    pub(super) fn ends_in_frames(&self) -> bool {
        self.lines_since_frame <= 2 * self.drawing.blank.size().rows() + 100
    }

    /// Where a frame should be, if the output ends with the next one's label and other text.
    pub(super) fn missing_frame(&self) -> Option<u64> {
        self.headings.missing_frame()
    }

    /// Where there are rows that make no frame. The output may end in the first rows of `next`.
    pub(super) fn damaged_line(&self, next: &Grid) -> Option<u64> {
        let rows = self.grouper.unfinished();
        let ends_badly = self.drawing.blank.size() == next.size()
            && rows.iter().any(|row| row.is_mixed)
            && grid_of(rows, next, self.drawing.is_inverted) != *next;
        self.grouper.damaged_line.or(ends_badly.then_some(self.grouper.first_line))
    }
}
