//! Proves what each description states, by reading the figures out of it and running the cells.

use std::{collections::BTreeSet, iter};

use super::*;
use crate::{
    board::Board,
    oracle::{self, Cells, LIFE, World},
};

fn of_kind(kind: Kind) -> impl Iterator<Item = &'static Pattern> {
    assert!(all().iter().any(|pattern| pattern.kind == kind));
    all().iter().filter(move |pattern| pattern.kind == kind)
}

/// Generation 0, 1, 2 and so on, by the oracle.
fn history(pattern: &Pattern) -> impl Iterator<Item = Cells> {
    history_of(&pattern.read(&Overrides::default()).unwrap().board)
}

fn history_of(board: &Board) -> impl Iterator<Item = Cells> + use<> {
    let cells = board.live_cells().collect();
    iter::successors(Some(cells), |cells| Some(oracle::step(cells, World::Plane, LIFE)))
}

/// The number that follows `words` in the description.
fn stated(pattern: &Pattern, words: &str) -> Option<usize> {
    let (_, rest) = pattern.description.rsplit_once(words)?;
    rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

/// How far the stated speed goes in `generations`: the longer way, then the shorter.
fn stated_distance(pattern: &Pattern, generations: usize) -> (i64, i64) {
    let (before, _) = pattern.description.split_once("c/").unwrap();
    let steps = (generations / stated(pattern, "c/").unwrap()) as i64;
    let (longer, shorter) = match before.rsplit(' ').next().unwrap() {
        "(2,1)" => (2, 1),
        cells if pattern.description.contains("diagonal") => (1, cells.parse().unwrap_or(1)),
        cells => (cells.parse().unwrap_or(1), 0),
    };
    (longer * steps, shorter * steps)
}

/// Every move of this length, in any direction.
fn moves((longer, shorter): (i64, i64)) -> impl Iterator<Item = (i64, i64)> {
    let signs = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
    signs.flat_map(move |(a, b)| [(a * longer, b * shorter), (a * shorter, b * longer)])
}

fn moved(cells: &Cells, (down, across): (i64, i64)) -> Cells {
    cells.iter().map(|&(row, col)| (row + down, col + across)).collect()
}

/// The first generation with the first one's shape, and how far it has moved.
fn first_repeat(pattern: &Pattern) -> Option<(usize, (i64, i64))> {
    let start = history(pattern).next()?;
    history(pattern).enumerate().skip(1).take(50).find_map(|(generation, cells)| {
        let (from, to) = (start.first()?, cells.first()?);
        let shift = (to.0 - from.0, to.1 - from.1);
        (moved(&start, shift) == cells).then_some((generation, shift))
    })
}

#[test]
fn still_lifes_stay() {
    for pattern in of_kind(Kind::StillLife) {
        assert_eq!(first_repeat(pattern), Some((1, (0, 0))), "{}", pattern.name);
    }
}

#[test]
fn oscillators_have_their_stated_period() {
    for pattern in of_kind(Kind::Oscillator) {
        let period = stated(pattern, "period ").unwrap();
        assert_eq!(first_repeat(pattern), Some((period, (0, 0))), "{}", pattern.name);
    }
}

#[test]
fn spaceships_have_their_stated_period_and_speed() {
    for pattern in of_kind(Kind::Spaceship) {
        let (period, shift) = first_repeat(pattern).unwrap();
        assert_eq!(Some(period), stated(pattern, "period "), "{}", pattern.name);
        assert!(moves(stated_distance(pattern, period)).any(|m| m == shift), "{}", pattern.name);
    }
}

#[test]
fn guns_and_puffers_grow_at_their_stated_rate() {
    let clean_puffers = of_kind(Kind::Puffer).filter(|puffer| stated(puffer, "every ").is_some());
    for pattern in of_kind(Kind::Gun).chain(clean_puffers) {
        let period = stated(pattern, "every ").unwrap();
        let words: Vec<&str> = pattern.description.rsplit(' ').collect();
        let cells_each = if words[3].starts_with("glider") { 5 } else { 1 };
        let gain = words[4].parse::<usize>().unwrap() * cells_each;
        let later: Vec<Cells> = history(pattern).step_by(period).skip(4).take(3).collect();
        for pair in later.windows(2) {
            assert_eq!(pair[1].len(), pair[0].len() + gain, "{}", pattern.name);
        }
    }
}

#[test]
fn puffers_fly_at_their_stated_speed_and_leave_a_trail() {
    for pattern in of_kind(Kind::Puffer) {
        let period = stated(pattern, "every ").or(stated(pattern, "period ")).unwrap();
        let later: Vec<Cells> = history(pattern).step_by(period).skip(3).take(2).collect();
        let front = |cells: &Cells, (down, across): (i64, i64)| -> Cells {
            let reach = |&(row, col): &(i64, i64)| row * down.signum() + col * across.signum();
            let furthest = cells.iter().map(reach).max().unwrap();
            cells.iter().filter(|cell| reach(cell) > furthest - 5).copied().collect()
        };
        let flies = |way| moved(&front(&later[0], way), way) == front(&later[1], way);
        assert!(moves(stated_distance(pattern, period)).any(flies), "{}", pattern.name);
        let populations: Vec<usize> =
            history(pattern).step_by(256).take(3).map(|c| c.len()).collect();
        assert!(populations.is_sorted_by(|earlier, later| earlier < later), "{}", pattern.name);
    }
}

#[test]
fn spacefillers_grow_quadratically() {
    for pattern in of_kind(Kind::Spacefiller) {
        let sizes: Vec<usize> = history(pattern).step_by(20).take(6).map(|c| c.len()).collect();
        let gains: Vec<usize> = sizes[1..].windows(2).map(|pair| pair[1] - pair[0]).collect();
        let rises: BTreeSet<usize> = gains.windows(2).map(|pair| pair[1] - pair[0]).collect();
        assert!(rises.len() == 1 && !rises.contains(&0), "{}: {sizes:?}", pattern.name);
    }
}

/// Forty generations from `first` on.
fn generations_from(pattern: &Pattern, first: usize) -> Vec<Cells> {
    // The oracle is too slow for the longest lives, so the engine takes them most of the way.
    let head_start = if first > 2000 { first - 100 } else { 0 };
    let mut engine = crate::engine::Generations::new(
        pattern.read(&Overrides::default()).unwrap().board,
        Default::default(),
    );
    engine.advance(head_start as u64).unwrap();
    history_of(engine.board()).skip(first - head_start).take(40).collect()
}

#[test]
fn methuselahs_last_as_long_as_stated() {
    for pattern in of_kind(Kind::Methuselah) {
        let last = generations_from(pattern, stated(pattern, "generation ").unwrap() - 1);
        // Among still lifes, blinkers and gliders, both of these counts repeat every 4 generations.
        let counts = |five: &[Cells]| (five[0].len(), (&five[0] ^ &five[4]).len());
        let counts: Vec<_> = last.windows(5).map(counts).collect();
        assert!(counts[1..].windows(5).all(|five| five[0] == five[4]), "{}", pattern.name);
        assert_ne!(counts[0], counts[4], "{}", pattern.name);
        assert_eq!(last[1].is_empty(), pattern.description.contains("dies out"));
        assert!(stated(pattern, "with ").is_none_or(|cells| cells == last[1].len()));
    }
}

#[test]
fn every_file_is_listed_under_its_name_and_is_as_the_writer_writes_it() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/data/patterns");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), all().len());
    for pattern in all() {
        let mut written = Vec::new();
        let file = pattern.read(&Overrides::default()).unwrap();
        formats::write(&mut written, &file, Format::Rle).unwrap();
        assert_eq!(written, std::fs::read(format!("{folder}/{}.rle", pattern.name)).unwrap());
        assert!(pattern.description.ends_with('.'), "{}", pattern.name);
    }
}

