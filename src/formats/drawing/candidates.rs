//! Chooses a drawing's layout: each candidate is scored on the first lines, and the best is taken.

use unicode_width::UnicodeWidthStr;

use super::{header::Header, legend::is_dead_alone, line::marks, tally};
use crate::formats::symbols::{BLANK, Layout, Split, inside_box};

/// One way to read the first lines.
pub(super) struct Candidate {
    pub(super) layout: Layout,
    /// The two or fewer symbols seen, of which one may be [`BLANK`].
    pub(super) symbols: Vec<String>,
    /// The warning to give, if another reading is possible too.
    pub(super) doubt: Option<&'static str>,
    score: Score,
}

/// The fields are compared in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    /// Whether the rows are as wide as the header says. Without a header, none fits.
    fits_header: bool,
    evidence: Evidence,
}

/// How strongly the rows themselves speak for a layout.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    /// `XX  XX` could be doubled cells, but letters are seldom doubled.
    Unlikely,
    /// Any drawing in one symbol can be read with a space for each dead cell.
    Possible,
    Likely,
    /// `██  ██` is doubled, and `X,,X` is in fields.
    Sure,
}

/// A drawing's rows, some of which may be blank, and what else is known of it.
pub(super) struct Sample<'a> {
    /// What the symbols are found with: `Characters`, or `Words`.
    pub(super) split: Split,
    /// The visible symbols.
    pub(super) symbols: Vec<String>,
    pub(super) rows: Vec<&'a str>,
    header: Option<Header>,
    alive: Option<&'a str>,
}

impl<'a> Sample<'a> {
    /// `lines` may also be titles and headers. `alive` is the value of `--alive`.
    pub(super) fn new(lines: &'a [String], alive: Option<&'a str>, header: Option<Header>) -> Self {
        let split = if tally::has_words(lines, alive) { Split::Words } else { Split::Characters };
        let symbols = tally::symbols(lines, split, alive);
        let is_cell = |cell: &&str| symbols.iter().any(|own| own.eq_ignore_ascii_case(cell));
        let rows = lines.iter().map(String::as_str);
        let mut rows: Vec<_> = rows.filter(|line| split.split(line).iter().all(is_cell)).collect();
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        Self { split, symbols, rows, header, alive }
    }

    /// Of equals, the first.
    pub(super) fn best(&self) -> Candidate {
        let others = [self.fields(), self.columns(), self.spaced_columns(), self.doubled()];
        let others = others.into_iter().flatten().filter(|_| self.split == Split::Characters);
        others
            .fold(self.visible(), |best, other| if other.score > best.score { other } else { best })
    }

    /// `X--X` or `X - - X`, or in one symbol a solid block, `X X` above `X X`: spaces mean nothing.
    fn visible(&self) -> Candidate {
        let (evidence, doubt) = match &self.symbols[..] {
            [only] if self.is_solid(only) => (Evidence::Likely, self.doubt_of_solid(only)),
            [] | [_] => (Evidence::Unlikely, None),
            _ => (Evidence::Likely, None),
        };
        let mut candidate = self.candidate(Layout::plain(self.split), evidence, doubt);
        candidate.score.fits_header &= evidence == Evidence::Likely;
        candidate
    }

    /// `X,,X`, `| X |   |` or `[X][ ]`: an empty field is a dead cell.
    fn fields(&self) -> Option<Candidate> {
        let has_inner_bars = self.unboxed().any(|row| row.contains(['|', '│', ':', ']']));
        if self.symbols.len() == 2 || !has_inner_bars && !self.has_delimiters() {
            return None;
        }
        let is_bare = |row: &&str| inside_box(row).is_none() && !row.contains(']');
        let doubt = (!self.has_delimiters() && self.rows.iter().all(is_bare))
            .then_some("`|` and `:` were read as lines between cells, not as cells");
        let mut candidate = self.candidate(Layout::plain(Split::Fields), Evidence::Sure, doubt);
        candidate.score.fits_header = self.header.is_some();
        Some(candidate)
    }

