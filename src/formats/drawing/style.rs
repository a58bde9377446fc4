//! Learns how a drawing is laid out from its first lines, and tells its rows from other lines.

use super::{
    candidates::{Candidate, Sample},
    header::Header,
    line::{
        cleaned, fields, has_word, is_prose_comment, is_separator, marks, starts_with_hash,
        without_comment, without_prose,
    },
};
use crate::formats::symbols::{
    BLANK, Layout, RowLabels, Split, inside_box, is_border,
    labels::{column_labels, labelled_rows, split_row_label},
    normalised,
};

const SAMPLE_BYTES: usize = 16 << 10;

/// The whole lines at the start of `text`, or the start of its first line if that is very long.
pub(in crate::formats) fn sample(text: &str) -> &str {
    let start = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let end = start.trim_end().rfind('\n').filter(|_| start.len() < text.len());
    // A short line, such as a header, does not stand for the very long one below it.
    end.filter(|&end| end > SAMPLE_BYTES / 4).map_or(start, |end| &start[..=end])
}

/// How a drawing is laid out.
pub(in crate::formats) struct Style {
    pub(super) layout: Layout,
    /// The two or fewer symbols seen, of which one may be [`BLANK`].
    pub(super) symbols: Vec<String>,
    /// The number of cells in a usual row.
    pub(super) width: usize,
    pub(super) is_boxed: bool,
    /// The rows hold something besides cells and separators, so each is split as a whole line.
    pub(super) is_decorated: bool,
    /// The rows leave out their last dead cells.
    pub(super) is_ragged: bool,
    /// The rows start in one column, and their cells touch.
    is_flush: bool,
    /// What had to be guessed about the spacing.
    pub(super) guess: Option<&'static str>,
}

impl Style {
    /// `text` starts at the drawing or at its titles, and `alive` is the value of `--alive`.
    pub(in crate::formats) fn of(text: &str, alive: Option<&str>) -> Self {
        Self::below_header(text, alive, None)
    }

    pub(super) fn below_header(text: &str, alive: Option<&str>, header: Option<Header>) -> Self {
        let (text, alive) = (sample(text), alive.map(normalised));
        let raw_lines =
            text.lines().filter(|line| !is_prose_comment(line) && !line.starts_with('!'));
        let mut lines: Vec<String> =
            raw_lines.map(cleaned).filter(|line| !is_border(line)).collect();
        let labelled = labelled_rows(&lines);
        let has_row_labels = labelled.is_some();
        lines = labelled.unwrap_or(lines);
        let boxed = lines.iter().filter(|line| inside_box(line).is_some()).count();
        let is_boxed = 5 * boxed >= lines.iter().filter(|line| marks(line) > 0).count().max(1);
        lines.retain(|line| !is_boxed || inside_box(line).is_some());

        let sample = Sample::new(&lines, alive, header);
        let Candidate { mut layout, mut symbols, doubt, .. } = sample.best();
        let (rows, is_flush) = (&sample.rows, sample.is_flush());
        let drawn_rows = rows.iter().filter(|row| marks(row) > 0);
        let mut widths =
            Vec::from_iter(drawn_rows.filter_map(|row| Some(layout.cells(row)?.len())));
        widths.sort_unstable();

        let has = |symbol: &str| symbols.iter().any(|own| own == symbol);
        let has_comments =
            || text.lines().any(|line| (1..line.len()).contains(&without_prose(line).len()));
        let is_decorated = has_row_labels
            || text.contains(['\x1b', '\u{fe0e}', '\u{fe0f}'])
            || text.contains("[]") && has("█")
            || has("#") && has_comments()
            || rows.iter().any(|row| marks(row) != Split::Characters.split(row).len());
        if !is_decorated && layout.split == Split::Fields && sample.has_delimiters() {
            // A plain spreadsheet goes to the fast row reader, which knows about empty fields.
            (layout, symbols) = (Layout::plain(Split::Characters), sample.symbols.clone());
        }
        let is_ragged = header.is_none() && is_flush && omits_last_dots(&sample);
        layout.labels = if has_row_labels { RowLabels::Adjoining } else { RowLabels::None };
        Self {
            is_decorated: is_decorated || is_ragged || layout.split != Split::Characters,
            width: widths.get(widths.len() / 2).copied().unwrap_or(0),
            layout,
            symbols,
            is_boxed,
            is_ragged,
            is_flush,
            guess: doubt,
        }
    }

    pub(super) fn has_row_labels(&self) -> bool {
        self.layout.labels != RowLabels::None
    }

    /// How to count the symbols that can be seen on a line.
    pub(super) fn visible_split(&self) -> Split {
        if self.layout.split == Split::Words { Split::Words } else { Split::Characters }
    }

    pub(in crate::formats) fn has(&self, symbol: &str) -> bool {
        self.symbols.iter().any(|own| own.eq_ignore_ascii_case(symbol))
    }

    pub(in crate::formats) fn has_two_symbols(&self) -> bool {
        self.symbols.len() == 2
    }

    /// Whether `line` would make a row of the usual width.
    pub(in crate::formats) fn is_as_wide(&self, line: &str) -> bool {
        self.layout.cells(line).is_some_and(|cells| cells.len() == self.width)
    }

    /// Whether spaces are cells, so that a row's end may not be visible.
    pub(in crate::formats) fn has_blank_cells(&self) -> bool {
        self.layout.split != Split::Fields && self.has(BLANK)
    }

