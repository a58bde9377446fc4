//! Adds a record to a ledger's text, renames a player or removes a game, and changes nothing else.

use std::ops::Range;

use serde_json::value::RawValue;

use super::{
    Ledger, PlayerRecord, SyntaxError,
    document::{Document, JSON_WHITESPACE},
    export::OneLineFormatter,
    is_same_player,
    record::{read_names, read_record},
};

/// A range of the text, and what to put in its place.
type Edit = (Range<usize>, String);

/// Splices `record` in before the closing bracket, with the file's own line ends and indentation,
/// and returns the ledger that `text` then holds.
pub(crate) fn append(text: &mut String, record: &PlayerRecord) -> Result<Ledger, SyntaxError> {
    let document = Document::new(text)?;
    let entries = document.entries()?;
    let mut ledger = Ledger::from_entries(&document, &entries);
    ledger.records.push(record.clone());
    ledger.ends_with_this_game = true;

    let last = entries.last().map(|last| document.range_of(last.get()));
    let comma_at = last.as_ref().map(|last| last.end);
    let comma_at = comma_at.filter(|&end| document.comma_after(end).is_none());
    let (range, line) = new_line(&document, last.map(|last| last.start), &record.to_json());

    // The edits are near the end, so making them in place moves few bytes and copies no file.
    text.reserve_exact(line.len() + 1);
    text.replace_range(range, &line);
    if let Some(offset) = comma_at {
        text.insert(offset, ',');
    }
    Ok(ledger)
}

/// Puts `json` on a line of its own, after the last entry and any comments that follow it.
fn new_line(document: &Document, last_entry: Option<usize>, json: &str) -> Edit {
    let text = document.text;
    let newline = match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    let Some(bracket) = document.json().rfind(']') else {
        let list = format!("[{newline}  {json}{newline}]{newline}");
        return match text.trim_end_matches(JSON_WHITESPACE) {
            "" => (0..text.len(), list),
            _ if text.ends_with(['\r', '\n']) => (text.len()..text.len(), list),
            _ => (text.len()..text.len(), format!("{newline}{list}")),
        };
    };
    let indentation = last_entry.and_then(|start| indentation_of_last_line(&text[..start]));
    let indentation = indentation.unwrap_or("  ");
    let closing = indentation_of_last_line(&text[..bracket]).unwrap_or_default();
    let blanks = text[..bracket].trim_end_matches(JSON_WHITESPACE).len();
    // Spaces before the line break may be the end of a comment.
    let start = blanks + text[blanks..bracket].find(['\r', '\n']).unwrap_or(0);
    (start..bracket, format!("{newline}{indentation}{json}{newline}{closing}"))
}

fn indentation_of_last_line(text: &str) -> Option<&str> {
    let blanks = &text[text.trim_end_matches(JSON_WHITESPACE).len()..];
    blanks.rsplit_once(['\r', '\n']).map(|(_, indentation)| indentation)
}

/// Returns `text` with `new` as the name in each of the player `old`'s entries, and how many
/// entries the player has.
pub(crate) fn rename(text: &str, old: &str, new: &str) -> Result<(String, usize), SyntaxError> {
    let document = Document::new(text)?;
    let names = document.entries()?.into_iter().flat_map(read_names);
    let names = names.filter(|(_, name)| is_same_player(name, old));
    let json = OneLineFormatter.format(new);
    let mut edits: Vec<Edit> =
        names.map(|(value, _)| (document.range_of(value.get()), json.clone())).collect();
    edits.sort_by_key(|(range, _)| range.start);
    Ok((with_edits(text, &edits), edits.len()))
}

/// Returns `text` without the last entry that reads as `game`, or `None` if there is none.
/// Comments stay.
pub(crate) fn remove(text: &str, game: &PlayerRecord) -> Result<Option<String>, SyntaxError> {
    let document = Document::new(text)?;
    let entries = document.entries()?;
    let is_game = |entry: &&RawValue| read_record(entry, game.line).is_ok_and(|it| it == *game);
    let Some(index) = entries.iter().rposition(is_game) else { return Ok(None) };
    let entry = document.range_of(entries[index].get());

    let mut removed = vec![entry.clone()];
    let previous = index.checked_sub(1).map(|previous| document.range_of(entries[previous].get()));
    let comma = document.comma_after(entry.end).or_else(|| document.comma_after(previous?.end));
    removed.extend(comma.map(|comma| comma..comma + 1));
    removed.sort_by_key(|range| range.start);
    let edits: Vec<Edit> = removed.into_iter().map(|range| (range, String::new())).collect();
    let place = entry.start - usize::from(comma.is_some_and(|comma| comma < entry.start));
    Ok(Some(without_blank_line(with_edits(text, &edits), place)))
}

/// Removes the line that `offset` is in, if nothing is left on it.
fn without_blank_line(mut text: String, offset: usize) -> String {
    let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |at| offset + at + 1);
    if text[start..end].trim().is_empty() {
        text.replace_range(start..end, "");
    }
    text
}

/// The edits must be in order.
fn with_edits(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut copied_to) = (String::with_capacity(text.len()), 0);
    for (range, new) in edits {
        edited += &text[copied_to..range.start];
        edited += new;
        copied_to = range.end;
    }
    edited + &text[copied_to..]
}
