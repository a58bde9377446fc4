//! Guns and puffers, and boards that only seem to be one.

use super::*;
use crate::{
    analysis::Fate,
    board::{Motion, Point},
    oracle::{self, LIFE},
};

/// The Gosper gun, which fires south-east, with another pattern at a row and a column.
fn gun_with(name: &str, row: i64, col: i64) -> Cells {
    &pattern("gosper-glider-gun") | &moved(&pattern(name), row, col)
}

fn period_of(cells: &Cells, limit: u64) -> Option<u64> {
    analysed(&plane(cells), limit).growth.map(|growth| growth.motion.period)
}

#[test]
fn a_gun_is_claimed_in_exactly_the_lanes_where_its_gliders_miss() {
    let run = |cells: &Cells| oracle::run(cells, World::Plane, LIFE, 210);
    let (undisturbed, mut misses) = (run(&pattern("gosper-glider-gun")), 0);
    for lane in 2..=26 {
        let block = moved(&pattern("block"), 25, 25 + lane);
        let is_a_miss = run(&gun_with("block", 25, 25 + lane)) == &undisturbed | &block;
        // The gliders take 4 million generations to get there.
        let far = period_of(&gun_with("block", 1_000_025, 1_000_025 + lane), 512);
        assert!(is_a_miss || far.is_none(), "lane {lane}");
        // After a near miss, the proof waits until the first glider has passed.
        if is_a_miss {
            assert_eq!(period_of(&gun_with("block", 25, 25 + lane), 1024), Some(30), "lane {lane}");
            misses += 1;
        }
    }
    assert!((5..20).contains(&misses));
    assert_eq!(period_of(&gun_with("block", 1_000_000, 1_000_100), 512), Some(30));
}

#[test]
fn a_gun_whose_stream_is_eaten_is_an_oscillator() {
    let repeats = |cells: &Cells| {
        let warm = oracle::run(cells, World::Plane, LIFE, 120);
        oracle::run(&warm, World::Plane, LIFE, 30) == warm
    };
    let lane = (10..18).find(|lane| repeats(&gun_with("eater-1", 20, 20 + lane))).unwrap();
    let eaten = plane(&gun_with("eater-1", 1020, 1020 + lane));
    let (early, late) = (analysed(&eaten, 3000), analysed(&eaten, 100_000));
    assert_eq!((early.fate, early.growth), (Fate::Unsettled, None));
    assert_eq!((late.fate, late.growth), (Fate::Oscillator { period: 30 }, None));
}

#[test]
fn a_ship_that_will_hit_the_gun_or_its_stream_is_foreseen() {
    for (row, col) in [(2, -1_000_000), (100_000, -2_000_000)] {
        let cells = &pattern("gosper-glider-gun") | &scene(&[(LIGHTWEIGHT, row, col)]);
        assert_eq!(period_of(&cells, 1024), None);
    }
    let cells = &pattern("gosper-glider-gun") | &scene(&[(LIGHTWEIGHT, -100, -1_000_000)]);
    assert_eq!(period_of(&cells, 1024), Some(30));
}

#[test]
fn an_oscillator_nearby_is_no_part_of_the_period_but_a_second_gun_is() {
    for name in ["figure-eight", "tumbler"] {
        assert_eq!(period_of(&gun_with(name, -200, 0), 4096), Some(30), "{name}");
    }
    let guns = analysed(&plane(&gun_with("simkin-glider-gun", 0, 500)), 4096).growth.unwrap();
    assert_eq!((guns.motion.period, guns.cells), (120, 25..=25));
}

#[test]
fn a_puffer_is_found_whichever_way_it_flies_and_gains_what_the_oracle_counts() {
    let start = pattern("puffer-1");
    let population = |count| oracle::run(&start, World::Plane, LIFE, count).len() as u64;
    let (gain, mut shifts) = (population(384) - population(256), Vec::new());
    for turn in [|(r, c)| (r, c), |(r, c): (i64, i64)| (-r, c), |(r, c)| (c, r)] {
        let cells = start.iter().copied().map(turn).collect();
        let growth = analysed(&plane(&cells), 4096).growth.unwrap();
        let Motion { shift, period } = growth.motion;
        assert_eq!((period, growth.cells), (128, gain..=gain));
        shifts.push(shift);
    }
    assert_eq!(shifts, [(-64, 0), (64, 0), (0, -64)].map(Point::from));
}

#[test]
fn a_gun_beside_a_puffer_is_not_one_machine() {
    assert_eq!(period_of(&gun_with("blinker-puffer", -300, 0), 2048), None);
}
