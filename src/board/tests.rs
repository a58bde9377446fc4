//! Boards of both kinds, against plain sets of cells.

use std::collections::BTreeSet;

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::oracle::Cells;

const MAX_COORDINATE: i64 = 1 << 62;
const PLENTY: u64 = 1 << 30;

fn plane(tree: Quadtree) -> Board {
    Board::plane(tree, Rule::LIFE)
}

fn plane_of(runs: &[Run]) -> Board {
    let mut builder = PlaneBuilder::new(PLENTY);
    runs.iter().for_each(|run| builder.add_run(run.row, run.col, run.len).unwrap());
    plane(builder.finish().unwrap())
}

fn cells_of(runs: &[Run]) -> Cells {
    runs.iter().flat_map(|run| (0..run.len as i64).map(|n| (run.row, run.col + n))).collect()
}

fn grid(rows: u64, cols: u64) -> Grid {
    Grid::new(Size::new(rows, cols).unwrap()).unwrap()
}

fn live_in(grid: &Grid) -> Cells {
    let (rows, cols) = (grid.size().rows(), grid.size().cols());
    let all = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
    let live: Cells = all.filter(|&(r, c)| grid.get(r, c)).map(|(r, c)| (r as _, c as _)).collect();
    assert_eq!(grid.population(), live.len() as u64, "a spare bit is set");
    live
}

/// Runs that overlap and touch, in clusters near and far.
fn scattered_runs() -> impl Strategy<Value = Vec<Run>> {
    let centre = || prop_oneof![4 => Just(0), 1 => -5000..5000_i64, 1 => -MAX_COORDINATE / 2..MAX_COORDINATE / 2];
    let len = prop_oneof![20 => 0..5_u64, 4 => 60..200_u64, 1 => 4000..4500_u64];
    let run = (centre(), -20..20_i64, centre(), -70..70_i64, len)
        .prop_map(|(row, down, col, across, len)| Run { row: row + down, col: col + across, len });
    prop::collection::vec(run, 0..30)
}

/// A 45x130 grid.
fn sparse_grid() -> impl Strategy<Value = Grid> {
    prop::collection::vec((0..45_usize, 0..130_usize, 1..70_usize), 0..30).prop_map(|runs| {
        let mut grid = grid(45, 130);
        for (row, col, len) in runs {
            (col..130).take(len).for_each(|col| grid.set(row, col, true));
        }
        grid
    })
}

fn assert_has(board: &Board, cells: &Cells) {
    assert_eq!(board.live_cells().collect::<Vec<_>>(), cells.iter().copied().collect::<Vec<_>>());
    let starts = cells.iter().filter(|&&(row, col)| !cells.contains(&(row, col - 1)));
    assert_eq!(board.runs().count(), starts.count());
    assert_eq!(board.population(), cells.len() as u128);
    assert_eq!(board.is_empty(), cells.is_empty());
    let alone = |&(row, col)| Rectangle { top: row, bottom: row, left: col, right: col };
    assert_eq!(board.bounds(), cells.iter().map(alone).reduce(Rectangle::union));
    for &(row, col) in cells.iter().step_by(7) {
        assert!(board.is_alive(row, col));
        assert_eq!(board.is_alive(row + 1, col), cells.contains(&(row + 1, col)));
    }
}

fn assert_overview(board: &Board, cells: &Cells, top: i64, left: i64, zoom: u32) {
    let mut seen = grid(23, 70);
    seen.set(3, 3, true);
    board.copy_overview(top, left, zoom, &mut seen);
    let shrunk = cells.iter().map(|&(row, col)| ((row >> zoom) - top, (col >> zoom) - left));
    let expected = shrunk.filter(|(row, col)| (0..23).contains(row) && (0..70).contains(col));
    assert_eq!(live_in(&seen), expected.clone().collect(), "from {top}, {left} at zoom {zoom}");

    let mut counts = [[0.0; 70]; 23];
    expected.for_each(|(row, col)| counts[row as usize][col as usize] += 1.0);
    let Some(density) = board.density(top, left, zoom, seen.size(), None) else {
        return assert!(seen.is_empty());
    };
    for (row, counts) in counts.iter().enumerate() {
        for (&share, count) in density.row(row).iter().zip(counts) {
            let measured = f64::from(share) * 4_f64.powi(zoom as i32);
            assert!((measured - count).abs() <= count / 1e4, "{measured} for {count} at {zoom}");
        }
    }
}