    /// Whether the plaintext reader would take the rows, which `text` starts with, as they are meant.
    pub(in crate::formats) fn suits_plaintext(&self, text: &str) -> bool {
        let is_allowed = |symbol: &String| [".", "O", "o", "*", BLANK].contains(&symbol.as_str());
        let has_dots =
            || text.lines().any(|line| !line.starts_with(['!', '#']) && line.contains('.'));
        let is_plain = !self.is_boxed && !self.has_row_labels() && !sample(text).contains('\x1b');
        let has_gaps = || sample(text).lines().next().is_some_and(|row| fields(row).count() > 1);
        match self.symbols.len() {
            0 => true,
            _ if !is_plain || !self.symbols.iter().all(is_allowed) => false,
            _ if self.has(".") && !self.has(BLANK) => !has_gaps(),
            2 if !self.has(BLANK) => has_dots(),
            _ => self.is_flush,
        }
    }

    /// Whether the first line of `text` is a flat list, or has cells in groups, as in `010;101`.
    pub(super) fn may_be_many_rows(&self, text: &str) -> bool {
        let line = cleaned(text.lines().next().unwrap_or(""));
        let parts = line.split(';').filter(|part| marks(part) > 0).count();
        let is_grouped = |groups: usize| (2..self.width).contains(&groups);
        !self.has(BLANK)
            && (line.starts_with(['[', '{']) && !line.contains("][")
                || is_grouped(parts)
                || is_grouped(Split::Words.split(&line).len()))
    }

    pub(in crate::formats) fn is_column_labels(&self, line: &str) -> bool {
        column_labels(&cleaned(line)).is_some_and(|count| {
            let fits = count == self.width || self.has_row_labels() && count == self.width + 1;
            (fits || self.has(BLANK) && count > self.width) && (count > 2 || self.has_row_labels())
        })
    }

    /// Whether `line` starts with `#`, and is not a row of a drawing in `#`.
    pub(in crate::formats) fn is_comment(&self, line: &str) -> bool {
        let is_row = || {
            let cells = without_prose(line);
            // The sides of a box, which must not pass for a comment.
            let is_walled = cells.trim_end().ends_with('#') && !has_word(cells);
            is_walled
                || 2 * cells
                    .matches(|c: char| !is_separator(c) && self.has(c.encode_utf8(&mut [0; 4])))
                    .count()
                    > marks(cells)
        };
        starts_with_hash(line) && !(self.has("#") && is_row())
    }

    /// Whether `line`, which has been [`cleaned`], is a box's edge or a line across the page.
    pub(in crate::formats) fn is_border(&self, line: &str) -> bool {
        let is_line_of = |symbol: &str| {
            let is_too_wide = !self.has(symbol) && marks(line) > 2 && marks(line) != self.width;
            line.contains(symbol)
                && line.chars().all(|c| symbol.contains(c) || " +".contains(c))
                && (self.is_boxed || is_too_wide && !self.symbols.is_empty())
        };
        // A box's `+--+` is also a row of a drawing in `+` and `-`.
        let is_plus_and_dash = |text: &str| text.chars().all(|c| matches!(c, '+' | '-'));
        let is_row = !self.is_boxed
            && is_plus_and_dash(line.trim())
            && self.is_as_wide(line)
            && self.symbols.iter().all(|symbol| is_plus_and_dash(symbol));
        is_border(line) && !is_row || ["-", "_", "~", "*", "‾"].into_iter().any(is_line_of)
    }

    /// Whether `line` is meant as a row, if perhaps mistyped, and so cannot be a title.
    pub(in crate::formats) fn is_row(&self, line: &str) -> bool {
        let line = cleaned(if self.has("#") { line } else { without_comment(line) });
        let labelled = self.has_row_labels().then(|| split_row_label(&line)).flatten();
        let line = labelled.map_or(&line[..], |(_, cells)| cells);
        // Until two symbols are known, any of the commonest may be one.
        let is_unsure = self.symbols.len() < 2;
        let is_cell = |symbol: &&str| self.has(symbol) || is_unsure && "Xx-10*.".contains(symbol);
        let layout = self.visible_split();
        let (symbols, words) = (layout.split(line), Split::Words.split(line));
        let cells = symbols.iter().copied().filter(is_cell).count();
        let is_spaced_out =
            layout != Split::Words && words.len() > 1 && words.len() == symbols.len();
        let is_as_wide = symbols.len() == self.width && !self.has(BLANK);
        // A word is one slip in a row whose other fields are cells, as in `n/a,1,0`.
        let is_delimited = line.trim_matches(is_separator).contains([',', ';', '\t']);
        let fields: Vec<&str> = match is_delimited {
            true => Split::Fields.split(line).into_iter().filter(|&field| field != BLANK).collect(),
            false => words,
        };
        let cell_fields = fields.iter().copied().filter(is_cell).count();
        if layout == Split::Words && !is_as_wide {
            return 2 * cells > symbols.len() || cells >= 2 && cells + 1 >= self.width;
        }
        2 * cells >= symbols.len()
            || is_spaced_out && cells > 0
            || 2 * cell_fields + usize::from(is_delimited) > fields.len()
            || is_as_wide && !has_word(line) && symbols.len() > 2
    }
}

/// Whether the rows differ in length because each stops at its last live cell: `..X` above `X`.
fn omits_last_dots(Sample { rows, symbols, split, .. }: &Sample) -> bool {
    let rows = || rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty());
    let length = rows().next().map(str::len);
    let is_trimmed = |dead: &str| rows().all(|row| row == dead || !row.ends_with(dead));
    (*split, symbols.len()) == (Split::Characters, 2)
        && rows().any(|row| Some(row.len()) != length)
        && symbols.iter().any(|dead| [".", "b"].contains(&dead.as_str()) && is_trimmed(dead))
}
