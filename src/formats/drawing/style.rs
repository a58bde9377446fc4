//! Learns how a drawing is laid out from its first lines, and tells its rows from other lines.

use super::{
    claim::Header,
    labels::{column_labels, labelled_rows, split_row_label},
    legend::is_dead_alone,
    line::{
        cleaned, fields, has_word, is_prose_comment, is_separator, marks, starts_with_hash,
        without_comment, without_prose,
    },
    spacing::Spacing,
    tally,
};
use crate::formats::symbols::{BLANK, Layout, inside_box, is_border, normalised};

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
    pub(super) has_row_labels: bool,
    /// The rows hold something besides cells and separators, so each is split as a whole line.
    pub(super) is_decorated: bool,
    /// The rows leave out their last dead cells.
    pub(super) is_ragged: bool,
    /// The rows start in one column, and their cells touch.
    is_flush: bool,
    /// A space stands before each cell, and not after it.
    is_padded: bool,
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

        let layout =
            if tally::has_words(&lines, alive) { Layout::Words } else { Layout::Characters };
        let mut style = Self {
            layout,
            symbols: tally::symbols(&lines, layout, alive),
            width: 0,
            is_boxed,
            has_row_labels,
            is_decorated: false,
            is_ragged: false,
            is_flush: false,
            is_padded: false,
            guess: None,
        };
        let is_row = |line: &&str| layout.split(line).iter().all(|cell| style.has(cell));
        let rows: Vec<&str> = lines.iter().map(String::as_str).filter(is_row).collect();
        let has_comments =
            || text.lines().any(|line| (1..line.len()).contains(&without_prose(line).len()));
        style.is_decorated = has_row_labels
            || text.contains(['\x1b', '\u{fe0e}', '\u{fe0f}'])
            || text.contains("[]") && style.has("█")
            || style.has("#") && has_comments()
            || rows.iter().any(|row| marks(row) != Layout::Characters.split(row).len());
        if layout == Layout::Characters {
            style.learn_spacing(&rows, alive, header);
        }
        style.is_decorated |= style.layout != Layout::Characters || style.is_ragged;
        let drawn_rows = rows.iter().filter(|row| marks(row) > 0);
        let mut widths: Vec<usize> = drawn_rows.map(|row| style.layout.split(row).len()).collect();
        widths.sort_unstable();
        style.width = widths.get(widths.len() / 2).copied().unwrap_or(0);
        style
    }

    fn learn_spacing(&mut self, rows: &[&str], alive: Option<&str>, header: Option<Header>) {
        let spacing = Spacing::new(rows, header);
        let any_has = |marks: &[char]| rows.iter().any(|row| row.contains(marks));
        let has_tab_fields = any_has(&['\t'])
            && rows.iter().flat_map(|row| row.split('\t')).all(|field| marks(field) <= 1);
        let has_fields = any_has(&[',', ';']) || has_tab_fields;
        let has_inner_bars =
            |row: &&str| inside_box(row).unwrap_or(row).contains(['|', '│', ':', ']']);
        self.is_flush = spacing.is_flush() && !has_fields;
        let only = self.symbols.first().map_or(BLANK, String::as_str);
        if self.symbols.len() == 2 {
            self.is_ragged = header.is_none() && self.is_flush && self.omits_last_dots(rows);
        } else if has_fields && !self.is_decorated {
            return;
        } else if has_fields || rows.iter().any(has_inner_bars) {
            self.layout = Layout::Fields;
            let is_bare = !has_fields && !self.is_boxed && !any_has(&[']']);
            self.guess =
                is_bare.then_some("`|` and `:` were read as lines between cells, not as cells");
            if rows.iter().any(|row| Layout::Fields.split(row).contains(&BLANK)) {
                self.symbols.push(BLANK.into());
            }
            return;
        } else if alive == Some(BLANK) || !spacing.is_solid(only, alive == Some(only)) {
            if any_has(&[' ']) || !self.symbols.is_empty() {
                self.learn_columns(&spacing);
            }
        } else if header.is_none() && is_dead_alone(only) {
            let is_odd =
                self.is_decorated || only != "0" && rows.iter().any(|row| row.starts_with(' '));
            self.guess = is_odd.then_some(
                "only one symbol was found, so the board is empty; if it is alive, use --alive SYMBOL",
            );
        } else if header.is_none() && only != "1" && !self.is_flush {
            self.guess = Some(SPACES_AS_GAPS);
        }
        let has_no_gaps = self.layout == Layout::Columns || !any_has(&[' ']);
        if has_no_gaps && !self.symbols.is_empty() && spacing.is_doubled() {
            self.layout = Layout::DoubleColumns;
            self.guess = header.is_none().then_some(
                "each cell was read as two characters wide; a first line of `ROWS COLS` settles it",
            );
        }
    }

    /// Makes spaces the second symbol, and decides whether a gap also follows each cell.
    fn learn_columns(&mut self, spacing: &Spacing) {
        self.symbols.push(BLANK.into());
        self.layout = Layout::Columns;
        let Some((is_odd, neighbours)) = spacing.alternate_columns() else { return };
        let settled = spacing.is_twice_the_header();
        if settled.unwrap_or(neighbours >= 2) {
            (self.layout, self.is_padded) = (Layout::DoubleColumns, is_odd);
        }
        self.guess = settled.is_none().then_some(match self.layout {
            Layout::Columns => {
                "every space was read as a dead cell; a first line of `ROWS COLS` settles it"
            }
            _ => SPACES_AS_GAPS,
        });
    }

    /// Whether the rows differ in length because each stops at its last live cell.
    fn omits_last_dots(&self, rows: &[&str]) -> bool {
        let rows = || rows.iter().map(|row| row.trim()).filter(|row| !row.is_empty());
        let length = rows().next().map(str::len);
        let is_trimmed = |dead: &str| rows().all(|row| row == dead || !row.ends_with(dead));
        rows().any(|row| Some(row.len()) != length)
            && [".", "b"].into_iter().any(|dead| self.has(dead) && is_trimmed(dead))
    }

    pub(in crate::formats) fn has(&self, symbol: &str) -> bool {
        self.symbols.iter().any(|own| own.eq_ignore_ascii_case(symbol))
    }

    pub(in crate::formats) fn has_two_symbols(&self) -> bool {
        self.symbols.len() == 2
    }

    /// Whether `line` would make a row of the usual width.
    pub(in crate::formats) fn is_as_wide(&self, line: &str) -> bool {
        self.split(line).len() == self.width
    }

    /// Whether spaces are cells, so that a row's end may not be visible.
    pub(in crate::formats) fn has_blank_cells(&self) -> bool {
        self.layout != Layout::Fields && self.has(BLANK)
    }

    /// Whether the plaintext reader would take the rows, which `text` starts with, as they are meant.
    pub(in crate::formats) fn suits_plaintext(&self, text: &str) -> bool {
        let is_allowed = |symbol: &String| [".", "O", "o", "*", BLANK].contains(&symbol.as_str());
        let has_dots =
            || text.lines().any(|line| !line.starts_with(['!', '#']) && line.contains('.'));
        let is_plain = !self.is_boxed && !self.has_row_labels && !sample(text).contains('\x1b');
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
                || is_grouped(Layout::Words.split(&line).len()))
    }

    /// The symbols of a row that has been [`cleaned`].
    pub(super) fn split<'a>(&self, line: &'a str) -> Vec<&'a str> {
        let line = self.without_label(line);
        if !self.is_padded {
            return self.layout.split(line);
        }
        let inside = inside_box(line).unwrap_or(line);
        let cells = inside.strip_prefix(' ').unwrap_or(inside);
        self.layout.split(cells)
    }

    fn without_label<'a>(&self, line: &'a str) -> &'a str {
        let labelled = self.has_row_labels.then(|| split_row_label(line)).flatten();
        labelled.map_or(line, |(_, cells)| cells)
    }

    pub(in crate::formats) fn is_column_labels(&self, line: &str) -> bool {
        column_labels(&cleaned(line)).is_some_and(|count| {
            let fits = count == self.width || self.has_row_labels && count == self.width + 1;
            (fits || self.has(BLANK) && count > self.width) && (count > 2 || self.has_row_labels)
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
        let line = self.without_label(&line);
        // Until two symbols are known, any of the commonest may be one.
        let is_unsure = self.symbols.len() < 2;
        let is_cell = |symbol: &&str| self.has(symbol) || is_unsure && "Xx-10*.".contains(symbol);
        let layout = if self.layout == Layout::Words { Layout::Words } else { Layout::Characters };
        let (symbols, words) = (layout.split(line), Layout::Words.split(line));
        let cells = symbols.iter().copied().filter(is_cell).count();
        let is_spaced_out =
            layout != Layout::Words && words.len() > 1 && words.len() == symbols.len();
        let is_as_wide = symbols.len() == self.width && !self.has(BLANK);
        // A word is one slip in a row whose other fields are cells, as in `n/a,1,0`.
        let is_delimited = line.trim_matches(is_separator).contains([',', ';', '\t']);
        let fields: Vec<&str> = match is_delimited {
            true => {
                Layout::Fields.split(line).into_iter().filter(|&field| field != BLANK).collect()
            }
            false => words,
        };
        let cell_fields = fields.iter().copied().filter(is_cell).count();
        if layout == Layout::Words && !is_as_wide {
            return 2 * cells > symbols.len() || cells >= 2 && cells + 1 >= self.width;
        }
        2 * cells >= symbols.len()
            || is_spaced_out && cells > 0
            || 2 * cell_fields + usize::from(is_delimited) > fields.len()
            || is_as_wide && !has_word(line) && symbols.len() > 2
    }
}

const SPACES_AS_GAPS: &str =
    "a space after each cell was read as a gap; a first line of `ROWS COLS` settles it";