#[test]
fn no_two_patterns_share_a_name() {
    let search_keys: Vec<String> = all().iter().flat_map(Pattern::search_keys).collect();
    assert_eq!(search_keys.iter().collect::<BTreeSet<_>>().len(), search_keys.len());
}

#[test]
fn a_name_is_found_however_it_is_spelt() {
    for (typed, name) in [
        ("R pentomino", Some("r-pentomino")),
        ("Kok's Galaxy", Some("koks-galaxy")),
        ("LWSS", Some("lightweight-spaceship")),
        ("gosper_gun", Some("gosper-glider-gun")),
        ("glider.rle", None),
        ("./glider", None),
        ("", None),
    ] {
        assert_eq!(find(typed).map(|pattern| pattern.name), name);
    }
}

#[test]
fn a_typo_gets_a_suggestion_and_nonsense_gets_none() {
    for (typed, name) in [
        ("gilder", Some("glider")),
        ("glider.rle", Some("glider")),
        ("gospr-gun", Some("gosper-glider-gun")),
        ("penta", Some("pentadecathlon")),
        ("state.txt", None),
        ("", None),
    ] {
        assert_eq!(suggest(typed), name, "{typed}");
    }
}

#[test]
fn a_search_covers_names_kinds_descriptions_and_discoverers() {
    let names = |query| search(query).iter().map(|pattern| pattern.name).collect::<Vec<_>>();
    assert_eq!(names("glider")[..2], ["glider", "gosper-glider-gun"]);
    assert_eq!(names("Gosper guns"), ["gosper-glider-gun", "new-gun"]);
    assert_eq!(names("2c/7"), ["weekender"]);
    assert_eq!(names("still lifes").len(), of_kind(Kind::StillLife).count());
    assert_eq!(names("").len(), all().len());
    assert!(names("zebra").is_empty());
}
