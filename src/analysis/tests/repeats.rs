//! Boards that repeat, as `analyse` and `RepeatWatch` find them.

use std::collections::HashMap;

use super::*;
use crate::{
    analysis::{Fate, Repeat, RepeatWatch, compare, fate_search::search},
    board::random::Random,
    engine::{Generations, Resources},
    oracle::{self, LIFE},
};

const RULES: [(&str, oracle::Rule); 5] = [
    ("B3/S23", LIFE),
    ("B36/S23", (&[3, 6], &[2, 3])),
    ("B2/S", (&[2], &[])),
    ("B3678/S34678", (&[3, 6, 7, 8], &[3, 4, 6, 7, 8])),
    ("B013/S25", (&[0, 1, 3], &[2, 5])),
];

/// The first repeat up to generation `most`, by remembering every generation.
fn first_repeat(start: &Cells, world: World, rule: oracle::Rule, most: u64) -> Option<Repeat> {
    let (mut seen, mut cells) = (HashMap::new(), start.clone());
    for generation in 0..=most {
        let corner = cells.first().copied().filter(|_| matches!(world, World::Plane));
        let (row, col) = corner.unwrap_or_default();
        let shape = moved(&cells, -row, -col);
        if let Some((earlier, top, left)) = seen.insert(shape, (generation, row, col)) {
            let fate = match (generation - earlier, col - left, row - top) {
                (1, 0, 0) if cells.is_empty() => Fate::Extinct,
                (1, 0, 0) => Fate::Still,
                (period, 0, 0) => Fate::Oscillator { period },
                (period, dx, dy) => Fate::Spaceship { period, dx, dy, is_isotropic: true },
            };
            return Some(Repeat { generation, earlier, fate });
        }
        cells = oracle::step(&cells, world, rule);
    }
    None
}

/// Small boards in every kind of world, each with its first repeat within `most` generations.
fn random_cases(count: usize, most: u64) -> impl Iterator<Item = (Board, Repeat)> {
    let mut random = Random::new(5);
    let cases = (0..).filter_map(move |case: usize| {
        let [rows, cols] = [(); 2].map(|()| 1 + (random.next() % 7) as i64);
        let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let cells: Cells = all.filter(|_| random.next() % 5 < 2).collect();
        let (world, (name, rule), most) = match case % 3 {
            0 => (World::Plane, RULES[case % 2], most.min(40)),
            1 => (World::Dead(rows, cols), RULES[case % 5], most),
            _ => (World::Torus(rows, cols), RULES[case % 5], most),
        };
        let repeat = first_repeat(&cells, world, rule, most)?;
        Some((board(&cells, world, name.parse().unwrap()), repeat))
    });
    cases.take(count)
}

/// Everything that `watch` says in so many generations.
fn watched(start: &Board, watch: &mut RepeatWatch, count: u64) -> Vec<Repeat> {
    let mut run = Generations::new(start.clone(), Resources::default());
    let next = |_| {
        run.advance(1).unwrap();
        watch.observe(run.board())
    };
    (0..count).filter_map(next).collect()
}

#[test]
fn fates_agree_with_an_oracle_that_remembers_every_generation() {
    for (board, repeat) in random_cases(300, 1000) {
        for limit in [repeat.generation, 100_000] {
            let Analysis { fate, generation, .. } = analysed(&board, limit);
            assert_eq!((fate, generation), (repeat.fate, repeat.earlier), "{board:?}");
        }
    }
}

#[test]
fn the_watch_reports_the_first_repeat_once() {
    for (board, repeat) in random_cases(300, 1000) {
        let said =
            watched(&board, &mut RepeatWatch::new(&board, MEMORY), 2 * repeat.generation + 2);
        assert_eq!(said, [repeat], "{board:?}");
    }
}

#[test]
fn a_hash_that_always_collides_changes_no_answer() {
    for (board, repeat) in random_cases(60, 25) {
        let said = watched(&board, &mut RepeatWatch::with(&board, |_| 0, 64, MEMORY), 30);
        assert_eq!(said, [repeat], "{board:?}");
        let analysis =
            search(&board, 30, u128::MAX, Resources::default(), &Progress::default(), |_| 0);
        assert_eq!(
            analysis.map(|it| (it.fate, it.generation)).unwrap(),
            (repeat.fate, repeat.earlier)
        );
    }
}

