//! Turns a programming language's list into lines, which are then read like any other file.
//!
//! The list may hold lists (`[[0, 1], [1, 0]]`, `{{0, 1}, {1, 0}}`, `[(2, 5), (3, 5)]`), strings
//! (`[".#", "#."]`), or rows between semicolons (`[0 1; 1 0]`). Its own line ends mean nothing.

use super::{
    drawing::sample,
    error::{ErrorKind, ReadError},
    preamble::Metadata,
    source::{Source, is_space},
    symbols::{Split, meaning},
};

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// A list opens at one of the first few brackets of its line, as in `int cells[2][2] = {{`.
const MAX_BRACKETS_BEFORE: usize = 8;

/// Where a list of rows opens on the first line of `text`, if one does.
pub(super) fn start(text: &str) -> Option<usize> {
    let text = sample(text);
    let openers = text.lines().next()?.match_indices(OPENERS).take(MAX_BRACKETS_BEFORE);
    openers.map(|(offset, _)| offset).find(|&offset| {
        let inside = &text[offset + 1..];
        let first = inside.split(CLOSERS).next().unwrap_or(inside);
        let (before, items) = first.rsplit_once(OPENERS).unwrap_or(("", first));
        let is_between = |c| is_space(c) || OPENERS.contains(&c);
        let opens_at_once = before.lines().all(|line| {
            line.split(['#', '/']).next().is_some_and(|code| code.chars().all(is_between))
        });
        let is_cell = |word: &&str| {
            word.chars().count() == 1 || meaning(word).is_some() || word.parse::<i64>().is_ok()
        };
        let words = Split::Words.split(items);
        let has_cells = words.iter().all(is_cell) && (!words.is_empty() || items.contains(QUOTES));
        let has_rows = match strings(items) {
            Some(strings) => strings.len() > 1,
            None => {
                has_cells
                    && (items.len() < first.len()
                        || items.trim_end().contains(';') && words.len() > items.split(';').count())
            }
        };
        opens_at_once && has_rows && !items.contains(':')
    })
}

/// Reads the list that opens on this line, and returns its rows, one to a line.
pub(super) fn read_rows(source: &mut Source, metadata: &mut Metadata) -> Result<String, ReadError> {
    source.advance(start(source.ahead()).unwrap_or(0))?;
    let (mut rows, mut items) = (String::new(), String::new());
    // The last bracket was an opening one, so `items` is an innermost list.
    let (mut depth, mut is_innermost) = (0usize, false);
    while !source.has_ended() {
        let text = source.ahead();
        let end = text.find(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)).unwrap_or(text.len());
        push(&mut items, &text[..end])?;
        let bracket = text[end..].chars().next();
        source.advance(end + bracket.map_or(0, char::len_utf8))?;
        let Some(bracket) = bracket else { continue };
        if OPENERS.contains(&bracket) {
            (depth, is_innermost) = (depth + 1, true);
        } else {
            // An empty line parts the frames of a list of boards.
            push(&mut rows, &if is_innermost { lines(&items, bracket) } else { "\n".into() })?;
            (depth, is_innermost) = (depth.saturating_sub(1), false);
        }
        items.clear();
        if depth == 0 {
            if source.ahead().contains(OPENERS) {
                metadata.warn("only the first list in the file was read");
            }
            return Ok(rows);
        }
    }
    Err(source.unexpected(source.ahead(), "the bracket that closes the list"))
}

fn push(text: &mut String, more: &str) -> Result<(), ErrorKind> {
    text.try_reserve(more.len()).map_err(|_| ErrorKind::OutOfMemory)?;
    text.push_str(more);
    Ok(())
}

/// The quoted strings among `items`, if they are rows and not single cells.
fn strings(items: &str) -> Option<Vec<&str>> {
    let quote = items.trim_start().chars().next().filter(|c| QUOTES.contains(c))?;
    let strings: Vec<&str> = items.split(quote).skip(1).step_by(2).collect();
    let is_row = |string: &&str| string.chars().count() > 1 && meaning(string).is_none();
    strings.iter().any(is_row).then_some(strings)
}

/// The lines for an innermost list. A box keeps the edges of strings, which may end in spaces.
fn lines(items: &str, closer: char) -> String {
    if let Some(strings) = strings(items) {
        return strings.iter().flat_map(|string| ["|", string, "|\n"]).collect();
    }
    let rows = items.split(';').map(|row| row.trim().trim_end_matches(',').replace('\n', " "));
    // Round brackets stay, since they mark `(0, 1)` as a pair.
    let (open, close) = if closer == ')' { ("(", ")\n") } else { ("[", "]\n") };
    rows.filter(|row| !row.is_empty()).map(|row| [open, &row, close].concat()).collect()
}