    /// `X  X`: each space is a dead cell.
    fn columns(&self) -> Option<Candidate> {
        let has_spaces = self.rows.iter().any(|row| row.contains(' '));
        let doubt = self
            .alternate_columns()
            .map(|_| "every space was read as a dead cell; a first line of `ROWS COLS` settles it");
        (self.symbols.len() == 1 || self.symbols.is_empty() && has_spaces)
            .then(|| self.candidate(Layout::plain(Split::Columns), Evidence::Possible, doubt))
    }

    /// `X     X` above `  X X`: a space is a dead cell, and a gap stands beside each cell.
    fn spaced_columns(&self) -> Option<Candidate> {
        let is_narrow = matches!(&self.symbols[..], [only] if only.width() < 2);
        let (indent, neighbours) = self.alternate_columns().filter(|_| is_narrow)?;
        let evidence = if neighbours >= 2 { Evidence::Likely } else { Evidence::Unlikely };
        let layout = Layout { indent, pitch: 2, ..Layout::plain(Split::Columns) };
        Some(self.candidate(layout, evidence, Some(SPACES_AS_GAPS)))
    }

    /// `██  ██` or `██░░██`: each cell is drawn twice, to make it square.
    fn doubled(&self) -> Option<Candidate> {
        let is_paired = |row: &str| {
            let cells = Split::Columns.split(row.trim_end());
            cells.chunks(2).all(|pair| pair.first() == pair.get(1))
        };
        let has_gaps = self.symbols.len() == 2 && self.rows.iter().any(|row| row.contains(' '));
        if self.symbols.is_empty() || has_gaps || !self.drawn().all(is_paired) {
            return None;
        }
        let is_block =
            self.drawn().any(|row| row.contains(|c| ('\u{2580}'..='\u{259f}').contains(&c)));
        let evidence = if is_block { Evidence::Sure } else { Evidence::Unlikely };
        let doubt =
            "each cell was read as two characters wide; a first line of `ROWS COLS` settles it";
        Some(self.candidate(Layout::plain(Split::DoubleColumns), evidence, Some(doubt)))
    }

    fn candidate(
        &self,
        layout: Layout,
        evidence: Evidence,
        doubt: Option<&'static str>,
    ) -> Candidate {
        let rows: Vec<_> = self.rows.iter().filter_map(|row| layout.cells(row)).collect();
        let mut symbols = self.symbols.clone();
        let has_blank_rows =
            layout.split == Split::DoubleColumns && self.drawn().count() < rows.len();
        let has_blanks = layout.split == Split::Columns
            || has_blank_rows
            || rows.iter().any(|row| row.contains(&BLANK));
        if has_blanks && symbols.len() < 2 {
            symbols.push(BLANK.into());
        }
        // Blanks may be missing from the ends of the rows, and there may be a stray one.
        let fits = |Header { cols, .. }| {
            let width = rows.iter().map(Vec::len).max().unwrap_or(0) as u64;
            let is_wide = layout.pitch == 2 || layout.split == Split::DoubleColumns;
            let in_columns = self.unboxed().map(|row| Split::Columns.split(row).len() as u64).max();
            let is_too_wide = in_columns > Some(cols + u64::from(cols > 2));
            match is_wide {
                true => is_too_wide && width <= cols + 1,
                false => width == cols || has_blanks && width == cols + 1 && !is_too_wide,
            }
        };
        let fits_header = self.header.is_some_and(fits);
        let doubt = doubt.filter(|_| !fits_header);
        Candidate { layout, symbols, doubt, score: Score { fits_header, evidence } }
    }

