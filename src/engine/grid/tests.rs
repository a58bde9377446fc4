//! The engine against the oracle.

use std::thread;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{
    board::{Neighbourhood, Size, any_rule, random::Random},
    oracle::{self, Cells, World},
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() }
}

/// Cells beyond the edges wrap.
fn with_cells(rows: usize, cols: usize, cells: Cells) -> Grid {
    let mut grid = Grid::new(Size::new(rows as u64, cols as u64).unwrap()).unwrap();
    cells.iter().for_each(|&(row, col)| grid.set(row as usize % rows, col as usize % cols, true));
    grid
}

fn empty(rows: usize, cols: usize) -> Grid {
    with_cells(rows, cols, Cells::new())
}

/// A grid from rows of `0` and `1` with `/` between them.
fn drawn(picture: &str) -> Grid {
    let cols = picture.find('/').unwrap_or(picture.len());
    scattered(picture.split('/').count(), cols, &[(picture, 0, 0)])
}

fn soup(rows: usize, cols: usize, seed: u64) -> Grid {
    Random::new(seed).soup(empty(rows, cols).size(), 0.5).unwrap()
}

fn cells(grid: &Grid) -> Cells {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    all.filter(|&(row, col)| grid.get(row, col))
        .map(|(row, col)| (row as i64, col as i64))
        .collect()
}

fn by_oracle(grid: &Grid, wraps: bool, rule: Rule, count: u64) -> Grid {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let world = if wraps { World::Torus } else { World::Dead }(rows as i64, cols as i64);
    let lives = |block| rule.lives(Neighbourhood::of(block));
    with_cells(rows, cols, oracle::run_any_rule(&cells(grid), world, lives, count))
}

fn step_with(stepper: &mut Stepper, grid: &Grid, wraps: bool, rule: Rule, count: u64) -> Grid {
    let (mut grid, progress) = (grid.clone(), Progress::default());
    assert_eq!(stepper.advance(&mut grid, wraps, rule, count, &progress), Ok(count));
    assert_eq!(progress.done(), count);
    grid
}

/// A stepper for every path: each way of stepping, on the best vectors and on the portable ones,
/// and with regions so small that little grids have many, on one thread and on several.
fn steppers() -> Vec<Stepper> {
    let stepper = |threads, tuning| Stepper { tuning, ..Stepper::new(NonZeroUsize::new(threads)) };
    let mut steppers = vec![Stepper::new(None)];
    for (level, threads) in [(Level::new(), 3), (Level::baseline(), 1)] {
        let direct = Tuning {
            level,
            use_passes: |_, _| false,
            use_tiles: |_, _| false,
            ..Tuning::fastest()
        };
        let passes = Tuning { use_passes: |_, _| true, ..direct };
        let small_regions =
            Tuning { region_rows: 24, region_cols: 64, thread_cost: 5_000, ..passes };
        let quiet = Tuning { use_tiles: |_, _| true, ..passes };
        steppers
            .extend([direct, passes, small_regions, quiet].map(|tuning| stepper(threads, tuning)));
    }
    steppers
}

/// The generation `count` after `grid`, on which every path must agree.
fn after(grid: &Grid, wraps: bool, rule: Rule, count: u64) -> Grid {
    let mut steppers = steppers().into_iter();
    let first = step_with(&mut steppers.next().unwrap(), grid, wraps, rule, count);
    for mut stepper in steppers {
        let later = step_with(&mut stepper, grid, wraps, rule, count);
        assert!(later == first, "a different result from {:?}", stepper.tuning);
    }
    first
}

/// Small patterns on an empty grid, each with the row and column of its top left.
fn scattered(rows: usize, cols: usize, patterns: &[(&str, usize, usize)]) -> Grid {
    let placed = patterns.iter().flat_map(|&(picture, top, left)| {
        oracle::cells(picture).into_iter().map(move |(r, c)| (r + top as i64, c + left as i64))
    });
    with_cells(rows, cols, placed.collect())
}

/// The oracle is far quicker on the plane, which a pattern cannot tell from a grid big enough.
fn on_the_plane(grid: &Grid, count: u64) -> Cells {
    oracle::run(&cells(grid), World::Plane, oracle::LIFE, count)
}