/// A square of 2^level cells across, tiled with one 8x8 block.
fn tiled(builder: &mut MacrocellBuilder, block: u64, level: u32) -> Macrocell {
    (4..=level).fold(builder.leaf(block), |part, level| builder.node(level, [part; 4]).unwrap())
}

fn tiled_plane(block: u64, level: u32) -> Result<Board, PlaneError> {
    let mut builder = MacrocellBuilder::new(PLENTY);
    let root = tiled(&mut builder, block, level);
    builder.finish(root).map(plane)
}

fn macrocell_lines(board: &Board) -> Vec<MacrocellLine> {
    let World::Plane(tree) = board.world() else { panic!("not a plane") };
    let mut lines = Vec::new();
    let Ok(()) = tree.for_each_macrocell(|line| {
        lines.push(line);
        Ok::<_, std::convert::Infallible>(())
    });
    lines
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_plane_holds_the_runs_that_it_was_given(runs in scattered_runs()) {
        let board = plane_of(&runs);
        assert_has(&board, &cells_of(&runs));
        assert_has(&board.clone(), &cells_of(&runs));
    }

    #[test]
    fn a_grid_has_the_same_cells_on_the_plane(
        grid in sparse_grid(), top in -99..99_i64, left in -199..199_i64,
    ) {
        let cells = live_in(&grid);
        let moved = cells.iter().map(|&(row, col)| (row + top, col + left)).collect();
        assert_has(&plane(Quadtree::from_grid(&grid, top, left, PLENTY).unwrap()), &moved);
        assert_has(&Board::bounded(grid, false, Rule::LIFE), &cells);
    }

    #[test]
    fn an_overview_shows_each_square_that_has_a_live_cell(
        runs in scattered_runs(), grid in sparse_grid(), top in -25..9_i64, left in -75..9_i64,
    ) {
        let on_plane = (plane_of(&runs), cells_of(&runs));
        let on_grid = (Board::bounded(grid.clone(), true, Rule::LIFE), live_in(&grid));
        for (board, cells) in [on_plane, on_grid] {
            for zoom in (0..10).chain([33, 60, 62, 63]) {
                assert_overview(&board, &cells, top, left, zoom);
            }
        }
    }

    #[test]
    fn the_cells_of_an_area_are_listed_unless_there_are_too_many(
        runs in scattered_runs(), grid in sparse_grid(), top in -25..40_i64, left in -99..140_i64,
    ) {
        let area = Rectangle { top, left, bottom: top + 17, right: left + 70 };
        let on_plane = (plane_of(&runs), cells_of(&runs));
        let on_grid = (Board::bounded(grid.clone(), true, Rule::LIFE), live_in(&grid));
        for (board, cells) in [on_plane, on_grid] {
            let inside = cells.into_iter().map(Point::from).filter(|&cell| area.contains(cell));
            let mut found = board.live_points_in(area, 2000).unwrap();
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter(inside));
            assert!(found.is_empty() || board.live_points_in(area, found.len() - 1).is_none());
        }
    }

    #[test]
    fn planes_are_equal_when_their_cells_are(
        runs in scattered_runs(), row in -MAX_COORDINATE..MAX_COORDINATE, shift in 0..63,
    ) {
        let (board, row) = (plane_of(&runs), row >> shift);
        let mut other = plane_of(&board.runs().collect::<Vec<_>>());
        assert_eq!(board, other);
        other.set(row, 3, !board.is_alive(row, 3)).unwrap();
        assert_ne!(board, other);
        other.set(row, 3, board.is_alive(row, 3)).unwrap();
        assert_eq!(board, other);
    }

    #[test]
    fn macrocell_lines_are_distinct_and_rebuild_the_plane(runs in scattered_runs()) {
        let board = plane_of(&runs);
        let lines = macrocell_lines(&board);
        let distinct = BTreeSet::from_iter(lines.iter().map(|line| format!("{line:?}")));
        assert_eq!(distinct.len(), lines.len());
        let (mut builder, mut made) = (MacrocellBuilder::new(PLENTY), vec![Macrocell::EMPTY]);
        for line in lines {
            made.push(match line {
                MacrocellLine::Leaf(bits) => builder.leaf(bits),
                MacrocellLine::Node { level, quarters } => {
                    builder.node(level, quarters.map(|line| made[line as usize])).unwrap()
                }
            });
        }
        assert_eq!(plane(builder.finish(made[made.len() - 1]).unwrap()), board);
    }
}

