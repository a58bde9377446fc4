//! Which of a drawing's two symbols is alive.

use crate::{
    formats::{
        Format,
        error::{ErrorKind, quoted},
        preamble::Metadata,
        symbols::{BLANK, Meaning, live_symbol, meaning, normalised},
    },
    text::is_control,
};

/// The dead and the live symbol. The top of a large drawing may show only one of them, so the
/// other is learnt when it first appears.
#[derive(Default)]
pub(super) struct Legend {
    dead: Option<String>,
    alive: Option<String>,
    /// The user named the live symbol.
    is_chosen: bool,
}

impl Legend {
    /// `symbols` are the two or fewer seen so far, and `chosen` is the value of `--alive`.
    pub(super) fn new(symbols: &[String], chosen: Option<&str>) -> Result<Self, ErrorKind> {
        let chosen = chosen.map(normalised);
        let mut legend =
            Self { dead: None, alive: chosen.map(String::from), is_chosen: chosen.is_some() };
        match symbols {
            [a, b] => {
                let pair = [a.as_str(), b.as_str()];
                let alive = match chosen {
                    Some(chosen) => (pair.into_iter().find(|&symbol| symbol == chosen))
                        .or(pair.into_iter().find(|symbol| symbol.eq_ignore_ascii_case(chosen)))
                        .ok_or_else(|| ErrorKind::NoSuchSymbol([chosen, a, b].map(quoted)))?,
                    None => live_symbol(a, b).ok_or_else(|| in_doubt(a, b))?,
                };
                legend.dead = Some(if alive == a { b.clone() } else { a.clone() });
                legend.alive = Some(alive.into());
            }
            [only] => drop(legend.cell(only)?),
            _ => {}
        }
        Ok(legend)
    }

    /// Whether `symbol` is a live cell or a dead one, if it is known to be either.
    pub(super) fn known_cell(&self, symbol: &str) -> Option<bool> {
        let find = |is_same: fn(&str, &str) -> bool| {
            let is = |own: &Option<String>| own.as_ref().is_some_and(|own| is_same(own, symbol));
            is(&self.dead).then_some(false).or_else(|| is(&self.alive).then_some(true))
        };
        find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case))
    }

    pub(super) fn lacks_live_symbol(&self) -> bool {
        self.alive.is_none()
    }

    /// Whether `symbol` is a live cell. It is learnt, if the drawing has not shown two yet.
    pub(super) fn cell(&mut self, symbol: &str) -> Result<bool, ErrorKind> {
        if let Some(is_alive) = self.known_cell(symbol) {
            return Ok(is_alive);
        }
        let is_alive = match (self.dead.as_deref(), self.alive.as_deref()) {
            (Some(dead), Some(alive)) => {
                return Err(ErrorKind::ThirdSymbol([symbol, alive, dead].map(quoted)));
            }
            _ if symbol.contains(is_control) => {
                return Err(ErrorKind::unexpected(symbol, "a cell"));
            }
            (None, None) => !is_dead_alone(symbol),
            (None, Some(alive)) if self.is_chosen || live_symbol(alive, symbol) == Some(alive) => {
                false
            }
            (Some(dead), None) if live_symbol(dead, symbol) == Some(symbol) => true,
            (Some(other), None) | (None, Some(other)) => return Err(in_doubt(other, symbol)),
        };
        *if is_alive { &mut self.alive } else { &mut self.dead } = Some(symbol.into());
        Ok(is_alive)
    }

    /// Warns if the table leaves some doubt, or if `--alive` matched nothing.
    pub(super) fn warn(&self, has_live_cells: impl Fn() -> bool, metadata: &mut Metadata) {
        let Some(alive) = self.alive.as_deref() else { return };
        let dead = self.dead.as_deref().unwrap_or(BLANK);
        let is_usual = meaning(alive).is_some() && meaning(dead) == Some(Meaning::Dead);
        if self.is_chosen && !has_live_cells() {
            metadata.warn(&format!("no cell is {}, so the board is empty", quoted(alive)));
        } else if !self.is_chosen && !is_usual && (dead, alive) != ("0", "1") {
            let [alive, dead] = [alive, dead].map(quoted);
            metadata.warn(&format!(
                "{alive} was read as alive and {dead} as dead; if not, use --alive SYMBOL"
            ));
        }
    }

    /// The format that looks most like the drawing.
    pub(super) fn format(&self) -> Format {
        match (self.dead.as_deref(), self.alive.as_deref()) {
            (_, Some("1")) | (Some("0"), None) => Format::Binary,
            (_, Some("*")) | (Some("."), _) => Format::Stars,
            _ => Format::State,
        }
    }
}

/// Whether a drawing of nothing but `symbol` is an empty board.
pub(super) fn is_dead_alone(symbol: &str) -> bool {
    symbol == "0" || meaning(symbol) == Some(Meaning::Dead)
}

fn in_doubt(a: &str, b: &str) -> ErrorKind {
    ErrorKind::SymbolsInDoubt([a, b].map(String::from))
}
