//! Says what an escape code does to the page. The terminal emulator obeys the code itself.

pub(super) const ESCAPE: char = '\x1b';

pub(super) enum Effect {
    /// It empties the screen, or changes to the other screen.
    Clear {
        keeps_cursor: bool,
    },
    /// It moves the cursor to the top left.
    Home,
    Up {
        rows: u16,
    },
    /// It moves the cursor to some row.
    Jump,
    /// It rubs out a part of a line.
    Erase,
}

/// The code that `text` starts with, without its escape, and the text after it.
pub(super) fn split_code(text: &str) -> (&str, &str) {
    let Some(code) = text.strip_prefix(ESCAPE) else { return ("", text) };
    match code.find(|c: char| c.is_ascii_alphabetic()) {
        Some(last) => code.split_at(last + 1),
        None => ("", text),
    }
}

pub(super) fn effect_of(code: &str, is_at_home: bool) -> Option<Effect> {
    match code {
        "[2J" => Some(Effect::Clear { keeps_cursor: true }),
        "c" | "[?1049h" | "[?1049l" => Some(Effect::Clear { keeps_cursor: false }),
        "[J" | "[0J" if is_at_home => Some(Effect::Clear { keeps_cursor: false }),
        "[H" | "[;H" | "[1H" | "[1;1H" | "[0;0H" | "[f" | "[1;1f" | "[0;0f" => Some(Effect::Home),
        _ => effect_of_last_letter(code.strip_prefix('[')?),
    }
}

fn effect_of_last_letter(code: &str) -> Option<Effect> {
    let mut characters = code.chars();
    match characters.next_back()? {
        'A' | 'F' => Some(Effect::Up { rows: characters.as_str().parse().unwrap_or(1) }),
        'H' | 'f' | 'd' => Some(Effect::Jump),
        'K' | 'X' | 'P' => Some(Effect::Erase),
        _ => None,
    }
}
