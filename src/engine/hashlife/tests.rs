//! HashLife and its hand-over to tiles, against the oracle and published figures.

use proptest::{prelude::*, test_runner::RngSeed};

use super::*;
use crate::{
    board::{
        Board, Grid, Neighbourhood, PlaneBuilder, Size, any_rule_without_b0 as any_rule,
        random::Random,
    },
    engine::{Generations, StepError, tiles::Tiles},
    oracle::{self, Cells, World, cells as drawn},
    text::number::MAX_GENERATIONS,
};

const PLENTY: u64 = 1 << 30;
const LITTLE: u64 = 4 << 20;
const SEEDS: Rule = Rule::from_masks(1 << 2, 0);
const GLIDER: &str = ".O./..O/OOO";
const R_PENTOMINO: &str = ".OO/OO./.O.";
const GOSPER_GUN: &str = "\
    ........................O.........../\
    ......................O.O.........../\
    ............OO......OO............OO/\
    ...........O...O....OO............OO/\
    OO........O.....O...OO............../\
    OO........O...O.OO....O.O.........../\
    ..........O.....O.......O.........../\
    ...........O...O..................../\
    ............OO......................";

fn moved(cells: &Cells, by: i64) -> Cells {
    cells.iter().map(|&(row, col)| (row + by, col + by)).collect()
}

/// A square of random cells, half of them alive.
fn soup(side: i64) -> Cells {
    let mut random = Random::new(1);
    (0..side * side).filter(|_| random.next() >> 63 == 1).map(|n| (n / side, n % side)).collect()
}

fn tree_of(cells: &Cells) -> Quadtree {
    let mut builder = PlaneBuilder::new(PLENTY);
    cells.iter().for_each(|&(row, col)| builder.add_run(row, col, 1).unwrap());
    builder.finish().unwrap()
}

fn start(cells: &Cells, rule: Rule, max_memory: u64) -> Generations {
    let board = Board::plane(tree_of(cells), rule);
    Generations::new(board, Resources { max_memory, ..Resources::default() })
}

/// The grid engine's result, for runs too long for the oracle. No cell can reach across the torus.
fn by_grid(cells: &Cells, rule: Rule, count: u64) -> Cells {
    let tree = tree_of(cells);
    let Some(window) = tree.bounds().map(|bounds| bounds.grown(count + 1)) else {
        return Cells::new();
    };
    let mut grid = Grid::new(Size::new(window.rows(), window.cols()).unwrap()).unwrap();
    tree.copy_window(window.top, window.left, &mut grid);
    let mut life = Generations::new(Board::bounded(grid, true, rule), Resources::default());
    life.advance(count).unwrap();
    life.board().live_cells().map(|(row, col)| (row + window.top, col + window.left)).collect()
}

fn by_tiles(cells: &Cells, rule: Rule, steps: u64) -> Board {
    let (mut tree, compiled) = (tree_of(cells), CompiledRule::new(&rule));
    let mut tiles = Tiles::new(&compiled, None, None);
    tiles.add_leaves(tree.leaves()).unwrap();
    (0..steps).for_each(|_| _ = tiles.advance(2, u64::MAX).unwrap());
    tree.set_leaves(tiles.leaves()).unwrap();
    Board::plane(tree, rule)
}

/// Jumps with a budget that starts too small, so that each try reuses an abandoned one's cache.
fn by_one_jump(cells: &Cells, rule: Rule, jump: u32, level: Level) -> Board {
    let (mut tree, progress) = (tree_of(cells), Progress::default());
    let (nodes, root) = tree.parts_mut();
    let compiled = CompiledRule::new(&rule);
    let attempt = |budget: u32| {
        HashLife::new(nodes, LeafStepper::new(&compiled, level), 1 << budget, &progress)
            .jump(root, jump)
    };
    let root = (10..60).map(attempt).find_map(Result::ok).unwrap();
    tree.set_root(root).unwrap();
    Board::plane(tree, rule)
}

fn cells(life: &Generations) -> Cells {
    life.board().live_cells().collect()
}

fn by_oracle(cells: &Cells, rule: Rule, count: u64) -> Cells {
    oracle::run_any_rule(cells, World::Plane, |block| rule.lives(Neighbourhood::of(block)), count)
}

