//! How a program draws one row, and the styles that a line could be in.

use unicode_width::UnicodeWidthStr;

use crate::formats::symbols::{BLANK, Layout};

/// How far a row may be indented, in symbols.
const MAX_INDENT: usize = 40;
/// How many visible symbols may stand beside a row, as `Row 12` does.
const MAX_MARGIN: usize = 6;
/// The longest symbol, in characters, as in `False`.
const MAX_SYMBOL: usize = 6;
/// How many characters may lie between a prompt's last word and a row.
const MAX_PROMPT_END: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Style {
    layout: Layout,
    pub(super) cols: usize,
    /// The two symbols, in no special order. The second is empty if only one has been seen.
    pub(super) symbols: [String; 2],
    /// Where the first cell is among the line's symbols, and how far apart the cells are.
    start: usize,
    pitch: usize,
    /// The visible symbols before and after the cells, without any row number.
    margins: [String; 2],
    is_numbered: bool,
    /// Whether blank cells are left off the end of a line.
    pub(super) is_trimmed: bool,
    /// Whether a row may follow a prompt on the same line.
    pub(super) follows_prompts: bool,
}

/// The cells of a row: a bit is set for each second symbol.
#[derive(Debug, Clone)]
pub(super) struct Row {
    pub(super) bits: Vec<u64>,
    /// Whether both symbols occur. A line with only one may be no row, but a rule or a box's lid.
    pub(super) is_mixed: bool,
    /// Whether it shows that the style is the right one: both symbols are really there, and no
    /// prompt is, since `Generation 100` could pass for a prompt and a row.
    pub(super) is_evidence: bool,
    /// How many bytes of other text come before it.
    pub(super) prompt_bytes: usize,
}

impl Style {
    /// Every style in which `line` is a row of one of these widths.
    pub(super) fn candidates(line: &str, widths: &[usize]) -> Vec<Self> {
        let mut styles = Vec::new();
        for layout in Layout::ALL {
            let symbols = layout.split(line);
            let max_pitch = if layout == Layout::Columns { 4 } else { 1 };
            for start in 0..symbols.len().min(MAX_INDENT) {
                for (pitch, &cols) in
                    (1..=max_pitch).flat_map(|p| widths.iter().map(move |w| (p, w)))
                {
                    styles.extend(Self::fitted(layout, &symbols, start, pitch, cols));
                }
            }
        }
        styles
    }

    fn fitted(
        layout: Layout,
        line: &[&str],
        start: usize,
        pitch: usize,
        cols: usize,
    ) -> Option<Self> {
        let [before, after] = margins(line, start, pitch * cols)?;
        let mut cells = (0..cols).map(|col| line.get(start + col * pitch).unwrap_or(&BLANK));
        let first = *cells.next()?;
        let second = cells.find(|&&cell| cell != first).unwrap_or(&"");
        if cells.any(|&cell| cell != first && cell != *second) {
            return None;
        }
        let symbols =
            if second.is_empty() || first < *second { [first, second] } else { [second, first] };
        // Any short line would be a row if all its blank cells could be missing from its end.
        let mut present = line.iter().skip(start).step_by(pitch).take(cols);
        if symbols.iter().any(|symbol| symbol.chars().count() > MAX_SYMBOL)
            || symbols.contains(&BLANK) && !present.any(|&cell| cell == BLANK)
        {
            return None;
        }
        // Narrow symbols two columns apart are read more strictly as `Columns` with a pitch of 2.
        // And `*.` beside `.` is two cells of a wider row.
        let is_two_cells = |a: &str, b: &str| !b.is_empty() && a.contains(b);
        if layout == Layout::DoubleColumns
            && (symbols.iter().all(|symbol| symbol.width() < 2)
                || is_two_cells(symbols[0], symbols[1])
                || is_two_cells(symbols[1], symbols[0]))
        {
            return None;
        }
        // A cell in the margin means that the row is longer, unless it is the side of a box.
        let is_cell = |symbol: &&str| symbols.contains(symbol);
        let is_box = before.len() == 1 && before == after;
        if !is_box && before.iter().chain(&after).any(is_cell) || symbols == [BLANK, ""] {
            return None;
        }
        let is_numbered = !is_box && before.iter().any(|symbol| is_number(symbol));
        let style = Self {
            layout,
            cols,
            symbols: symbols.map(String::from),
            start,
            pitch,
            margins: joined([before, after], is_numbered),
            is_numbered,
            is_trimmed: false,
            follows_prompts: false,
        };
        style.cells(line, start, style.can_be_trimmed())?;
        Some(style)
    }

