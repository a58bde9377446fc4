//! The tile engine against the oracle.

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use super::*;
use crate::{
    board::{Leaf, Neighbourhood, Point, Rule, any_rule_without_b0},
    oracle::{self, Cells, World},
};

const GLIDER: &str = ".O./..O/OOO";

fn with_cells<'a>(mut tiles: Tiles<'a>, cells: &Cells) -> Tiles<'a> {
    let mut leaves = std::collections::HashMap::<Point, Leaf>::new();
    for (row, col) in cells {
        let leaf = leaves.entry(Point::new(row >> 4, col >> 4)).or_default();
        leaf.0[(row & 15) as usize] |= 1 << (col & 15);
    }
    tiles.add_leaves(leaves.into_iter()).unwrap();
    tiles
}

fn live_cells(tiles: &Tiles) -> Cells {
    let mut cells = Cells::new();
    for (place, leaf) in tiles.leaves() {
        for (row, bits) in (16 * place.row..).zip(leaf.0) {
            let cols = (0..16).filter(|bit| bits >> bit & 1 == 1);
            cells.extend(cols.map(|bit| (row, 16 * place.col + bit)));
        }
    }
    cells
}

/// Generation `2 * steps`, on which every kind of vector and number of threads must agree.
fn after(first: &Cells, rule: Rule, edges: Option<Size>, steps: u64) -> Cells {
    let rule = CompiledRule::new(&rule);
    let [fastest, plainest] =
        [(Level::new(), 1), (Level::baseline(), 3)].map(|(level, threads)| {
            let tiles = Tiles::new(&rule, edges, NonZeroUsize::new(threads));
            let mut tiles = with_cells(Tiles { level, thread_cost: 1, ..tiles }, first);
            (0..steps).for_each(|_| _ = tiles.advance(2, u64::MAX).unwrap());
            live_cells(&tiles)
        });
    assert_eq!(fastest, plainest);
    fastest
}

fn by_oracle(first: &Cells, rule: Rule, world: World, count: u64) -> Cells {
    oracle::run_any_rule(first, world, |block| rule.lives(Neighbourhood::of(block)), count)
}

/// Up to three small soups, each near a corner of a tile or of a block.
fn soups() -> impl Strategy<Value = Cells> {
    let corner = || prop::sample::select(&[-128, -112, 0, 16, 64, 112, 128]);
    let soup = (corner(), corner(), prop::collection::vec((-6..6_i64, -6..6_i64), 0..60));
    prop::collection::vec(soup, 1..4).prop_map(|soups| {
        let placed = soups.into_iter().flat_map(|(top, left, cells)| {
            cells.into_iter().map(move |(row, col)| (top + row, left + col))
        });
        placed.collect()
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_plane_follows_the_oracle(first in soups(), rule in any_rule_without_b0(), steps in 0..10_u64) {
        assert_eq!(after(&first, rule, None, steps), by_oracle(&first, rule, World::Plane, 2 * steps));
    }

    #[test]
    fn dead_edges_follow_the_oracle(
        (mut first, rule, steps) in (soups(), any_rule_without_b0(), 1..4_u64),
        [rows, cols] in [(); 2].map(|()| prop::sample::select(&[1, 15, 16, 17, 111, 112, 113, 127, 128, 129])),
    ) {
        first.retain(|(row, col)| (0..rows).contains(row) && (0..cols).contains(col));
        let edges = Size::new(rows as u64, cols as u64).ok();
        let expected = by_oracle(&first, rule, World::Dead(rows, cols), 2 * steps);
        assert_eq!(after(&first, rule, edges, steps), expected);
    }

    /// Soups have time to settle here, and gliders to hit what has been skipped.
    #[test]
    fn skipping_follows_the_oracle(first in soups()) {
        assert_eq!(after(&first, Rule::LIFE, None, 60), by_oracle(&first, Rule::LIFE, World::Plane, 120));
    }
}

#[test]
fn gliders_go_far_in_every_direction_and_leave_no_memory_behind() {
    const DISTANCE: i64 = 20_000;
    let gliders = |distance: i64| -> Cells {
        let corners = [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter();
        let mirrored = corners.flat_map(|(down, across)| {
            let cells = oracle::cells(GLIDER).into_iter();
            cells.map(move |(row, col)| (down * (row + distance), across * (col + distance)))
        });
        mirrored.collect()
    };
    let mut tiles = with_cells(
        Tiles::new(&CompiledRule::Conway(crate::engine::rules::Conway), None, None),
        &gliders(5),
    );
    (0..DISTANCE).for_each(|_| _ = tiles.advance(4, u64::MAX).unwrap());
    assert_eq!(live_cells(&tiles), gliders(5 + DISTANCE));
    assert!(tiles.bytes() < 64 * BLOCK_BYTES);
}

#[test]
fn still_lifes_and_blinkers_cost_nothing() {
    let first = oracle::cells("OO....OOO/OO.......");
    let mut tiles = with_cells(
        Tiles::new(&CompiledRule::Conway(crate::engine::rules::Conway), None, None),
        &first,
    );
    let costs = [(); 3].map(|()| tiles.advance(2, u64::MAX).unwrap().1);
    assert!(costs[0] > 0 && costs[2] == 0 && tiles.has_settled(), "{costs:?}");
    assert_eq!(live_cells(&tiles), first);
}

#[test]
fn the_limit_on_memory_holds_within_a_generation() {
    let rule = CompiledRule::new(&"B1/S1".parse().unwrap());
    let corners = Cells::from([(0, 0), (0, 127), (111, 0), (111, 127)]);
    for (blocks, is_enough) in [(8, false), (9, true)] {
        let mut tiles = with_cells(Tiles::new(&rule, None, None), &corners);
        tiles.set_limit(blocks * BLOCK_BYTES);
        assert_eq!(tiles.advance(2, u64::MAX).is_some(), is_enough);
        assert!(tiles.bytes() <= blocks * BLOCK_BYTES);
    }
}
