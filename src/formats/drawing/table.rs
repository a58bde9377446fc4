//! The symbols that are known to stand for dead and live cells.

/// The symbol of a cell that is drawn as a space, or left as an empty field.
pub(super) const BLANK: &str = " ";

/// What a symbol usually stands for. Of two symbols, the greater is the live one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Meaning {
    Dead,
    /// Alive beside a dead symbol, and dead beside a live one, like `0` beside `.` and beside `1`.
    Either,
    Alive,
}

/// Words and letters match in any case.
const TABLE: [(Meaning, &str); 3] = [
    (
        Meaning::Dead,
        ". - _ ~ · ∙ ⋅ ░ □ ▢ ▫ ◻ ◽ ☐ ○ ◯ ◦ 💀 b d f n dead false off no empty \
         none null nil",
    ),
    (Meaning::Either, "0 o ▒ ⬛ ⬜ ⚫ ⚪"),
    (
        Meaning::Alive,
        "1 x * # @ + █ ▉ ▊ ▇ ▓ ■ ▪ ▣ ◼ ◾ ● ⬤ • ◉ ◆ ★ ♥ ☺ 🟥 🟧 🟨 🟩 🟦 🟪 🟫 🔴 🟢 🔵 🦠 \
         a l t y alive live true on yes",
    ),
];

/// What `symbol`, which is [`normalised`], usually stands for, if it is a known one.
pub(super) fn meaning(symbol: &str) -> Option<Meaning> {
    if symbol == BLANK {
        return Some(Meaning::Dead);
    }
    let has_it = |symbols: &str| symbols.split(' ').any(|known| known.eq_ignore_ascii_case(symbol));
    TABLE.iter().find(|(_, symbols)| has_it(symbols)).map(|&(meaning, _)| meaning)
}

/// Whether `symbol` is a dead cell where there is no other to compare it with.
pub(super) fn is_dead_alone(symbol: &str) -> bool {
    symbol == "0" || meaning(symbol) == Some(Meaning::Dead)
}

/// Which of two symbols is the live one, if the table settles it.
pub(super) fn live_symbol<'a>(a: &'a str, b: &'a str) -> Option<&'a str> {
    is_alive_beside(a, b).then_some(a).or(is_alive_beside(b, a).then_some(b))
}

fn is_alive_beside(symbol: &str, other: &str) -> bool {
    // Noughts and crosses are used both ways round.
    if symbol.eq_ignore_ascii_case("x") && other.eq_ignore_ascii_case("o") {
        return false;
    }
    match (meaning(symbol), meaning(other)) {
        (Some(meaning), Some(other)) => meaning > other,
        // A comma among dots is more likely a slip.
        (None, Some(Meaning::Dead)) => symbol != "," && symbol != ";",
        // A word processor's dash, in an old encoding.
        (Some(Meaning::Alive), None) => other == "\u{fffd}",
        _ => false,
    }
}

/// The one spelling of a symbol that has several: `1` for `1.0e+00`, `-` for every dash that a
/// word processor makes of it, and [`BLANK`] for any space or nothing.
pub(super) fn normalised(symbol: &str) -> &str {
    if matches!(symbol.as_bytes(), [b' '..=b'~']) {
        return symbol;
    }
    let symbol = symbol.trim().trim_matches(['"', '\'']).trim();
    let mut characters = symbol.chars();
    let Some(first) = characters.next() else { return BLANK };
    let is_decimal = || first.is_ascii_digit() || symbol.starts_with("-0");
    match (first, characters.as_str()) {
        ('\u{2010}'..='\u{2015}' | '\u{2212}', "") => "-",
        ('×', "") => "X",
        (_, "") => symbol,
        _ if is_decimal() && symbol.contains(['.', 'e', 'E']) => match symbol.parse::<f64>() {
            Ok(0.0) => "0",
            Ok(1.0) => "1",
            _ => symbol,
        },
        _ => symbol,
    }
}