#[test]
fn a_macrocell_root_has_its_south_east_quarter_at_row_1_column_0() {
    for level in 3..9 {
        let half = 1 << (level - 1);
        let expected = Rectangle { top: 1 - half, left: -half, bottom: half, right: half - 1 };
        let board = tiled_plane(u64::MAX, level).unwrap();
        assert_eq!((board.bounds(), board.population()), (Some(expected), 1 << (2 * level)));
    }
    assert_has(&tiled_plane(1 << (8 * 2 + 7), 3).unwrap(), &Cells::from([(-1, 3)]));
}

#[test]
fn a_vast_pattern_is_counted_compared_and_drawn_without_being_expanded() {
    let board = tiled_plane(0b11 << 56, 62).unwrap();
    assert_eq!(board.population(), 1 << (2 * 59 + 1));
    assert_eq!(board.clone(), board);
    assert_ne!(tiled_plane(0b11, 62).unwrap(), board);
    let (top, left) = (8 - (1 << 61), -1 << 61);
    assert_eq!(
        board.bounds(),
        Some(Rectangle { top, left, bottom: 1 << 61, right: (1 << 61) - 7 })
    );
    assert_eq!(board.runs().nth(2), Some(Run { row: top, col: left + 16, len: 2 }));
    let mut seen = grid(50, 200);
    board.copy_overview(-25, -100, 50, &mut seen);
    assert_eq!(seen.population(), 50 * 200);
    assert!(board.heap_bytes() < 10_000);
}

#[test]
fn a_deep_macrocell_root_is_refused_only_if_its_cells_are_too_far_out() {
    assert_eq!(tiled_plane(1, 64), Err(PlaneError::TooFar));
    assert_eq!(tiled_plane(1, 100_000), Err(PlaneError::TooFar));
    let mut builder = MacrocellBuilder::new(PLENTY);
    let (mut corner, empty) = (builder.leaf(1), Macrocell::EMPTY);
    for level in 4..100_000 {
        corner = builder.node(level, [corner, empty, empty, empty]).unwrap();
    }
    assert_eq!(builder.node(9, [corner; 4]).err(), Some(PlaneError::MismatchedLevels));
    let root = builder.node(100_000, [empty, empty, empty, corner]).unwrap();
    assert_has(&plane(builder.finish(root).unwrap()), &Cells::from([(1, 0)]));
}

#[test]
fn the_longest_runs_cost_almost_nothing() {
    let runs = [
        Run { row: -MAX_COORDINATE, col: -MAX_COORDINATE, len: (1 << 63) + 1 },
        Run { row: 5, col: -12_345, len: 10_u64.pow(15) },
        Run { row: 6, col: 777, len: 10_u64.pow(14) },
        Run { row: MAX_COORDINATE, col: MAX_COORDINATE, len: 1 },
    ];
    let board = plane_of(&runs);
    assert_eq!(board.runs().collect::<Vec<_>>(), runs);
    assert!(board.heap_bytes() < 100_000);
}

