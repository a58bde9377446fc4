//! The built-in patterns, and finding one by its name.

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
    fn new(&(rle, kind, aliases): &Entry) -> Self {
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
        LazyLock::new(|| ENTRIES.iter().map(Pattern::new).collect());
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

/// A pattern's file in `data/patterns`, its kind, and its other names.
type Entry = (&'static str, Kind, &'static [&'static str]);

macro_rules! entry {
    ($name:literal, $kind:ident $(, $alias:literal)*) => {
        (include_str!(concat!("../../../data/patterns/", $name, ".rle")), Kind::$kind, &[$($alias),*])
    };
}

/// By kind, and within a kind the best known or commonest first.
const ENTRIES: &[Entry] = &[
    entry!("block", StillLife),
    entry!("beehive", StillLife, "hive"),
    entry!("loaf", StillLife),
    entry!("boat", StillLife),
    entry!("ship", StillLife),
    entry!("tub", StillLife),
    entry!("pond", StillLife),
    entry!("long-boat", StillLife),
    entry!("ship-tie", StillLife),
    entry!("barge", StillLife, "long-tub"),
    entry!("half-bakery", StillLife, "bi-loaf"),
    entry!("mango", StillLife, "cigar"),
    entry!("eater-1", StillLife, "eater", "fishhook"),
    entry!("long-barge", StillLife),
    entry!("aircraft-carrier", StillLife, "carrier"),
    entry!("paperclip", StillLife),
    entry!("long-ship", StillLife),
    entry!("integral-sign", StillLife, "integral"),
    entry!("shillelagh", StillLife),
    entry!("boat-tie", StillLife),
    entry!("snake", StillLife),
    entry!("big-s", StillLife),
    entry!("bi-pond", StillLife),
    entry!("trans-boat-with-tail", StillLife),
    entry!("ship-tie-boat", StillLife, "boat-tie-ship", "boat-ship-tie"),
    entry!("hat", StillLife),
    entry!("very-long-ship", StillLife),
    entry!("very-long-boat", StillLife),
    entry!("tub-with-tail", StillLife),
    entry!("canoe", StillLife),
    entry!("loop", StillLife),
    entry!("blinker", Oscillator),
    entry!("toad", Oscillator),
    entry!("beacon", Oscillator),
    entry!("clock", Oscillator),
    entry!("pulsar", Oscillator),
    entry!("mold", Oscillator, "mould"),
    entry!("octagon-2", Oscillator, "octagon", "octagon-ii"),
    entry!("fumarole", Oscillator),
    entry!("unix", Oscillator),
    entry!("figure-eight", Oscillator, "figure-8"),
    entry!("koks-galaxy", Oscillator, "galaxy"),
    entry!("tumbler", Oscillator),
    entry!("pentadecathlon", Oscillator),
    entry!("queen-bee-shuttle", Oscillator, "queen-bee"),
    entry!("twin-bees-shuttle", Oscillator, "twin-bees"),
    entry!("glider", Spaceship),
    entry!("lightweight-spaceship", Spaceship, "lwss"),
    entry!("middleweight-spaceship", Spaceship, "mwss"),
    entry!("heavyweight-spaceship", Spaceship, "hwss"),
    entry!("dart", Spaceship),
    entry!("canada-goose", Spaceship),
    entry!("spider", Spaceship),
    entry!("loafer", Spaceship),
    entry!("weekender", Spaceship),
    entry!("copperhead", Spaceship),
    entry!("sir-robin", Spaceship, "knightship"),
    entry!("gosper-glider-gun", Gun, "gosper-gun", "gosper", "glider-gun", "gun"),
    entry!("new-gun", Gun),
    entry!("b-52-bomber", Gun, "b-52"),
    entry!("simkin-glider-gun", Gun, "simkin-gun", "simkin"),
    entry!("puffer-1", Puffer, "puffer"),
    entry!("puffer-train", Puffer, "puffer-2"),
    entry!("blinker-puffer", Puffer, "blinker-puffer-1"),
    entry!("space-rake", Puffer, "rake"),
    entry!("block-laying-switch-engine", Puffer, "infinite-growth"),
    entry!("max", Spacefiller, "spacefiller"),
    entry!("r-pentomino", Methuselah, "f-pentomino"),
    entry!("herschel", Methuselah),
    entry!("diehard", Methuselah),
    entry!("b-heptomino", Methuselah),
    entry!("pi-heptomino", Methuselah, "pi"),
    entry!("thunderbird", Methuselah),
    entry!("acorn", Methuselah),
    entry!("rabbits", Methuselah),
];
