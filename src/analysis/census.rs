//! Counts and names what is on a board.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    fmt,
    rc::Rc,
    sync::OnceLock,
};

use super::{
    apgcode::apgcode,
    objects::{Cycle, Inventory, Object, SearchLimits},
};
use crate::{
    board::{Board, Boundary, Point, Rule},
    engine::Progress,
    formats::{
        Overrides,
        patterns::{self, Kind},
    },
    text::number::{counted, grouped},
};

/// What is on a board. It displays as a phrase, such as `8 blocks, a boat and a loaf`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// Each kind of object with its count, the commonest first.
    pub(crate) objects: Vec<(String, u64)>,
    /// The live cells that are part of no still life, oscillator or spaceship.
    pub(crate) changing: u128,
    /// The live cells that could not be sorted into objects.
    pub(crate) unnamed: u128,
    /// Whether those were left alone because there were so many.
    pub(crate) too_many: bool,
}

/// What is on any board, at any generation, within a fraction of a second. The board's `period`,
/// if it is known to have one, lets slower objects be named.
pub(crate) fn census(board: &Board, period: Option<u64>) -> Census {
    Census::of_board(board, SearchLimits::quick(period), &Progress::default())
}

impl Census {
    pub(super) fn unnamed(cells: u128) -> Self {
        Self { unnamed: cells, ..Self::default() }
    }

    pub(super) fn of_objects(objects: &[Object], rule: Rule) -> Self {
        // Objects of one shape share a cycle, so a name is worked out once for them all.
        let mut shapes = HashMap::new();
        for Object { cycle, .. } in objects {
            shapes.entry(Rc::as_ptr(cycle)).or_insert((cycle, 0)).1 += 1;
        }
        let mut counts = BTreeMap::new();
        for (cycle, count) in shapes.into_values() {
            *counts.entry(name(cycle, rule)).or_default() += count;
        }
        let mut objects: Vec<(String, u64)> = counts.into_iter().collect();
        objects.sort_by_key(|&(_, count)| Reverse(count));
        Self { objects, ..Self::default() }
    }

    /// Like [`census`], with a larger budget.
    pub(super) fn thorough(board: &Board, period: Option<u64>, progress: &Progress) -> Self {
        Self::of_board(board, SearchLimits::thorough(period), progress)
    }

    fn of_board(board: &Board, limits: SearchLimits, progress: &Progress) -> Self {
        let Some(inventory) = Inventory::of(board, limits, progress) else {
            let too_many = !board.rule().has_b0();
            return Self { too_many, ..Self::unnamed(board.population()) };
        };
        let census = Self::of_objects(&inventory.objects, board.rule());
        let others = board.population() - inventory.population();
        if inventory.is_thorough && limits.period.is_none() {
            Self { changing: others, ..census }
        } else {
            Self { unnamed: others, ..census }
        }
    }
}

const KINDS: [Kind; 3] = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship];

fn name(cycle: &Cycle, rule: Rule) -> String {
    // An apgcode stands for all eight orientations, which only an isotropic rule treats alike.
    let code = if rule.is_isotropic() { apgcode(cycle) } else { kind_of(cycle) };
    match cycle.boundary {
        Boundary::Dead(_) => format!("{code} at the edge"),
        Boundary::Torus(_) => format!("{code} on this torus"),
        Boundary::Plane if rule == Rule::LIFE => {
            let kind =
                if cycle.shift == Point::ORIGIN { usize::from(cycle.period() > 1) } else { 2 };
            built_in_names(kind).get(&code).map_or(code, |&name| name.into())
        }
        Boundary::Plane => code,
    }
}

fn kind_of(cycle: &Cycle) -> String {
    match (cycle.period(), cycle.shift) {
        (1, Point::ORIGIN) => "still life".into(),
        (period, Point::ORIGIN) => format!("period-{period} oscillator"),
        (period, _) => format!("period-{period} spaceship"),
    }
}

/// The built-in patterns' names for one of the [`KINDS`], by apgcode, computed on first use.
fn built_in_names(kind: usize) -> &'static HashMap<String, &'static str> {
    static NAMES: [OnceLock<HashMap<String, &str>>; 3] = [const { OnceLock::new() }; 3];
    NAMES[kind].get_or_init(|| {
        let patterns = patterns::all().iter().filter(|pattern| pattern.kind == KINDS[kind]);
        let named = patterns.filter_map(|pattern| {
            let board = pattern.read(&Overrides::default()).ok()?.board;
            let cycle =
                Cycle::on_plane(&board.live_points().collect::<Vec<_>>(), Rule::LIFE, 1024)?;
            Some((apgcode(&cycle), pattern.name))
        });
        named.collect()
    })
}

