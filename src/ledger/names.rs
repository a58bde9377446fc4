//! Decides which names are the same player's, and renames a player in a ledger's bytes.

use super::{SyntaxError, document::Document, export::OneLineFormatter, fields::read_name};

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
