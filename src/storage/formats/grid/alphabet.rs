//! The symbols that grids are written in.

use crate::storage::formats::Format;
use crate::storage::formats::source::is_space;

/// A pair of symbols for live and dead cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// `X` and `-`, with a space between cells.
    State,
    /// `1` and `0`.
    Binary,
    /// `*` and `.`.
    Stars,
}

impl Alphabet {
    pub(crate) const ALL: [Self; 3] = [Self::Stars, Self::Binary, Self::State];

    /// The word for this alphabet in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        self.format().name()
    }

    /// The alphabet that most of `text` is in, and how many cells it has in it.
    pub(super) fn commonest_in(text: &str) -> (Self, usize) {
        let cells = |alphabet: Self| text.chars().filter_map(|c| alphabet.cell(c)).count();
        let counts = Self::ALL.map(|alphabet| (alphabet, cells(alphabet)));
        counts.into_iter().max_by_key(|&(_, cells)| cells).unwrap_or((Self::State, 0))
    }

    /// Whether `c` is a live cell or a dead one, if it is a cell.
    pub(super) const fn cell(self, c: char) -> Option<bool> {
        match (self, c) {
            (Self::State, 'X' | 'x' | '×') | (Self::Binary, '1') | (Self::Stars, '*') => {
                Some(true)
            }
            // Word processors turn `-` into dashes of every length.
            (Self::State, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
            | (Self::Binary, '0')
            | (Self::Stars, '.') => Some(false),
            _ => None,
        }
    }

    pub(super) const fn description(self) -> &'static str {
        match self {
            Self::State => "`X` (alive) or `-` (dead)",
            Self::Binary => "`1` (alive) or `0` (dead)",
            Self::Stars => "`*` (alive) or `.` (dead)",
        }
    }

    pub(super) const fn format(self) -> Format {
        match self {
            Self::State => Format::State,
            Self::Binary => Format::Binary,
            Self::Stars => Format::Stars,
        }
    }
}

/// Whether `c` may stand between cells: a blank, or a spreadsheet's punctuation.
pub(in crate::storage::formats) fn is_separator(c: char) -> bool {
    is_space(c) || matches!(c, ',' | ';' | '"')
}

/// `line` without a comment at its end. One needs a word, or `. # .` would lose its cells.
pub(super) fn without_comment(line: &str) -> &str {
    let is_prose = |text: &str| text.contains(|c: char| c.is_alphabetic() && !"xX".contains(c));
    match line.split_once('#') {
        Some((before, comment)) if is_prose(comment) && is_comment(&line[before.len()..]) => before,
        _ => line,
    }
}

/// Whether `line` opens with a `#` that is not a spreadsheet's mark for a faulty field.
pub(in crate::storage::formats) fn is_comment(line: &str) -> bool {
    const FAULTY_FIELDS: [&str; 5] = ["N/A", "REF!", "DIV/0!", "VALUE!", "NAME?"];
    let comment = line.trim_start_matches(|c| is_space(c) || c == '"').strip_prefix('#');
    comment.is_some_and(|comment| !FAULTY_FIELDS.iter().any(|field| comment.starts_with(field)))
}

/// The words of `line` between separators.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> {
    without_comment(line).split(is_separator).filter(|field| !field.is_empty())
}

/// How many characters of `line` are not separators.
pub(super) fn marks(line: &str) -> usize {
    fields(line).map(|field| field.chars().count()).sum()
}

/// Whether `line` is meant as a row, if perhaps mistyped, and so cannot be a title.
pub(super) fn is_row(line: &str) -> bool {
    let line = without_comment(line);
    let (_, cells) = Alphabet::commonest_in(line);
    let is_spaced_out = marks(line) > 1 && marks(line) == fields(line).count();
    2 * cells >= marks(line) || is_spaced_out && cells > 0 || has_fields_of_cells(line)
}

/// Whether most fields are one cell each, as in `n/a,1,0`, but not in `Generation 1`.
fn has_fields_of_cells(line: &str) -> bool {
    const DELIMITERS: [char; 3] = [',', ';', '\t'];
    let is_delimited = line.trim_matches(is_separator).contains(DELIMITERS);
    let fields =
        line.split(|c| if is_delimited { DELIMITERS.contains(&c) } else { is_separator(c) });
    let (short, long): (Vec<_>, Vec<_>) =
        fields.filter(|field| marks(field) > 0).partition(|field| marks(field) == 1);
    let (_, cells) = Alphabet::commonest_in(&short.concat());
    2 * cells + usize::from(is_delimited) > short.len() + long.len()
}