fn small_pattern() -> impl Strategy<Value = Cells> {
    let cells = prop::collection::btree_set((0..12_i64, 0..12_i64), 0..80);
    (cells, -40..40_i64).prop_map(|(cells, by)| moved(&cells, by))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn jumps_of_any_length_agree_with_the_oracle(
        mut expected in small_pattern(),
        rule in any_rule(),
        counts in prop::collection::vec(0..24_u64, 1..4),
    ) {
        let mut life = start(&expected, rule, LITTLE);
        for count in counts {
            life.advance(count).unwrap();
            expected = by_oracle(&expected, rule, count);
            assert_eq!(cells(&life), expected);
        }
    }

    #[test]
    fn cells_go_to_tiles_and_back_from_anywhere(
        near in small_pattern(), rule in any_rule(), steps in 0..8_u64,
        distance in prop::sample::select(&[0, 120, -130, 1 << 40, 100 - (1 << 62), (1 << 62) - 100]),
    ) {
        let first = &near | &moved(&near, distance);
        let expected = tree_of(&by_oracle(&first, rule, 2 * steps));
        assert_eq!(by_tiles(&first, rule, steps), Board::plane(expected, rule));
    }

    #[test]
    fn long_jumps_agree_with_tiles_on_any_processor(
        first in small_pattern(), rule in any_rule(), jump in 1..8_u32,
    ) {
        let expected = by_tiles(&first, rule, 1 << (jump - 1));
        for level in [Level::new(), Level::baseline()] {
            assert_eq!(by_one_jump(&first, rule, jump, level), expected);
        }
    }

    #[test]
    fn with_little_memory_the_board_is_always_a_true_generation(
        first in small_pattern(), rule in any_rule(), count in 0..48_u64, limit in 1000..9000_u64,
    ) {
        let mut life = start(&first, rule, limit);
        match life.advance(count) {
            Ok(()) => assert_eq!(life.number(), count),
            Err(error) => assert!(matches!(error, StepError::Plane(PlaneError::OutOfMemory { .. }))),
        }
        assert!(life.board().heap_bytes() <= limit);
        assert_eq!(cells(&life), by_oracle(&first, rule, life.number()));
    }
}

#[test]
fn a_glider_goes_a_quarter_of_a_cell_each_generation() {
    for count in [1_000_000_000_000, MAX_GENERATIONS] {
        let mut life = start(&drawn(GLIDER), Rule::LIFE, PLENTY);
        life.advance(count).unwrap();
        assert_eq!(cells(&life), moved(&drawn(GLIDER), count as i64 / 4));
    }
}

/// The gun adds a glider, of five cells, every 30 generations.
fn gun_population(generation: u64) -> u128 {
    let early = 90 + generation % 30;
    let gliders = u128::from((generation - early) / 30);
    by_oracle(&drawn(GOSPER_GUN), Rule::LIFE, early).len() as u128 + 5 * gliders
}

#[test]
fn the_gosper_gun_runs_to_the_limit_on_generations() {
    let mut life = start(&drawn(GOSPER_GUN), Rule::LIFE, PLENTY);
    life.advance(MAX_GENERATIONS).unwrap();
    assert_eq!(life.board().population(), gun_population(MAX_GENERATIONS));
    assert!(matches!(life.advance(1), Err(StepError::TooManyGenerations)));
}

#[test]
fn garbage_is_collected_before_anything_is_refused() {
    let mut life = start(&drawn(R_PENTOMINO), Rule::LIFE, 24 << 10);
    life.advance(1103).unwrap();
    assert_eq!(life.board().population(), 116);
    assert!(life.board().heap_bytes() <= 24 << 10);
}

#[test]
fn a_pattern_that_outgrows_its_memory_is_refused() {
    let mut life = start(&soup(8), SEEDS, 64 << 10);
    let error = life.advance(MAX_GENERATIONS).unwrap_err();
    assert!(matches!(error, StepError::Plane(PlaneError::OutOfMemory { limit: 65_536 })));
    assert!(life.number() > 50);
}

#[test]
fn stepping_one_at_a_time_stays_in_little_memory() {
    let mut life = start(&drawn(GOSPER_GUN), Rule::LIFE, PLENTY);
    for _ in 0..30_000 {
        life.advance(1).unwrap();
        assert!(life.board().heap_bytes() < 8 << 20);
    }
}

#[test]
fn a_soup_comes_out_the_same_whichever_engines_share_the_work() {
    for (first, rule, count) in [
        (soup(300), Rule::LIFE, 3001),
        (soup(8), SEEDS, 601),
        (soup(200), "tlife".parse().unwrap(), 960),
    ] {
        let expected = by_grid(&first, rule, count);
        for max_memory in [1 << 20, LITTLE, PLENTY] {
            let mut life = start(&first, rule, max_memory);
            life.advance(count).unwrap();
            assert_eq!((life.number(), &cells(&life)), (count, &expected));
            assert!(life.board().heap_bytes() <= max_memory);
        }
    }
}

