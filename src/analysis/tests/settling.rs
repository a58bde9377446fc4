//! Planes that fall into objects which never meet, and planes that only seem to.

use std::thread;

use super::*;
use crate::{
    analysis::Fate,
    oracle::{self, LIFE},
};

fn fate_of(cells: &Cells, limit: u64) -> (Fate, u64) {
    let analysis = analysed(&plane(cells), limit);
    (analysis.fate, analysis.generation)
}

#[test]
fn methuselahs_have_their_published_lifespans() {
    for (name, fate, lifespan, population) in [
        ("b-heptomino", Fate::Settled, 148, 28),
        ("herschel", Fate::Settled, 128, 24),
        ("pi-heptomino", Fate::Oscillator { period: 2 }, 173, 55),
        ("thunderbird", Fate::Oscillator { period: 2 }, 243, 46),
        ("acorn", Fate::Settled, 5206, 633),
        ("rabbits", Fate::Settled, 17331, 1744),
    ] {
        let end = analysed(&plane(&pattern(name)), 100_000);
        assert_eq!((end.fate, end.generation, end.population), (fate, lifespan, population));
    }
}

#[test]
fn the_limit_is_the_last_generation_that_counts() {
    assert_eq!(fate_of(&pattern("r-pentomino"), 1103), (Fate::Settled, 1103));
    assert_eq!(fate_of(&pattern("r-pentomino"), 1102), (Fate::Unsettled, 1102));
}

#[test]
fn guns_and_puffers_never_settle() {
    for name in ["gosper-glider-gun", "simkin-glider-gun", "puffer-1", "space-rake", "max"] {
        assert_eq!(fate_of(&pattern(name), 400).0, Fate::Unsettled, "{name}");
    }
}

#[test]
fn a_collision_a_million_generations_off_is_foreseen() {
    const NORTH_WEST: &str = "OOO/O../.O.";
    for (target, far, delay) in [(BLOCK, 250_000, 1_000_000), (NORTH_WEST, 500_000, 1_000_000)] {
        let near = scene(&[(GLIDER, 0, 0), (target, 10, 10), (GLIDER, -50, 50)]);
        let (_, wait) = fate_of(&near, 10_000);
        let (hit, miss) = [0, 30]
            .map(|aside| {
                scene(&[(GLIDER, 0, 0), (target, far + 10, far + 10 + aside), (GLIDER, -50, 50)])
            })
            .into();
        assert_eq!(fate_of(&hit, 1000), (Fate::Unsettled, 1000));
        assert_eq!(fate_of(&hit, 2 * delay).1, delay + wait);
        assert_eq!(fate_of(&miss, 1000), (Fate::Settled, 0));
    }
}

#[test]
fn a_faster_ship_behind_a_slower_one_is_not_settled() {
    let is_heading_west =
        |name| matches!(fate_of(&pattern(name), 20).0, Fate::Spaceship { dx: ..0, .. });
    let mirrored = |cells: Cells| cells.iter().map(|&(row, col)| (row, -col)).collect();
    let loafer =
        if is_heading_west("loafer") { mirrored(pattern("loafer")) } else { pattern("loafer") };
    let with_a_fast_ship_at = |col| &loafer | &scene(&[(LIGHTWEIGHT, 2, col)]);
    assert_eq!(fate_of(&with_a_fast_ship_at(-1_000_000), 500), (Fate::Unsettled, 500));
    assert_eq!(fate_of(&with_a_fast_ship_at(1_000_000), 500), (Fate::Settled, 0));
}

#[test]
fn a_glider_is_settled_in_exactly_the_lanes_that_miss() {
    let step = |cells: &Cells| oracle::step(cells, World::Plane, LIFE);
    let mut misses = 0;
    for target in ["block", "blinker", "beehive", "toad", "eater-1"] {
        for lane in -9..=9 {
            let (mut glider, mut still) = (cells(GLIDER), moved(&pattern(target), 12, 12 + lane));
            let start = &glider | &still;
            let is_a_miss = (0..120).all(|_| {
                let together = step(&(&glider | &still));
                (glider, still) = (step(&glider), step(&still));
                together == &glider | &still
            });
            misses += usize::from(is_a_miss);
            for limit in [0, 100] {
                let is_settled = fate_of(&start, limit) == (Fate::Settled, 0);
                assert_eq!(is_settled, is_a_miss, "{target} in lane {lane}");
            }
        }
    }
    assert!((20..60).contains(&misses));
}

#[test]
fn three_objects_can_meet_where_no_two_would() {
    // Each has one cell beside row 0, column 0.
    let three = [(BLOCK, -2, -2), (BLOCK, -2, 1), (BLOCK, 1, 1)];
    let escaping = (GLIDER, 40, 40);
    assert!(oracle::step(&scene(&three), World::Plane, LIFE).contains(&(0, 0)));
    assert_eq!(fate_of(&scene(&[three[0], three[1], three[2], escaping]), 0), (Fate::Unsettled, 0));
    for pair in [[0, 1], [0, 2], [1, 2]] {
        let cells = scene(&[three[pair[0]], three[pair[1]], escaping]);
        assert_eq!(fate_of(&cells, 0), (Fate::Settled, 0));
    }
}

#[test]
fn an_oscillator_of_many_pieces_settles_beside_a_departing_ship() {
    for name in ["queen-bee-shuttle", "twin-bees-shuttle", "pentadecathlon"] {
        let cells = &pattern(name) | &scene(&[(GLIDER, 60, 60)]);
        assert_eq!(fate_of(&cells, 100_000), (Fate::Settled, 0), "{name}");
    }
}

#[test]
fn objects_of_one_velocity_repeat_together_however_long_that_takes() {
    let names = ["pentadecathlon", "figure-eight", "tumbler", "twin-bees-shuttle"];
    let cells = (0..).zip(names).flat_map(|(at, name)| moved(&pattern(name), 50 * at, 0)).collect();
    assert_eq!(fate_of(&cells, 10), (Fate::Oscillator { period: 15 * 8 * 7 * 23 }, 0));
}

#[test]
fn objects_at_the_ends_of_the_plane_are_judged_without_overflow() {
    let far = (1 << 62) - 1000;
    let hit = scene(&[(GLIDER, -far, -far), (BLOCK, far, far)]);
    assert_eq!(fate_of(&hit, 10), (Fate::Unsettled, 10));
    let miss = scene(&[(GLIDER, -far, -far), (BLOCK, far, -far), (BLOCK, far, far - 20)]);
    assert_eq!(fate_of(&miss, 10), (Fate::Settled, 0));
}

#[test]
fn a_cancelled_analysis_claims_nothing() {
    let (progress, max) = (Progress::default(), plane(&pattern("max")));
    let analysis = thread::scope(|scope| {
        let work = scope.spawn(|| analyse(&max, 10u64.pow(18), Resources::default(), &progress));
        while progress.done() < 100 && !work.is_finished() {
            thread::yield_now();
        }
        progress.cancel_flag().cancel();
        work.join().unwrap().unwrap()
    });
    assert_eq!(analysis.fate, Fate::Unsettled);
    assert!((100..10u64.pow(18)).contains(&analysis.generation));
}
