//! How a program draws one row, and the styles that a line could be in.

use std::{collections::BTreeSet, rc::Rc};

use unicode_width::UnicodeWidthStr;

use crate::check::frames::symbols::{BLANK, Layout, Meaning, RowLabels, Split, meaning};

/// How far a row may be indented, in symbols.
const MAX_INDENT: usize = 40;
/// How many visible symbols may stand beside a row, as `-->` does.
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
    /// Whether blank cells are left off the end of a line.
    pub(super) is_trimmed: bool,
    /// Whether a row may follow a prompt on the same line.
    pub(super) follows_prompts: bool,
}

/// The cells of a row: a bit is set for each second symbol.
#[derive(Debug, Clone)]
pub(super) struct Row {
    /// Shared, since the search copies each row many times.
    pub(super) bits: Rc<Vec<u64>>,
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
        for plain in layouts() {
            let Some((label, symbols)) = plain.symbols(line) else { continue };
            for indent in 0..symbols.len().min(MAX_INDENT) {
                let layout = Layout { indent, ..plain.clone() };
                let fitted =
                    widths.iter().filter_map(|&cols| Self::fitted(&layout, &symbols, cols));
                // A label that is a cell is no label, as in `0 1 1 0`.
                let fitted = fitted
                    .filter(|style| label.is_empty() || !style.symbols.contains(&label.into()));
                styles.extend(
                    fitted.filter(|style| style.cells(line, style.can_be_trimmed()).is_some()),
                );
            }
        }
        styles
    }

    /// The styles in which `line` is a row of both symbols, with no margin but the sides of a box.
    pub(super) fn of_whole_line(line: &str) -> Vec<Self> {
        let lengths =
            layouts().filter_map(|layout| Some((layout.symbols(line)?.1.len(), layout.pitch)));
        let widths = lengths.flat_map(|(length, pitch)| {
            [0, 1, 2, 3].map(|margin| length.saturating_sub(margin).div_ceil(pitch))
        });
        let widths =
            Vec::from_iter(BTreeSet::from_iter(widths).into_iter().rev().filter(|&cols| cols > 0));
        let is_whole = |style: &Self| {
            let [before, after] = &style.layout.margins;
            let is_side = before == after
                && (before.is_empty()
                    || before != "0" && meaning(before) != Some(Meaning::Dead)
                    || !style.symbols.contains(before));
            is_side
                && style.layout.cells(line).is_some_and(|cells| cells.len() == style.cols)
                && !style.symbols[1].is_empty()
                && style.symbols.iter().any(|it| meaning(it) != Some(Meaning::Dead))
                && style.layout.indent
                    < style.layout.pitch + usize::from(!before.is_empty()) * style.layout.pitch
        };
        Self::candidates(line, &widths).into_iter().filter(is_whole).collect()
    }

    fn fitted(layout: &Layout, line: &[&str], cols: usize) -> Option<Self> {
        let Layout { indent: start, pitch, .. } = *layout;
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
        if layout.split == Split::DoubleColumns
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
        Some(Self {
            layout: Layout { margins: [before.concat(), after.concat()], ..layout.clone() },
            cols,
            symbols: symbols.map(String::from),
            is_trimmed: false,
            follows_prompts: false,
        })
    }

    /// Whether the two styles differ in nothing but their symbols.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        *self == Self { symbols: self.symbols.clone(), ..other.clone() }
    }

    /// Whether a line could be trimmed without losing anything but blank cells.
    pub(super) fn can_be_trimmed(&self) -> bool {
        matches!(self.layout.split, Split::Columns | Split::DoubleColumns)
            && self.symbols.contains(&BLANK.into())
            && self.layout.margins[1].is_empty()
    }

    /// `line` as a row, if it is one. A line that may have been cut short must have all its cells.
    pub(super) fn read(&self, line: &str, is_whole: bool) -> Option<Row> {
        let may_be_short = self.is_trimmed && is_whole;
        self.cells(line, may_be_short).or_else(|| {
            let mut cuts = self.follows_prompts.then(|| self.prompt_ends(line))?.into_iter();
            cuts.find_map(|cut| {
                let row = self.cells(&line[cut..], may_be_short)?;
                Some(Row { prompt_bytes: cut, is_evidence: false, ..row })
            })
        })
    }

    fn cells(&self, line: &str, may_be_short: bool) -> Option<Row> {
        let cells = self.layout.cells(line)?;
        let is_short = cells.len() < self.cols;
        if is_short && !may_be_short || cells.iter().skip(self.cols).any(|&cell| cell != BLANK) {
            return None;
        }
        let mut bits = vec![0u64; self.cols.div_ceil(64)];
        for col in 0..self.cols {
            let cell = cells.get(col).unwrap_or(&BLANK);
            let index = self.symbols.iter().position(|symbol| symbol == cell)?;
            bits[col / 64] |= (index as u64) << (col % 64);
        }
        let count: usize = bits.iter().map(|word| word.count_ones() as usize).sum();
        let is_mixed = 0 < count && count < self.cols;
        let is_evidence = is_mixed && (!is_short || cells.contains(&BLANK));
        Some(Row { bits: bits.into(), is_mixed, is_evidence, prompt_bytes: 0 })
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

/// The layouts to try, without their indents and margins. The simplest come first.
fn layouts() -> impl Iterator<Item = Layout> {
    let spaced = [(2, ""), (3, ""), (4, ""), (3, "[]()"), (4, "[]()")];
    let spaced =
        spaced.map(|(pitch, between)| Layout { pitch, between, ..Layout::plain(Split::Columns) });
    let unlabelled = Vec::from_iter(Split::ALL.map(Layout::plain).into_iter().chain(spaced));
    [RowLabels::None, RowLabels::Adjoining, RowLabels::Aligned].into_iter().flat_map(
        move |labels| {
            // Only where spaces are symbols does it matter in which column the cells start.
            let layouts = unlabelled.clone().into_iter();
            let layouts = layouts
                .filter(move |it| labels != RowLabels::Aligned || it.split == Split::Columns);
            layouts.map(move |layout| Layout { labels, ..layout })
        },
    )
}