    /// Whether the two styles differ in nothing but their symbols.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        *self == Self { symbols: self.symbols.clone(), ..other.clone() }
    }

    /// Whether a line could be trimmed without losing anything but blank cells.
    pub(super) fn can_be_trimmed(&self) -> bool {
        matches!(self.layout, Layout::Columns | Layout::DoubleColumns)
            && self.symbols.contains(&BLANK.into())
            && self.margins[1].is_empty()
    }

    /// `line` as a row, if it is one. A line that may have been cut short must have all its cells.
    pub(super) fn read(&self, line: &str, is_whole: bool) -> Option<Row> {
        let may_be_short = self.is_trimmed && is_whole;
        self.read_alone(line, may_be_short).or_else(|| {
            let mut cuts = self.follows_prompts.then(|| self.prompt_ends(line))?.into_iter();
            cuts.find_map(|cut| {
                let row = self.read_alone(&line[cut..], may_be_short)?;
                Some(Row { prompt_bytes: cut, is_evidence: false, ..row })
            })
        })
    }

    fn read_alone(&self, line: &str, may_be_short: bool) -> Option<Row> {
        let symbols = self.layout.split(line);
        // Row numbers may grow longer.
        let slack = if self.is_numbered { 2 } else { 0 };
        let others = (1..=slack).flat_map(|by| [self.start + by, self.start.saturating_sub(by)]);
        let mut starts = std::iter::once(self.start).chain(others);
        starts.find_map(|start| self.cells(&symbols, start, may_be_short))
    }

    fn cells(&self, line: &[&str], start: usize, may_be_short: bool) -> Option<Row> {
        let is_short = line.len() <= start + (self.cols - 1) * self.pitch;
        let margins = margins(line, start, self.pitch * self.cols)?;
        if is_short && !may_be_short || joined(margins, self.is_numbered) != self.margins {
            return None;
        }
        let mut bits = vec![0u64; self.cols.div_ceil(64)];
        let mut groups = line.get(start..).unwrap_or_default().chunks(self.pitch);
        for col in 0..self.cols {
            let (cell, gap) = groups.next().and_then(<[_]>::split_first).unwrap_or((&BLANK, &[]));
            let is_second = *cell == self.symbols[1];
            if !is_second && *cell != self.symbols[0]
                || gap.iter().any(|g| *g != BLANK && g != cell)
            {
                return None;
            }
            bits[col / 64] |= u64::from(is_second) << (col % 64);
        }
        let count: usize = bits.iter().map(|word| word.count_ones() as usize).sum();
        let is_mixed = 0 < count && count < self.cols;
        let mut present = line.iter().skip(start).step_by(self.pitch);
        let is_evidence = is_mixed && (!is_short || present.any(|&cell| cell == BLANK));
        Some(Row { bits, is_mixed, is_evidence, prompt_bytes: 0 })
    }

    /// The places where a prompt in `line` could end, the likeliest first.
    fn prompt_ends(&self, line: &str) -> Vec<usize> {
        let is_prose = |c: char| c.is_alphabetic() && !self.symbols.iter().any(|s| s.contains(c));
        let Some(last_letter) = line.rfind(is_prose) else { return Vec::new() };
        let offsets = line[last_letter..].char_indices().skip(1).take(MAX_PROMPT_END);
        let mut ends: Vec<_> = offsets.map(|(offset, _)| last_letter + offset).collect();
        let is_usual = |&end: &usize| [": ", "? ", "> "].iter().any(|s| line[..end].ends_with(s));
        let usual = ends.iter().copied().find(is_usual);
        ends.retain(|_| !self.is_trimmed);
        usual.into_iter().chain(ends.into_iter().rev()).collect()
    }
}

/// The visible symbols before and after the `length` symbols from `start`, if they are few.
fn margins<'a>(line: &[&'a str], start: usize, length: usize) -> Option<[Vec<&'a str>; 2]> {
    let visible = |symbols: &[&'a str]| {
        let visible = symbols.iter().copied().filter(|&symbol| symbol != BLANK);
        Some(visible.take(MAX_MARGIN + 1).collect::<Vec<_>>()).filter(|v| v.len() <= MAX_MARGIN)
    };
    let after = visible(line.get(start + length..).unwrap_or_default())?;
    Some([visible(&line[..start.min(line.len())])?, after])
}

fn joined([mut before, after]: [Vec<&str>; 2], is_numbered: bool) -> [String; 2] {
    before.retain(|symbol| !(is_numbered && is_number(symbol)));
    [before.concat(), after.concat()]
}

fn is_number(symbol: &str) -> bool {
    symbol.bytes().all(|byte| byte.is_ascii_digit())
}
