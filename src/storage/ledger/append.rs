//! Adds a record to a ledger's bytes.

use encoding_rs::WINDOWS_1252;

use super::{
    Ledger, PlayerRecord, SyntaxError,
    document::{Document, JSON_WHITESPACE},
    export::OneLineFormatter,
};

/// Splices `record` in before the closing bracket, in the file's own encoding, line ends and
/// indentation, and returns the ledger that `bytes` then holds.
pub(crate) fn append(bytes: &mut Vec<u8>, record: &PlayerRecord) -> Result<Ledger, SyntaxError> {
    let document = Document::decode(bytes)?;
    let entries = document.entries()?;
    let mut ledger = Ledger::from_entries(&document, &entries);
    ledger.records.push(record.clone());
    ledger.ends_with_this_game = true;

    let text = &*document.text;
    let newline = match text.find(['\r', '\n']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    let json = OneLineFormatter { ascii_only: document.encoding == WINDOWS_1252 }.format(record);

    // Everything after the last entry is ASCII, so it can be measured from the end of the file.
    let after_last = match entries.last() {
        Some(last) => &text[document.offset_of(last.get()) + last.get().len()..],
        None => text.split_once('[').map_or(text, |(_, inside)| inside),
    };
    let (gap, after_list) = after_last.split_once(']').unwrap_or(("", newline));
    let opening = match entries.last() {
        Some(last) => {
            let indentation = indentation_of_last_line(&text[..document.offset_of(last.get())]);
            format!(",{newline}{}", indentation.unwrap_or("  "))
        }
        None if text.contains('[') => format!("{newline}  "),
        None => format!("[{newline}  "),
    };
    let closing = indentation_of_last_line(gap).unwrap_or_default();
    let new_end = document.encode(&format!("{opening}{json}{newline}{closing}]{after_list}"));
    let kept = bytes.len() - document.encode(after_last).len();

    bytes.truncate(kept);
    bytes.reserve_exact(new_end.len());
    bytes.extend(new_end);
    Ok(ledger)
}

fn indentation_of_last_line(text: &str) -> Option<&str> {
    let blanks = &text[text.trim_end_matches(JSON_WHITESPACE).len()..];
    blanks.rsplit_once(['\r', '\n']).map(|(_, indentation)| indentation)
}
