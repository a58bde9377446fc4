//! HashLife and its grid fallback, against the oracle and published figures.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::engine::board::{Board, PlaneBuilder};
use crate::engine::board::{Grid, Neighbourhood, Size, any_family};
use crate::engine::grid::{self, batch::Batch};
use crate::engine::{Generations, StepError, random::Random};
use crate::oracle::{self, Cells, World, cells as drawn};
use crate::text::number::MAX_GENERATIONS;

const PLENTY: u64 = 1 << 30;
/// Enough for HashLife on a small pattern, and too little for the grid fallback.
const HASHLIFE_ONLY: u64 = 4 << 20;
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

fn by_grid(cells: &Cells, rule: Rule, mut count: u64) -> Board {
    let (mut tree, resources) = (tree_of(cells), Resources::default());
    while count > 0 {
        count -= grid_fallback::advance(&mut tree, rule, count, resources, &Progress::default())
            .unwrap();
    }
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

fn any_rule() -> impl Strategy<Value = Rule> {
    let without_b0 =
        |rule: Rule| Rule::from_fn(|block| block != Neighbourhood(0) && rule.lives(block));
    prop_oneof![1 => Just(Rule::LIFE), 5 => any_family().prop_map(without_b0)]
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
        let mut life = start(&expected, rule, HASHLIFE_ONLY);
        for count in counts {
            life.advance(count).unwrap();
            expected = by_oracle(&expected, rule, count);
            assert_eq!(cells(&life), expected);
        }
    }

    #[test]
    fn the_grid_fallback_agrees_with_the_oracle(first in small_pattern(), rule in any_rule(), count in 0..30_u64) {
        let cells: Cells = by_grid(&first, rule, count).live_cells().collect();
        assert_eq!(cells, by_oracle(&first, rule, count));
    }

    #[test]
    fn long_jumps_agree_with_the_grid_fallback_on_any_processor(
        first in small_pattern(), rule in any_rule(), jump in 0..8_u32,
    ) {
        let expected = by_grid(&first, rule, 1 << jump);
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

/// The first soup settles, so that most tiles are skipped, and spans two words of marks. The second
/// stays busy, so that the grid engine takes over.
#[test]
fn active_tiles_agree_with_the_grid_engine() {
    for (rule, side, count, expected) in [("tlife", 100, 960, 960), ("B1c2/S1", 520, 130, 128)] {
        let (rule, progress): (Rule, _) = (rule.parse().unwrap(), Progress::default());
        let CompiledRule::Diagram(diagram) = CompiledRule::new(&rule) else { panic!("Life-like") };
        let mut tiled = Grid::new(Size::new(side + 2 * count, side + 2 * count).unwrap()).unwrap();
        let margin = -(count as i64);
        tree_of(&soup(side as i64)).copy_window(margin, margin, &mut tiled);
        let mut plain = tiled.clone();
        let done = active_tiles::advance(&mut tiled, &mut Batch::new(&diagram), count, &progress);
        assert_eq!(done, Some(expected));
        grid::Stepper::new(None).advance(&mut plain, false, rule, expected, &progress).unwrap();
        assert!(tiled == plain, "{rule}");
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
    for (first, rule, count) in [(soup(300), Rule::LIFE, 3001), (soup(8), SEEDS, 601)] {
        let expected = by_grid(&first, rule, count);
        for max_memory in [HASHLIFE_ONLY, 6 << 20, PLENTY] {
            let mut life = start(&first, rule, max_memory);
            life.advance(count).unwrap();
            assert_eq!((life.number(), life.board()), (count, &expected));
            assert!(life.board().heap_bytes() <= max_memory);
        }
    }
}

#[test]
fn a_cancelled_grid_fallback_leaves_the_cells_as_they_were() {
    let (mut tree, progress) = (tree_of(&soup(100)), Progress::default());
    progress.cancel_flag().cancel();
    assert_eq!(
        grid_fallback::advance(&mut tree, Rule::LIFE, 99, Resources::default(), &progress),
        None
    );
    assert_eq!(tree, tree_of(&soup(100)));
}

#[test]
fn a_run_whose_cells_fit_but_whose_cache_does_not_is_given_up_only_if_its_end_is_far_off() {
    const TIGHT: u64 = 64 << 10;
    let mut life = start(&drawn(GOSPER_GUN), Rule::LIFE, TIGHT);
    let error = life.advance(MAX_GENERATIONS).unwrap_err();
    assert!(matches!(error, StepError::Plane(PlaneError::ForecastTooSlow { limit: TIGHT })));

    // The same work again, and more, is not refused when it reaches the end.
    let count = life.number() + life.number() / 4;
    let mut life = start(&drawn(GOSPER_GUN), Rule::LIFE, TIGHT);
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
    let (mut life, progress) = (start(&first, SEEDS, HASHLIFE_ONLY), Progress::default());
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
fn spreading_chaos_is_refused_long_before_it_fills_the_memory_unless_the_run_ends_first() {
    let (first, rule) = (soup(8), "B1234/S012".parse().unwrap());
    let mut life = start(&first, rule, PLENTY);
    let error = life.advance(MAX_GENERATIONS).unwrap_err();
    assert!(matches!(error, StepError::Plane(PlaneError::ForecastTooLarge { limit: PLENTY })));
    assert!(life.board().heap_bytes() < PLENTY / 8);
    start(&first, rule, PLENTY).advance(2 * life.number() + 1).unwrap();
}

#[test]
fn orderly_growth_that_is_just_as_fast_is_not_refused() {
    let mut square = start(&drawn("O"), "B12345678/S012345678".parse().unwrap(), PLENTY);
    square.advance(1_000_000_000).unwrap();
    assert_eq!(square.board().population(), 2_000_000_001_u128.pow(2));
}