/// A glider crosses a cell in 4 generations, and 23 and 25 have no common factor.
fn long_orbit() -> (Board, u64) {
    (board(&cells(GLIDER), World::Torus(23, 25), Rule::LIFE), 4 * 23 * 25)
}

#[test]
fn a_period_as_long_as_the_limit_is_found() {
    let (torus, period) = long_orbit();
    let Analysis { fate, generation, .. } = analysed(&torus, period);
    assert_eq!((fate, generation), (Fate::Oscillator { period }, 0));
}

#[test]
fn the_watch_stays_correct_after_dropping_old_hashes() {
    let (torus, period) = long_orbit();
    let mut watch = RepeatWatch::with(&torus, compare::fingerprint, 16, MEMORY);
    assert_eq!(watched(&torus, &mut watch, period - 1), []);
    assert!(watch.remembered() < 4 * 16);
    let repeat = Repeat { generation: period, earlier: 0, fate: Fate::Oscillator { period } };
    assert_eq!(watch.observe(&torus), Some(repeat));
}

#[test]
fn a_late_repeat_is_confirmed_from_a_snapshot() {
    // In 2,000 generations the glider reaches the corner, and becomes a block.
    let (start, world) = (cells(GLIDER), World::Dead(500, 500));
    let last_stretch = first_repeat(&start, World::Dead(10, 10), LIFE, 100).unwrap();
    let board = board(&start, world, Rule::LIFE);
    let said =
        watched(&board, &mut RepeatWatch::with(&board, compare::fingerprint, 16, MEMORY), 2100);
    let earlier = last_stretch.earlier + 4 * 490;
    assert_eq!(said, [Repeat { generation: earlier + 1, earlier, fate: Fate::Still }]);
}

#[test]
fn a_fleet_of_more_than_10_to_the_20_cells_is_a_spaceship() {
    let (fleet, fate) =
        (tiled(GLIDER, 36), Fate::Spaceship { period: 4, dx: 1, dy: 1, is_isotropic: true });
    assert!(fleet.population() > 10u128.pow(20));
    let said = watched(&fleet, &mut RepeatWatch::new(&fleet, MEMORY), 9);
    assert_eq!(said, [Repeat { generation: 4, earlier: 0, fate }]);
    let analysis = analysed(&fleet, 100_000);
    assert_eq!((analysis.fate, analysis.generation), (fate, 0));
    assert!(analysis.census.to_string().ends_with(" cells, too many to name"));
}

#[test]
fn shifted_planes_match_only_if_every_cell_does() {
    let mut random = Random::new(9);
    for _ in 0..200 {
        let mut number = |bits: u64| random.next() as i64 >> (63 - random.next() % bits);
        let inside: Cells = (0..30).map(|_| (number(6), number(6))).collect();
        let [cells, other] =
            [(0, 99), (99, 0)].map(|odd| &inside | &[(-99, -99), (100, 100), odd].into());
        let (down, across) = (number(61), number(61));
        let (here, there) = (plane(&cells), plane(&moved(&cells, down, across)));
        assert_eq!(compare::fingerprint(&here), compare::fingerprint(&there));
        assert_eq!(compare::displacement(&here, &there), Some((down, across).into()));
        assert_eq!(compare::displacement(&there, &here), Some((-down, -across).into()));
        assert_eq!(compare::displacement(&plane(&other), &there), None);
    }
}

#[test]
fn speeds_are_written_as_the_community_writes_them() {
    for (period, dx, dy, speed) in [
        (4, -1, 1, "c/4 diagonal"),
        (4, 2, 0, "c/2 orthogonal"),
        (7, 0, -2, "2c/7 orthogonal"),
        (6, 1, -2, "(2,1)c/6 oblique"),
        (1, 0, 1, "c orthogonal"),
    ] {
        assert_eq!(
            Fate::Spaceship { period, dx, dy, is_isotropic: true }.to_string(),
            format!("spaceship, {speed}")
        );
    }
}

#[test]
fn the_watch_keeps_no_copy_that_the_memory_limit_has_no_room_for() {
    // The board takes 512 bytes. Confirming a repeat takes a snapshot, and a copy of that.
    let blinker = board(&scene(&[("OOO", 9, 9)]), World::Dead(64, 64), Rule::LIFE);
    for (max_memory, repeats) in [(1000, 0), (1500, 0), (1536, 1)] {
        assert_eq!(
            watched(&blinker, &mut RepeatWatch::new(&blinker, max_memory), 4).len(),
            repeats
        );
    }
}
