//! A grid's optional header, and how to tell one from rows of `0` and `1`.

use super::{
    line::{is_separator, marks, numbers, without_comment},
    style::Style,
};
use crate::{
    board::Size,
    formats::{
        error::{ErrorKind, Location, ReadError},
        preamble::Metadata,
        source::{Source, trim},
    },
};

const EXPECTED: &str = "a header of two whole numbers, rows then columns, such as `5 5`";
/// How many lines of further numbers may follow the size.
const MAX_EXTRA_LINES: usize = 4;

/// The size that a file claims, and where.
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) location: Location,
}

impl Header {
    /// For a header that fits the grid only with its width first.
    pub(super) fn swapped(self, metadata: &mut Metadata) -> Self {
        let Self { rows, cols, location } = self;
        metadata.warn(&format!(
            "the header's rows and columns look swapped, so it was read as {cols} rows of {rows}"
        ));
        Self { rows: cols, cols: rows, location }
    }
}

/// What stands above the rows.
#[derive(Debug, Clone, Copy)]
pub(super) enum Claim {
    Nothing,
    /// One number, which is usually the side of a square.
    Number(u64),
    Size(Header),
}

impl Claim {
    pub(super) fn header(self) -> Option<Header> {
        if let Self::Size(header) = self { Some(header) } else { None }
    }
}

/// Reads the header, if the grid has one.
pub(super) fn read(
    source: &mut Source,
    style: &Style,
    metadata: &mut Metadata,
) -> Result<Claim, ReadError> {
    let Some(first) = numbers(source.line()) else { return Ok(Claim::Nothing) };
    let is_content = |line: &&str| !style.is_comment(line) && marks(without_comment(line)) > 0;
    let lines: Vec<&str> = source.ahead().lines().filter(is_content).collect();
    let grid = Digits { style };
    let (claim, mut length) = match (&first[..], lines.get(1).and_then(|line| numbers(line))) {
        (&[rows], Some(second)) if second.len() == 1 && grid.is_width(&lines[1..]) => {
            (vec![rows, second[0]], 2)
        }
        _ => (first, 1),
    };
    let Some((header, below)) = lines.split_at_checked(length) else { return Ok(Claim::Nothing) };
    if grid.are_rows(header, &claim, below.first().copied()) {
        return Ok(Claim::Nothing);
    }
    let number = |text: &str| match text.parse() {
        Ok(number) => Ok(number),
        Err(_) if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(source.unexpected(text, "a size within the limit of 2^32 cells"))
        }
        Err(_) => Err(source.unexpected(text, EXPECTED)),
    };
    let location = source.location_of(claim[0]);
    let mut skipped: Vec<&str> = claim.iter().copied().skip(2).collect();
    let rows = number(claim[0])?;
    let cols = claim.get(1).map(|cols| number(cols)).transpose()?;
    let last_extra_line = length + MAX_EXTRA_LINES;
    while length < last_extra_line && grid.is_extra(&lines[length..], rows) {
        skipped.push(trim(lines[length]));
        length += 1;
    }
    if style.symbols.is_empty() && (cols.is_none() || !skipped.is_empty()) {
        return Err(location.error(ErrorKind::OnlyNumbers));
    }
    let claim =
        cols.map_or(Claim::Number(rows), |cols| Claim::Size(Header { rows, cols, location }));
    if let Some(cols) = cols {
        Size::new(rows, cols).map_err(|error| location.error(error))?;
    }
    if !skipped.is_empty() {
        let skipped = crate::text::printable(&skipped.join(" ")).into_owned();
        metadata.warn(&format!("the numbers after the size were skipped: {skipped:.40}"));
    }
    let last_line = source.location_of(lines[length - 1]).line;
    while source.location().line <= last_line && !source.has_ended() {
        source.skip_line()?;
    }
    Ok(claim)
}

/// Tells numbers from rows, in a drawing whose symbols may be digits.
struct Digits<'a> {
    style: &'a Style,
}

impl Digits<'_> {
    /// How many of the symbols in `text` are cells, and how many there are in all.
    fn count(&self, text: &str) -> (usize, usize) {
        let is_binary =
            !self.style.has_two_symbols() && (self.style.has("0") || self.style.has("1"));
        let is_cell =
            |symbol: &&&str| self.style.has(symbol) || is_binary && "01".contains(**symbol);
        let symbols = self.style.visible_split().split(without_comment(text));
        (symbols.iter().filter(is_cell).count(), symbols.len())
    }

    fn is_all_cells(&self, text: &str) -> bool {
        let (cells, all) = self.count(text);
        cells == all
    }

    fn is_mostly_cells(&self, text: &str) -> bool {
        let (cells, all) = self.count(text);
        2 * cells > all
    }

    /// The cells on `line`, counting a spreadsheet's empty fields.
    fn width(&self, line: &str) -> usize {
        let line = without_comment(line);
        let has_empty_tab_fields = line.contains('\t') && !line.contains(['0', ',', ';']);
        let delimiters: &[char] = if has_empty_tab_fields { &['\t'] } else { &[',', ';'] };
        line.split(delimiters)
            .map(|field| self.style.visible_split().split(field).len().max(1))
            .sum()
    }

    /// Whether the first of `lines`, a lone number below another, is the number of columns.
    fn is_width(&self, lines: &[&str]) -> bool {
        let number = trim(without_comment(lines[0])).trim_matches(is_separator);
        let Some(next) = lines.get(1).map(|next| self.width(next)) else {
            return !self.is_all_cells(number);
        };
        !self.is_mostly_cells(number)
            || number.parse() == Ok(next)
            || !number.starts_with('0') && self.width(number) != next
    }

    /// Whether lines that could be a header that says `claim` are the first rows of the grid.
    fn are_rows(&self, lines: &[&str], claim: &[&str], next: Option<&str>) -> bool {
        let is_all_cells = lines.iter().all(|line| self.is_all_cells(line));
        if !is_all_cells && !self.is_mostly_cells(&claim.join(" ")) {
            return false;
        }
        let Some(next_width) = next.map(|next| self.width(next)) else { return true };
        if is_all_cells && lines.iter().all(|line| self.width(line) == next_width) {
            return true;
        }
        let fits = |cols: &str| cols.parse() == Ok(next_width) && !cols.starts_with('0');
        match *claim {
            [rows, cols] => {
                let is_spelt_as_a_size = lines.len() == 1
                    && rows.len() + cols.len() > 2
                    && marks(lines[0]) != next_width
                    && [rows, cols]
                        .iter()
                        .all(|it| it.parse::<u32>().is_ok() && !it.starts_with('0'));
                !fits(cols) && !is_spelt_as_a_size
            }
            [cols] | [_, cols, ..] => !(cols.len() > 1 && fits(cols)),
            [] => true,
        }
    }

    /// Whether the first of `lines` is more numbers, below a size of so many `rows`.
    fn is_extra(&self, lines: &[&str], rows: u64) -> bool {
        let [line, .., last] = lines else { return false };
        let is_one_too_many = lines.len() as u64 > rows && self.width(line) != self.width(last);
        numbers(line).is_some()
            && !self.style.is_column_labels(line)
            && !(self.style.has_row_labels() && self.style.is_row(line))
            && (!self.is_mostly_cells(line) || is_one_too_many && !self.style.has_blank_cells())
    }
}
