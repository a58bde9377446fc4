//! Adds a record to a ledger's bytes, or renames a player there, and changes no other byte.

use super::{
    Ledger, PlayerRecord, SyntaxError,
    document::{Document, JSON_WHITESPACE},
    encoding::Edit,
    export::OneLineFormatter,
    record::read_name,
};

/// Splices `record` in before the closing bracket, in the file's own encoding, line ends and
/// indentation, and returns the ledger that `bytes` then holds.
pub(crate) fn append(bytes: &mut Vec<u8>, record: &PlayerRecord) -> Result<Ledger, SyntaxError> {
    let document = Document::decode(bytes)?;
    let entries = document.entries()?;
    let mut ledger = Ledger::from_entries(&document, &entries);
    ledger.records.push(record.clone());
    ledger.ends_with_this_game = true;

    let json = OneLineFormatter { ascii_only: document.file.needs_ascii() }.format(record);
    let last = entries.last().map(|last| document.range_of(last.get()));
    let comma = last.as_ref().filter(|last| !document.has_trailing_comma_from(last.end));
    let comma = comma.map(|last| (last.end..last.end, ",".to_owned()));
    let new_line = new_line(&document, last.map(|last| last.start), &json);
    let edits = Vec::from_iter(document.file.encode_edits(comma.into_iter().chain([new_line])));

    // The edits are near the end, so making them in place moves few bytes and copies no file.
    bytes.reserve_exact(edits.iter().map(|(_, new)| new.len()).sum());
    for (range, new) in edits.into_iter().rev() {
        bytes.splice(range, new);
    }
    Ok(ledger)
}

/// Puts `json` on a line of its own, after the last entry and any comments that follow it.
fn new_line(document: &Document, last_entry: Option<usize>, json: &str) -> Edit<String> {
    let text = &*document.file.text;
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

/// Whether two names differ at most in case, as `Ada` and `ada` do.
pub(crate) fn is_same_player(a: &str, b: &str) -> bool {
    without_case(a).eq(without_case(b))
}

/// A key for a map of players: the same for all names that are [the same player](is_same_player).
pub(crate) fn player_key(name: &str) -> String {
    if name.is_ascii() { name.to_ascii_lowercase() } else { without_case(name).collect() }
}

/// Going through upper case makes `ß` equal to `ss`, and a final `ς` equal to `σ`.
fn without_case(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

/// Returns `bytes` with `new` as the name in each of the player `old`'s entries, and how many
/// entries the player has. No byte outside those names changes.
pub(crate) fn rename(bytes: &[u8], old: &str, new: &str) -> Result<(Vec<u8>, usize), SyntaxError> {
    let document = Document::decode(bytes)?;
    let json = OneLineFormatter { ascii_only: document.file.needs_ascii() }.format(new);
    let names = document.entries()?.into_iter().filter_map(read_name);
    let names = Vec::from_iter(names.filter(|(_, name)| is_same_player(name, old)));
    let misspelt = names.iter().filter(|(_, name)| name != new);
    let edits = misspelt.map(|(value, _)| (document.range_of(value.get()), &json));

    let (mut renamed, mut copied_to) = (Vec::with_capacity(bytes.len()), 0);
    for (range, name) in document.file.encode_edits(edits) {
        renamed.extend(&bytes[copied_to..range.start]);
        renamed.extend(name);
        copied_to = range.end;
    }
    renamed.extend(&bytes[copied_to..]);
    Ok((renamed, names.len()))
}
