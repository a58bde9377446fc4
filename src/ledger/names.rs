//! Says which names a player may have, and which of them are the same player.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::is_control;

const MAX_NAME_CHARACTERS: usize = 100;

#[derive(Debug, thiserror::Error)]
pub(crate) enum NameError {
    #[error("please type a name")]
    Empty,
    #[error("a name can have at most {MAX_NAME_CHARACTERS} characters")]
    TooLong,
    #[error("a name cannot hold a control character such as {}", .0.escape_default())]
    Control(char),
}

/// `typed` must already be trimmed.
pub(crate) fn parse_name(typed: &str) -> Result<String, NameError> {
    if let Some(control) = typed.chars().find(|&c| is_control(c)) {
        Err(NameError::Control(control))
    } else if typed.width() == 0 {
        Err(NameError::Empty)
    } else if typed.chars().count() > MAX_NAME_CHARACTERS {
        Err(NameError::TooLong)
    } else {
        Ok(typed.into())
    }
}

/// Whether two names differ at most in case, in how an accent was typed, or invisibly.
pub(crate) fn is_same_player(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.eq_ignore_ascii_case(b);
    }
    player_key(a) == player_key(b)
}

/// A key for a map of players: the same for all names that are [the same player](is_same_player).
pub(crate) fn player_key(name: &str) -> String {
    if name.is_ascii() {
        return name.to_ascii_lowercase();
    }
    let visible = name.nfkc().filter(|&c| !is_invisible(c));
    // Going through upper case makes `ß` equal to `ss`, and a final `ς` equal to `σ`.
    let folded: String =
        visible.flat_map(char::to_uppercase).flat_map(char::to_lowercase).nfc().collect();
    folded.trim().into()
}

/// An accent takes no room either, but it shows. A variation selector is a mark that does not.
fn is_invisible(c: char) -> bool {
    let is_variation_selector = ('\u{fe00}'..='\u{fe0f}').contains(&c);
    is_variation_selector || (c.width() == Some(0) && !is_combining_mark(c) && !c.is_alphabetic())
}
