//! Parts the text of a file from its board. A file is text, an optional size, one board, and then
//! text. Text is a line with a word of three different letters.

use std::{collections::HashSet, ops::Range};

use super::{
    lines::{has_two_marks, is_blank, is_padding, marks},
    lists,
    size::{is_size, named_numbers},
    table::meaning,
};
use crate::{
    board::Rule,
    formats::{
        error::{ErrorKind, ReadError, quoted, refusal},
        header::Header,
        notes::Notes,
        scan::line_number,
    },
};

const COMMENT_MARKS: [&str; 4] = ["#", "//", ";", "%"];
/// What may have been taken off the ends of the rows.
const ROW_ENDS: [char; 8] = [' ', '|', '│', '[', ']', '{', '}', ','];
/// A file with more is prose, and no board.
const MAX_TITLES: usize = 20;

pub(super) struct Parts<'a> {
    /// The text that is not a comment, above the board or below it.
    pub(super) titles: Vec<&'a str>,
    /// Lines across the page, and comments with no space after their mark. Either may be a row.
    pub(super) possible_rows: Vec<&'a str>,
    /// The lines of numbers that stand among the text above the board.
    pub(super) numbers: Vec<&'a str>,
    /// The size and the rows, with any empty lines around them.
    pub(super) body: Vec<&'a str>,
}

/// The comments go into `header`.
pub(super) fn take_apart<'a>(
    text: &'a str,
    header: &mut Header<'a>,
) -> Result<Parts<'a>, ReadError> {
    let mut body = all_lines(text)?;
    let board = lines_of_board(&body)?;
    let below = body.split_off(board.end);
    let above: Vec<&str> = body.drain(..board.start).collect();

    let mut parts =
        Parts { titles: Vec::new(), possible_rows: Vec::new(), numbers: Vec::new(), body };
    for line in above.iter().chain(&below).filter(|line| !is_blank(line)) {
        parts.add_text(line, header)?;
    }
    if let Some(title) = above.last() {
        remove_underline(title, &mut parts.body)?;
    }
    Ok(parts)
}

impl<'a> Parts<'a> {
    /// Sorts a line that stands above the board or below it.
    fn add_text(&mut self, line: &'a str, header: &mut Header<'a>) -> Result<(), ReadError> {
        if is_comment(line) {
            header.read_comment(line)?;
            if !line.contains(' ') {
                self.possible_rows.push(line);
            }
        } else if is_text(line) {
            self.titles.push(check_title(line, self.titles.len())?);
        } else if is_size(line) {
            self.numbers.push(line);
        } else {
            self.possible_rows.push(line);
        }
        Ok(())
    }
}

/// A file of nothing but line ends takes many times its own size here.
fn all_lines(text: &str) -> Result<Vec<&str>, ErrorKind> {
    let mut lines = Vec::new();
    let count = memchr::memchr_iter(b'\n', text.as_bytes()).count();
    lines.try_reserve_exact(count + 1).map_err(|_| ErrorKind::OutOfMemory)?;
    lines.extend(text.lines());
    Ok(lines)
}

/// From the end of the text at the top, to the first text below the last row.
fn lines_of_board(lines: &[&str]) -> Result<Range<usize>, ReadError> {
    let start = lines_of_text_above(lines);
    let last_row = (start..lines.len()).rfind(|&at| !is_blank(lines[at]) && !is_text(lines[at]));
    let last_row = last_row.ok_or_else(|| no_rows(lines))?;
    let end = (last_row..lines.len()).find(|&at| is_text(lines[at]));
    Ok(start..end.unwrap_or(lines.len()))
}

/// How many lines there are up to the last text at the top. A size may stand among them.
fn lines_of_text_above(lines: &[&str]) -> usize {
    let (mut count, mut rules) = (0, 0);
    for (index, line) in lines.iter().enumerate() {
        if is_text(line) {
            (count, rules) = (index + 1, 0);
        } else if is_rule_line(line) && rules == 0 {
            rules += 1;
        } else if !is_blank(line) && !is_size(line) {
            break;
        }
    }
    count
}