#[test]
fn rows_too_long_for_a_strip_are_still_read_in_order() {
    let dots = (0..40_000).map(|n| Run { row: n % 3 * 20, col: n * 64, len: 1 });
    let runs: Vec<_> = dots.collect();
    assert_has(&plane_of(&runs), &cells_of(&runs));
}

#[test]
fn cells_past_the_furthest_coordinates_are_refused() {
    let mut builder = PlaneBuilder::new(PLENTY);
    for (row, col, len) in [
        (MAX_COORDINATE + 1, 0, 1),
        (0, MAX_COORDINATE, 2),
        (i64::MIN, 0, 1),
        (0, i64::MAX, 9),
        (0, 0, u64::MAX),
    ] {
        assert_eq!(builder.add_run(row, col, len), Err(PlaneError::TooFar));
    }
    let mut board = plane(builder.finish().unwrap());
    assert_eq!(board.set(0, -MAX_COORDINATE - 1, true), Err(PlaneError::TooFar.into()));
    for corner in [i64::MIN, i64::MAX] {
        assert_overview(&board, &Cells::new(), corner, corner, 0);
        assert_overview(&board, &Cells::new(), corner, corner, 63);
    }
}

#[test]
fn a_cell_beyond_the_edges_cannot_be_set() {
    let mut board = Board::bounded(grid(2, 3), false, Rule::LIFE);
    for (row, col) in [(-1, 0), (2, 0), (0, 3)] {
        assert!(matches!(board.set(row, col, true), Err(SetError::OffTheBoard(_))));
    }
    board.set(1, 2, true).unwrap();
    assert_has(&board, &Cells::from([(1, 2)]));
}

#[test]
fn a_pattern_over_the_memory_limit_is_refused_by_name() {
    let mut builder = PlaneBuilder::new(64 << 10);
    let error = (0..1_000_000).find_map(|n| builder.add_bits(n, n * n, 1).err()).unwrap();
    assert!(error.to_string().contains("limit of 64 KiB"), "{error}");
    assert!(error.advice().contains("--max-memory"), "{error}");
}

#[test]
fn editing_collects_its_own_garbage() {
    let mut board = plane(Quadtree::new(8 << 10));
    for col in 0..5000 {
        board.set(col % 7, col, true).unwrap();
        board.set((col - 1) % 7, col - 1, false).unwrap();
        assert!(board.heap_bytes() <= 8 << 10);
    }
    assert_has(&board, &Cells::from([(4999 % 7, 4999)]));
}

#[test]
fn a_sample_gives_the_density_of_an_even_pattern() {
    let (size, quarter_full) = (Size::new(2, 2).unwrap(), 0x0303_0303_0303_0303);
    let mut striped = grid(512, 512);
    striped.words_mut().fill(quarter_full);
    let on_grid = (Board::bounded(striped, false, Rule::LIFE), 8);
    for (board, zoom) in [(tiled_plane(quarter_full, 40).unwrap(), 30), on_grid] {
        let share = board.density(0, 0, zoom, size, Some(3)).unwrap().row(1)[1];
        assert!((share - 0.25).abs() < 0.02, "{share}");
    }
}

#[test]
fn a_copy_is_made_only_if_it_fits_beside_what_is_in_use() {
    let runs: Vec<_> = (0..900).map(|n| Run { row: n, col: n * n, len: 2 }).collect();
    let mut cells = grid(640, 640);
    cells.set(600, 600, true);
    for board in [plane_of(&runs), Board::bounded(cells, true, Rule::LIFE)] {
        assert_eq!(board.try_clone(1 << 20, 0).unwrap(), board);
        let error = board.try_clone(1 << 20, (1 << 20) - 9000).unwrap_err();
        assert!(error.to_string().contains("limit of 1 MiB"), "{error}");
    }
}