/// Heads south-east, a cell every four generations.
const GLIDER: &str = "010/001/111";
const BLOCK: &str = "11/11";
const BLINKER: &str = "111";
const R_PENTOMINO: &str = "011/110/010";
/// Becomes the pentadecathlon, whose period of 15 divides no pass.
const TEN_IN_A_ROW: &str = "1111111111";

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn awkward_sizes_follow_the_oracle(
        rows in prop::sample::select(&[1, 2, 3, 7, 14, 15, 16, 17, 33]),
        cols in prop::sample::select(&[1, 2, 3, 7, 8, 9, 31, 63, 64, 65, 127, 128, 129]),
        (wraps, rule, seed, count) in (any::<bool>(), any_rule(), any::<u64>(), 0..45_u64),
    ) {
        let grid = soup(rows, cols, seed);
        prop_assert_eq!(after(&grid, wraps, rule, count), by_oracle(&grid, wraps, rule, count));
    }

    #[test]
    fn rows_of_several_vectors_follow_the_oracle(
        (rows, cols) in (1..5_usize, 190..800_usize),
        (wraps, rule, seed, count) in (any::<bool>(), any_rule(), any::<u64>(), 1..4_u64),
    ) {
        let grid = soup(rows, cols, seed);
        prop_assert_eq!(after(&grid, wraps, rule, count), by_oracle(&grid, wraps, rule, count));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// `after` compares the paths that skip with the direct one, which never does.
    #[test]
    fn skipping_changes_nothing(
        (rows, cols) in (60..200_usize, 60..300_usize),
        patterns in prop::collection::vec(
            (prop::sample::select(&[GLIDER, BLOCK, BLINKER, R_PENTOMINO, TEN_IN_A_ROW]),
                0..200_usize, 0..300_usize),
            0..8,
        ),
        (wraps, count) in (any::<bool>(), 0..400_u64),
        rule in prop_oneof![2 => Just(Rule::LIFE), 1 => any_rule()],
    ) {
        after(&scattered(rows, cols, &patterns), wraps, rule, count);
    }
}

#[test]
fn a_glider_hits_an_object_in_a_skipped_area() {
    for target in [BLOCK, BLINKER] {
        let grid = scattered(400, 400, &[(GLIDER, 140, 140), (target, 190, 191)]);
        for count in [199, 200, 231, 305] {
            assert_eq!(cells(&after(&grid, false, Rule::LIFE, count)), on_the_plane(&grid, count));
        }
    }
}

#[test]
fn a_glider_hits_a_skipped_object_across_the_corner_of_a_torus() {
    let patterns = [(GLIDER, 20, 20), (BLOCK, 50, 51)];
    let expected = on_the_plane(&scattered(99, 99, &patterns), 151);
    let moved = patterns.map(|(picture, row, col)| (picture, row + 90, col + 160));
    let wrapped = expected.iter().map(|(row, col)| ((row + 90) % 131, (col + 160) % 203));
    let later = after(&scattered(131, 203, &moved), true, Rule::LIFE, 151);
    assert_eq!(cells(&later), wrapped.collect());
}

#[test]
fn full_size_regions_agree_with_direct_stepping() {
    let grid = soup(2 * MAX_REGION_ROWS, 2 * MAX_REGION_COLS + 77, 1);
    let mut direct = Stepper::new(None);
    (direct.tuning.use_passes, direct.tuning.use_tiles) = (|_, _| false, |_, _| false);
    for wraps in [false, true] {
        let expected = step_with(&mut direct, &grid, wraps, Rule::LIFE, 37);
        for threads in [1, 2, usize::MAX] {
            let mut stepper = Stepper::new(NonZeroUsize::new(threads));
            assert!(step_with(&mut stepper, &grid, wraps, Rule::LIFE, 37) == expected);
        }
    }
}

#[test]
fn tiles_keep_a_grid_only_while_it_is_quiet_and_the_run_goes_on() {
    let first = scattered(300, 270, &[(R_PENTOMINO, 140, 120)]);
    let on_tiles = |grid: &Grid, rule: &str, progress: &Progress| {
        let (mut grid, rule) = (grid.clone(), CompiledRule::new(&rule.parse().unwrap()));
        (quiet::advance(&mut grid, &rule, None, false, (0, 200), progress), grid)
    };
    let progress = Progress::default();
    let (reached, later) = on_tiles(&first, "B3/S23", &progress);
    assert_eq!((reached, cells(&later)), (Some(200), on_the_plane(&first, 200)));
    assert!(matches!(on_tiles(&first, "B12/S1", &progress).0, Some(10..150)));
    assert_eq!(on_tiles(&soup(300, 270, 1), "B3/S23", &progress).0, None);
    progress.cancel_flag().cancel();
    assert!(on_tiles(&first, "B3/S23", &progress) == (None, first));
}