fn no_rows(lines: &[&str]) -> ReadError {
    match lines.iter().find(|line| !is_blank(line)) {
        None => ErrorKind::Empty.into(),
        Some(line) => match check_title(line, 0) {
            Ok(_) => refusal(line, "the file holds only text and comments, and no rows of cells"),
            Err(error) => error,
        },
    }
}

fn check_title(line: &str, titles_before: usize) -> Result<&str, ReadError> {
    let lower = line.to_lowercase();
    if line.contains("\":") {
        Err(refusal(line, "a JSON object is not read; save its list of rows alone"))
    } else if lower.starts_with("{\\rtf") {
        Err(refusal(line, "this is a word processor's RTF; save it as plain text"))
    } else if names_a_rule(&lower) {
        Err(refusal(line, "a title cannot set the rule; write a line such as `#R B36/S23`"))
    } else if titles_before == MAX_TITLES {
        Err(refusal(line, "this is too much text for a board; put `#` before each comment"))
    } else {
        Ok(line)
    }
}

/// `b36/s23` is surely a rule, but `12/3` may be a date. `title` is in lower case.
fn names_a_rule(title: &str) -> bool {
    let words = title.split([' ', '\t', '=', ':', ',', '(', ')']);
    let mut rules = words.filter(|word| word.contains('/') && word.parse::<Rule>().is_ok());
    rules.any(|rule| rule.contains('b') || title.contains("rule"))
}

/// Removes the line below `title` if it underlines it, and cannot be a row.
fn remove_underline(title: &str, body: &mut Vec<&str>) -> Result<(), ReadError> {
    let Some((line, rest)) = body.split_first().filter(|(line, _)| is_rule_line(line)) else {
        return Ok(());
    };
    let Some(next) = rest.iter().find(|line| !is_blank(line) && !is_size(line)) else {
        return Ok(());
    };
    let (line, mark) = (line.trim(), &line.trim()[..1]);
    if line == "#" && title.starts_with('#') {
        return Err(refusal(
            line,
            "this may be a row, or an empty comment; put an empty line above a row",
        ));
    }
    let is_cell = rest.iter().any(|row| row.contains(mark));
    let (fits_title, fits_rows) = (is_as_long(line, title), is_as_long(line, next));
    if fits_title && fits_rows && is_cell {
        let cause = "this may be a row, or may underline the text; put an empty line above a row";
        return Err(refusal(line, cause));
    }
    let fits_only_title = fits_title && !fits_rows;
    // Rows that have their two symbols already have no use for a third.
    let is_needless = mark == "=" || has_two_marks(rest);
    let cannot_be_a_row = is_needless && !is_cell;
    if fits_only_title || cannot_be_a_row {
        body.remove(0);
    }
    Ok(())
}

fn is_as_long(line: &str, other: &str) -> bool {
    [other, other.trim()].iter().any(|other| other.chars().count() == line.len())
}

/// Refuses a line that was taken for no row, but is as wide as one and holds a cell's symbol.
pub(super) fn check_possible_rows(lines: &[&str], rows: &[&str]) -> Result<(), ReadError> {
    let row = rows.iter().find(|row| !row.trim().is_empty());
    let Some(row) = row.filter(|_| !lines.is_empty()) else { return Ok(()) };
    let used: HashSet<char> = rows.iter().take(100).flat_map(|row| marks(row)).collect();
    let (width, commas) = (row.chars().count(), separators(row));
    for line in lines {
        let has_as_many_fields = commas > 0 && separators(line) == commas;
        let is_as_wide = has_as_many_fields || line.chars().count() == width;
        if is_as_wide && line.contains(|c: char| used.contains(&c)) {
            return Err(refusal(
                line,
                "this may be a row, or only text; start a comment with `# `",
            ));
        }
    }
    Ok(())
}

