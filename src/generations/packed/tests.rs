//! The engine against the oracle.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Size;
use crate::oracle::{self, Cells, World};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..Config::default() }
}

fn empty(rows: usize, cols: usize) -> Grid {
    Grid::new(Size::new(rows as u64, cols as u64).unwrap()).unwrap()
}

/// A grid from rows of `0` and `1` with `/` between them.
fn drawn(picture: &str) -> Grid {
    let rows: Vec<_> = picture.split('/').collect();
    let mut grid = empty(rows.len(), rows[0].len());
    for (row, text) in rows.iter().enumerate() {
        text.match_indices('1').for_each(|(col, _)| grid.set(row, col, true));
    }
    grid
}

fn soup(rows: usize, cols: usize, mut seed: u64) -> Grid {
    let mut grid = empty(rows, cols);
    for cell in 0..rows * cols {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        grid.set(cell / cols, cell % cols, seed >> 63 == 1);
    }
    grid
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
    let [birth, survival] =
        [false, true].map(|alive| (0..=8).filter(|&n| rule.lives(alive, n)).collect::<Vec<_>>());
    let mut later = empty(rows, cols);
    for (row, col) in oracle::run(&cells(grid), world, (&birth, &survival), count) {
        later.set(row as usize, col as usize, true);
    }
    later
}

fn after(grid: &Grid, wraps: bool, rule: Rule, count: u64) -> Grid {
    let mut grid = grid.clone();
    let done = Stepper::new(None).advance(&mut grid, wraps, rule, count, &Progress::default());
    assert_eq!(done, Ok(count));
    grid
}

fn rules() -> impl Strategy<Value = Rule> {
    let any_rule = any::<(u16, u16)>().prop_map(|(birth, stay)| Rule::from_masks(birth, stay));
    prop_oneof![Just(Rule::LIFE), any_rule]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn awkward_sizes_follow_the_oracle(
        rows in prop::sample::select(&[1, 2, 3, 7, 14, 15, 16, 17]),
        cols in prop::sample::select(&[1, 2, 3, 7, 8, 9, 31, 63, 64, 65, 127, 128, 129]),
        (wraps, rule, seed, count) in (any::<bool>(), rules(), any::<u64>(), 0..20_u64),
    ) {
        let grid = soup(rows, cols, seed);
        prop_assert_eq!(after(&grid, wraps, rule, count), by_oracle(&grid, wraps, rule, count));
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