#[test]
fn chaos_is_left_to_the_tiles_and_a_gun_to_hashlife() {
    for (first, count, max_bytes) in
        [(soup(512), 2000, 4 << 20), (drawn(GOSPER_GUN), 1 << 40, 1 << 20)]
    {
        let mut life = start(&first, Rule::LIFE, PLENTY);
        life.advance(count).unwrap();
        assert!(life.board().heap_bytes() < max_bytes, "{}", life.board().heap_bytes());
    }
}

#[test]
fn a_run_whose_cells_fit_but_whose_cache_does_not_is_given_up_only_if_its_end_is_far_off() {
    const TIGHT: u64 = 64 << 10;
    let gun = || {
        let mut life = start(&drawn(GOSPER_GUN), Rule::LIFE, TIGHT);
        life.hashlife.policy.give_up_work /= 20;
        life
    };
    let mut life = gun();
    let error = life.advance(MAX_GENERATIONS).unwrap_err();
    assert!(matches!(error, StepError::Plane(PlaneError::ForecastTooSlow { limit: TIGHT })));
    assert!(error.to_string().contains("too slow to finish"), "{error}");

    // The same work again, and more, is not refused when it reaches the end.
    let count = life.number() + life.number() / 4;
    let mut life = gun();
    life.advance(count).unwrap();
    assert_eq!(life.board().population(), gun_population(count));
}

#[test]
fn a_glider_cannot_leave_the_coordinates() {
    let first = moved(&drawn(GLIDER), (1 << 62) - 102);
    let mut life = start(&first, Rule::LIFE, PLENTY);
    life.advance(400).unwrap();
    assert_eq!(cells(&life), moved(&first, 100));
    assert!(matches!(life.advance(1000), Err(StepError::Plane(PlaneError::TooFar))));
    assert_eq!(cells(&life), by_oracle(&first, Rule::LIFE, life.number()));
}

#[test]
fn a_b0_rule_is_refused() {
    let mut life = start(&drawn(GLIDER), Rule::from_masks(1, 0), PLENTY);
    assert!(matches!(life.advance(1), Err(StepError::FillsThePlane(_))));
    assert_eq!((life.number(), cells(&life)), (0, drawn(GLIDER)));
}

#[test]
fn a_new_rule_clears_the_cached_results() {
    let block = drawn("OO/OO");
    let mut life = start(&block, Rule::LIFE, PLENTY);
    life.advance(1).unwrap();
    let mut board = life.into_board();
    board.set_rule(SEEDS);
    let mut life = Generations::new(board, Resources::default());
    life.advance(1).unwrap();
    assert_eq!(cells(&life), by_oracle(&block, SEEDS, 1));
}

#[test]
fn an_endless_run_reports_progress_and_can_be_cancelled() {
    let first = soup(8);
    let (mut life, progress) = (start(&first, SEEDS, LITTLE), Progress::default());
    std::thread::scope(|scope| {
        let run = scope.spawn(|| life.advance_watched(MAX_GENERATIONS, &progress));
        while progress.done() == 0 && !run.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel_flag().cancel();
        // On a busy machine, memory may run out first.
        drop(run.join().unwrap());
    });
    assert_eq!(life.number(), progress.done());
    let mut uncancelled = start(&first, SEEDS, PLENTY);
    uncancelled.advance(life.number()).unwrap();
    assert!(life.number() > 0);
    assert_eq!(life.board(), uncancelled.board());
}

#[test]
fn spreading_chaos_is_refused_before_it_fills_the_memory() {
    let (first, rule) = (soup(8), "B1234/S012".parse().unwrap());
    let mut life = start(&first, rule, PLENTY);
    life.hashlife.trial_work /= 20;
    let error = life.advance(MAX_GENERATIONS).unwrap_err();
    assert!(matches!(error, StepError::Plane(PlaneError::ForecastTooLarge { limit: PLENTY })));
    assert!(life.board().heap_bytes() < PLENTY);
    assert!(error.to_string().contains("forecast: if the pattern keeps growing"), "{error}");
}

#[test]
fn orderly_growth_that_is_just_as_fast_is_not_refused() {
    let mut square = start(&drawn("O"), "B12345678/S012345678".parse().unwrap(), PLENTY);
    square.advance(1_000_000_000).unwrap();
    assert_eq!(square.board().population(), 2_000_000_001_u128.pow(2));
}
