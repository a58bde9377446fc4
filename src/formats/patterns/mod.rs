//! The built-in patterns, and finding one by its name.

mod catalogue;
#[cfg(test)]
mod tests;

use std::{fmt, sync::LazyLock};

use super::{BoardFile, Format, Overrides, ReadError};
use crate::{formats, text::closest};

/// A classic pattern of Conway's rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// One word in lower case, such as `r-pentomino`.
    pub(crate) name: &'static str,
    pub(crate) kind: Kind,
    /// One line, ending in the period, speed, lifespan or growth.
    pub(crate) description: &'static str,
    pub(crate) discoverer: Option<&'static str>,
    aliases: &'static [&'static str],
    rle: &'static str,
}

/// What a pattern does.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Spacefiller,
    Methuselah,
}

impl Kind {
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Spacefiller => "spacefiller",
            Self::Methuselah => "methuselah",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Pattern {
    fn new(&(rle, kind, aliases): &catalogue::Entry) -> Self {
        let line = |marker| rle.lines().find_map(|line| line.strip_prefix(marker));
        let [name, description] = ["#N ", "#C "].map(|marker| line(marker).unwrap_or_default());
        Self { name, kind, description, discoverer: line("#O "), aliases, rle }
    }

    /// The pattern with its top left at 0, 0 on the plane, unless `overrides` says otherwise.
    pub(crate) fn read(&self, overrides: &Overrides) -> Result<BoardFile, ReadError> {
        formats::read(self.rle.as_bytes(), Some(Format::Rle), overrides)
    }

    /// The keys of its name and its aliases.
    fn search_keys(&self) -> impl Iterator<Item = String> {
        [self.name].into_iter().chain(self.aliases.iter().copied()).map(search_key)
    }
}

/// Every pattern, by kind.
pub(crate) fn all() -> &'static [Pattern] {
    static PATTERNS: LazyLock<Vec<Pattern>> =
        LazyLock::new(|| catalogue::ENTRIES.iter().map(Pattern::new).collect());
    &PATTERNS
}

/// The pattern with this name or alias, in any case and with any spaces or hyphens.
pub(crate) fn find(name: &str) -> Option<&'static Pattern> {
    let wanted = search_key(name);
    all().iter().find(|pattern| pattern.search_keys().any(|search_key| search_key == wanted))
}

/// The patterns that mention every word of `query`, those that have it in their name first.
pub(crate) fn search(query: &str) -> Vec<&'static Pattern> {
    let mentions_all = |pattern: &&Pattern| {
        let about = [pattern.kind.name(), pattern.description, pattern.discoverer.unwrap_or("")];
        let texts: Vec<String> = pattern.search_keys().chain(about.map(search_key)).collect();
        query.split_whitespace().map(search_key).all(|word| {
            let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2);
            texts
                .iter()
                .any(|text| text.contains(&word) || singular.is_some_and(|s| text.ends_with(s)))
        })
    };
    let wanted = search_key(query);
    let mut found: Vec<_> = all().iter().filter(mentions_all).collect();
    found.sort_by_cached_key(|pattern| {
        (
            search_key(pattern.name) != wanted,
            !pattern.search_keys().any(|search_key| search_key.contains(&wanted)),
        )
    });
    found
}

/// The name that `typed` is most likely a typo or the start of, if any is close.
pub(crate) fn suggest(typed: &str) -> Option<&'static str> {
    let typed = typed.rsplit_once('.').map_or(typed, |(stem, _)| stem);
    let typed: String = search_key(typed).chars().take(64).collect();
    let spellings = all().iter().flat_map(|it| it.search_keys().map(|key| (key, it.name)));
    let typo = closest(&typed, spellings, typed.len() / 4);
    let has_prefix =
        |pattern: &&Pattern| typed.len() > 3 && search_key(pattern.name).starts_with(&typed);
    typo.or_else(|| all().iter().find(has_prefix).map(|pattern| pattern.name))
}

/// `name` in lower case without punctuation. Dots and slashes stay, as they indicate a file.
fn search_key(name: &str) -> String {
    name.to_lowercase().replace([' ', '-', '_', '\'', '’'], "")
}