/// The kinds of object that a phrase names. The rest are only counted.
const MAX_KINDS: usize = 7;
/// In a phrase, an apgcode that is longer than this is cut short.
const MAX_CODE_LEN: usize = 24;

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = self.phrases(MAX_KINDS, MAX_CODE_LEN).join(" ");
        f.write_str(if phrases.is_empty() { "nothing" } else { &phrases })
    }
}

impl Census {
    /// A phrase for each of the commonest kinds of object, and for whatever else there is.
    /// They carry the commas and the `and` of a list. A longer apgcode than `max_code_len` is cut.
    pub(crate) fn phrases(&self, max_kinds: usize, max_code_len: usize) -> Vec<String> {
        let kinds = self.objects.len();
        // "1 other object" would be no shorter than naming it.
        let shown = if kinds <= max_kinds + 1 { kinds } else { max_kinds };
        let (named, rarer) = self.objects.split_at(shown);
        let mut phrases: Vec<String> = named
            .iter()
            .map(|(name, n)| count_phrase(*n, &shortened(name, max_code_len)))
            .collect();
        if !rarer.is_empty() {
            let count: u64 = rarer.iter().map(|(_, count)| count).sum();
            phrases.push(format!("{} other objects", grouped(count)));
        }
        if self.changing > 0 {
            phrases.push(format!("{} still changing", counted(self.changing, "cell")));
        }
        if self.unnamed > 0 {
            let noun = if phrases.is_empty() { "cell" } else { "other cell" };
            let reason = if self.too_many { ", too many to name" } else { "" };
            phrases.push(format!("{}{reason}", counted(self.unnamed, noun)));
        }
        if let [most @ .., _, last] = &mut phrases[..] {
            most.iter_mut().for_each(|phrase| phrase.push(','));
            last.insert_str(0, "and ");
        }
        phrases
    }
}

/// Patterns whose names take no article.
const PROPER_NAMES: [(&str, &str); 2] =
    [("koks-galaxy", "Kok's galaxy"), ("sir-robin", "Sir Robin")];

/// `a loaf`, `Kok's galaxy`, `3 loaves`, `13 copies of eater-1`, `2 xs6_356`.
fn count_phrase(count: u64, name: &str) -> String {
    let proper = PROPER_NAMES.iter().find(|(listed, _)| *listed == name).map(|(_, proper)| *proper);
    // A name such as `eater-1` or `big-s` has no plural.
    let ends_in_a_label = name.rsplit_once('-').is_some_and(|(_, end)| end.len() == 1);
    if count > 1 && (proper.is_some() || ends_in_a_label) {
        format!("{} copies of {}", grouped(count), proper.unwrap_or(name))
    } else if count > 1 {
        format!("{} {}", grouped(count), plural(name))
    } else if let Some(proper) = proper {
        proper.into()
    } else if name.starts_with(['a', 'e', 'i', 'o', 'x']) {
        format!("an {name}")
    } else {
        format!("a {name}")
    }
}

fn shortened(name: &str, max_code_len: usize) -> String {
    let (code, place) = name.split_at(name.find(' ').unwrap_or(name.len()));
    match code.get(..max_code_len - 3) {
        Some(start) if code.contains('_') && code.len() > max_code_len => {
            format!("{start}...{place}")
        }
        _ => name.into(),
    }
}

fn plural(name: &str) -> String {
    const ENDINGS: [(&str, &str); 4] =
        [("loaf", "loaves"), ("goose", "geese"), ("ry", "ries"), ("x", "xes")];
    if name.contains('_') {
        return name.into();
    } else if let Some(end) = name.find(" at the edge").or(name.find(" on this torus")) {
        return plural(&name[..end]) + &name[end..];
    }
    if let Some((thing, attachment)) = name.split_once("-with-") {
        return format!("{}-with-{attachment}", plural(thing));
    }
    let irregular = |(one, many): &(&str, &str)| Some(format!("{}{many}", name.strip_suffix(one)?));
    ENDINGS.iter().find_map(irregular).unwrap_or_else(|| format!("{name}s"))
}