fn separators(line: &str) -> usize {
    line.matches([',', ';']).count()
}

/// Quotes each title in a warning, unless it could be a row with a slip in it.
pub(super) fn account_for_titles(
    file: &str,
    titles: &[&str],
    rows: &[&str],
    notes: &mut Notes,
) -> Result<(), ReadError> {
    for &title in titles {
        if may_be_a_row(title.trim(), rows) || may_be_a_row(title.trim_matches(ROW_ENDS), rows) {
            return Err(refusal(
                title,
                "this may be a title or a mistyped row; put `#` before a title",
            ));
        }
        if named_numbers(title).is_empty() {
            let title = title.trim_matches(is_padding);
            let line = line_number(file, title);
            notes.warn(&format!("line {line} was skipped as a title: {}", quoted(title)));
        }
    }
    Ok(())
}

/// Whether `title` is as wide as a row and holds a cell's symbol, or starts or ends with a whole row.
fn may_be_a_row(title: &str, rows: &[&str]) -> bool {
    let sample = &rows[..rows.len().min(100)];
    let Some(row) = sample.iter().map(|row| row.trim()).max_by_key(|row| row.len()) else {
        return false;
    };
    let used: HashSet<char> = sample.iter().flat_map(|row| row.chars()).collect();
    let is_cell = |c: char| used.contains(&c) && !is_padding(c);
    let (width, title_width) = (row.chars().count(), title.chars().count());
    if width == title_width {
        return title.chars().any(is_cell);
    }
    if fields(row).count() > 1 && fields(row).count() == fields(title).count() {
        let cells: HashSet<&str> = sample.iter().flat_map(|row| fields(row)).collect();
        return fields(title).any(|field| cells.contains(field));
    }
    if !(3..title_width).contains(&width) {
        return false;
    }
    let title: Vec<char> = title.chars().collect();
    let is_row =
        |part: &[char]| part.iter().all(|c| used.contains(c)) && part.iter().any(|&c| is_cell(c));
    is_row(&title[..width]) || is_row(&title[title_width - width..])
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|field| !field.is_empty())
}

/// Such as `-----`, which may underline a title.
fn is_rule_line(line: &str) -> bool {
    let line = line.trim();
    line.starts_with(['-', '=', '_', '*', '#', '~'])
        && line.bytes().all(|byte| byte == line.as_bytes()[0])
}

pub(super) fn is_text(line: &str) -> bool {
    let is_title = has_a_word(line) && lists::without_name(line) == line;
    is_title || is_comment(line) || is_heading(line)
}

fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let has_mark = COMMENT_MARKS.iter().any(|mark| line.starts_with(mark));
    // Such as `#R 23/36` and `# 2026`.
    let has_figures = match line.as_bytes() {
        [b'#', b'A'..=b'Z', b' ', rest @ ..] => {
            rest.iter().any(|byte| (b'1'..=b'9').contains(byte))
        }
        [b'#', b' ', b'1'..=b'9', rest @ ..] => rest.first().is_some_and(u8::is_ascii_alphanumeric),
        _ => false,
    };
    has_mark && (has_figures || has_a_word(line))
}

/// Whether `line` has a word of three different letters, which is not a cell such as `dead`.
fn has_a_word(line: &str) -> bool {
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| word.len() > 2 && has_three_letters(word) && meaning(word).is_none())
}

fn has_three_letters(word: &str) -> bool {
    let mut letters = word.chars().map(|c| c.to_ascii_lowercase());
    let first = letters.next();
    let second = letters.find(|&c| Some(c) != first);
    letters.any(|c| Some(c) != first && Some(c) != second)
}

/// `x,y` or `y,x`, above a list of pairs.
fn is_heading(line: &str) -> bool {
    let letters: String = line.chars().filter(|&c| !is_padding(c)).take(3).collect();
    ["xy", "yx"].contains(&&*letters.to_lowercase()) && line.trim().contains(is_padding)
}