    fn unboxed(&self) -> impl Iterator<Item = &'a str> {
        self.rows.iter().map(|row| inside_box(row).unwrap_or(row))
    }

    fn drawn(&self) -> impl Iterator<Item = &'a str> {
        self.unboxed().filter(|row| marks(row) > 0)
    }

    pub(super) fn has_delimiters(&self) -> bool {
        let any_has = |marks: &[char]| self.rows.iter().any(|row| row.contains(marks));
        let mut tab_fields = self.rows.iter().flat_map(|row| row.split('\t'));
        any_has(&[',', ';']) || any_has(&['\t']) && tab_fields.all(|field| marks(field) <= 1)
    }

    /// Whether every row starts in the same column and has no gaps, as in a plaintext file.
    pub(super) fn is_flush(&self) -> bool {
        let indent = |row: &str| row.len() - row.trim_start().len();
        let first = self.drawn().next().map(indent);
        !self.has_delimiters()
            && self
                .drawn()
                .all(|row| Some(indent(row)) == first && row.split_whitespace().count() == 1)
    }

    /// Whether every cell is `symbol`, so that the spaces are not cells.
    fn is_solid(&self, symbol: &str) -> bool {
        let Some(first) = self.drawn().next() else { return false };
        let width = marks(first);
        let has_blank_rows = self.drawn().count() < self.rows.len();
        if self.alive == Some(BLANK) || self.drawn().any(|row| marks(row) != width) {
            return false;
        }
        if let Some(header) = self.header.filter(|header| header.cols == width as u64) {
            return !has_blank_rows
                || self.drawn().count() as u64 == header.rows
                || is_dead_alone(symbol);
        }
        let gaps = first.split_whitespace().count() - 1;
        let is_spaced = gaps > 0 && gaps + 1 == width && !first.trim().contains("  ");
        let is_even =
            (gaps == 0 || is_spaced) && self.drawn().all(|row| row.trim_end() == first.trim_end());
        if self.alive != Some(symbol) && (symbol == "1" || is_dead_alone(symbol)) {
            let is_uniform = self.drawn().all(|row| row.trim() == first.trim());
            return is_even || symbol != "1" && width > 1 && is_uniform && gaps + 1 == width;
        }
        let has_margin = first.starts_with(' ') || !is_spaced && first.ends_with(' ');
        let header_counts_spaces = is_spaced && self.header.is_some();
        is_even && !has_margin && !has_blank_rows && !header_counts_spaces
    }

    fn doubt_of_solid(&self, symbol: &str) -> Option<&'static str> {
        if self.split == Split::Words {
            return None;
        } else if !is_dead_alone(symbol) {
            return (symbol != "1" && !self.is_flush()).then_some(SPACES_AS_GAPS);
        }
        let is_odd =
            |row: &&str| row.starts_with(' ') && symbol != "0" || inside_box(row).is_some();
        self.rows.iter().any(is_odd).then_some(
            "only one symbol was found, so the board is empty; if it is alive, use --alive SYMBOL",
        )
    }

    /// If the live cells are all in even columns or all in odd ones, as they are when a space
    /// follows each cell, gives 0 or 1 for which, and counts the cells that would be neighbours.
    fn alternate_columns(&self) -> Option<(usize, usize)> {
        let live_columns = |row| {
            let cells = Split::Columns.split(row).into_iter().enumerate();
            Vec::from_iter(cells.filter(|(_, cell)| marks(cell) > 0).map(|(column, _)| column))
        };
        let rows = Vec::from_iter(self.drawn().map(live_columns));
        let (columns, pairs) =
            (|| rows.iter().flatten(), rows.iter().flat_map(|row| row.windows(2)));
        let first = columns().next()?;
        let is_telling = columns().any(|column| column != first) || self.header.is_some();
        (is_telling && columns().all(|column| column % 2 == first % 2))
            .then(|| (first % 2, pairs.filter(|pair| pair[0] + 2 == pair[1]).count()))
    }
}

const SPACES_AS_GAPS: &str =
    "a space after each cell was read as a gap; a first line of `ROWS COLS` settles it";