/// The first grid grows busy, and the second grows quiet.
#[test]
fn a_grid_passes_between_the_engines_unchanged() {
    let spreading = (scattered(300, 270, &[(R_PENTOMINO, 40, 250)]), "B12/S1".parse().unwrap());
    for (grid, rule) in [spreading, (soup(260, 400, 1), Rule::LIFE)] {
        assert!(!after(&grid, false, rule, 2501).is_empty());
    }
}

#[test]
fn a_grid_that_repeats_jumps_to_the_end() {
    const END: u64 = 1_000_000_000_000_000_000;
    // A glider crosses a 10x14 torus in 4 * 70 generations.
    for (grid, wraps, period) in [
        (empty(20, 70), false, 1),
        (scattered(20, 70, &[(BLINKER, 5, 62)]), false, 2),
        (scattered(20, 30, &[(TEN_IN_A_ROW, 10, 10)]), false, 15),
        (scattered(150, 140, &[(TEN_IN_A_ROW, 127, 123)]), false, 15),
        (scattered(10, 14, &[(GLIDER, 0, 0)]), true, 280),
    ] {
        for count in [END - 1, END] {
            let expected = by_oracle(&grid, wraps, Rule::LIFE, period + count % period);
            assert_eq!(after(&grid, wraps, Rule::LIFE, count), expected, "period {period}");
        }
    }
}

#[test]
fn the_cells_the_size_and_the_rule_may_change_between_calls() {
    let high_life = Rule::from_masks(1 << 3 | 1 << 6, 1 << 2 | 1 << 3);
    let calls = [
        (scattered(40, 70, &[(BLOCK, 5, 5)]), false, Rule::LIFE),
        (soup(40, 70, 1), false, Rule::LIFE),
        (scattered(40, 70, &[(GLIDER, 37, 67)]), true, Rule::LIFE),
        (soup(9, 130, 2), true, high_life),
        (empty(9, 130), false, Rule::from_masks(1, 0)),
    ];
    let mut steppers = steppers();
    for (grid, wraps, rule) in calls {
        let expected = by_oracle(&grid, wraps, rule, 17);
        for stepper in &mut steppers {
            assert_eq!(step_with(stepper, &grid, wraps, rule, 17), expected);
        }
    }
}

#[test]
fn a_cancelled_run_leaves_the_generation_that_it_reports() {
    // The glider takes four million generations to come round.
    let start = scattered(1000, 1001, &[(GLIDER, 0, 0)]);
    for mut stepper in steppers() {
        let (mut grid, progress) = (start.clone(), Progress::default());
        let done = thread::scope(|scope| {
            scope.spawn(|| {
                while progress.done() == 0 {
                    thread::yield_now();
                }
                progress.cancel_flag().cancel();
            });
            stepper.advance(&mut grid, true, Rule::LIFE, u64::MAX, &progress).unwrap()
        });
        assert_eq!(done, progress.done());
        assert!((1..4_000_000).contains(&done));
        let travelled = (done / 4) as i64;
        let glider = on_the_plane(&drawn(GLIDER), done % 4).into_iter();
        let glider = glider.map(|(row, col)| ((row + travelled) % 1000, (col + travelled) % 1001));
        assert_eq!(cells(&grid), glider.collect());
    }
}

#[test]
fn the_classic_faults_are_absent() {
    for (fault, before, expected) in [
        ("the right edge sees the next row", "1000/1000/1000", "0000/1100/0000"),
        ("a neighbour at index 0 is missed", "010/010/010", "000/111/000"),
        ("border cells are never computed", "11/11", "11/11"),
        ("eight neighbours overflow the count", "111/111/111", "101/000/101"),
        ("the axes are swapped", "111/010", "111/111"),
    ] {
        assert_eq!(after(&drawn(before), false, Rule::LIFE, 1), drawn(expected), "{fault}");
    }
}

#[test]
fn b0_runs_literally() {
    let b0 = Rule::from_masks(1, 0);
    assert_eq!(after(&drawn("00/00"), false, b0, 1), drawn("11/11"));
    assert_eq!(after(&drawn("00/00"), false, b0, 2), drawn("00/00"));
}

#[test]
fn on_a_tiny_torus_one_cell_is_several_neighbours() {
    assert_eq!(after(&drawn("000/111/000"), true, Rule::LIFE, 1), drawn("111/111/111"));
}
