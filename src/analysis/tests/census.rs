//! Splitting boards into objects, and naming them.

use super::*;
use crate::{
    analysis::{Census, apgcode::apgcode, census::census, objects::Cycle, spaceship_near},
    formats::patterns::Kind,
    oracle::{self, LIFE},
};

/// Another rule, in which blocks and gliders are as they are in Conway's.
const UNNAMED: &str = "B38/S23";

fn named(cells: &Cells, world: World) -> String {
    census(&board(cells, world, Rule::LIFE), None).to_string()
}

#[test]
fn each_built_in_object_is_one_object_in_every_phase_and_orientation() {
    let kinds = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship];
    for known in patterns::all().iter().filter(|pattern| kinds.contains(&pattern.kind)) {
        let mut cells = pattern(known.name);
        let period = analysed(&plane(&cells), 100).fate.period().unwrap();
        // A large pattern is slow to name, so it gets one orientation in each phase.
        let orientations = if period * cells.len() as u64 > 400 { 1 } else { 8 };
        for phase in 0..period {
            for orientation in phase..phase + orientations {
                let turn = |&(row, col): &(i64, i64)| {
                    let (row, col) = if orientation & 4 == 0 { (row, col) } else { (col, row) };
                    (
                        [row, -row][orientation as usize & 1],
                        [col, -col][orientation as usize >> 1 & 1],
                    )
                };
                let found = census(&plane(&cells.iter().map(turn).collect()), None);
                let expected =
                    Census { objects: vec![(known.name.into(), 1)], ..Census::default() };
                assert_eq!(found, expected, "phase {phase}");
            }
            cells = oracle::step(&cells, World::Plane, LIFE);
        }
    }
}

#[test]
fn apgcodes_are_the_published_ones() {
    for (name, code) in [
        ("block", "xs4_33"),
        ("beehive", "xs6_696"),
        ("loaf", "xs7_2596"),
        ("aircraft-carrier", "xs6_39c"),
        ("ship-tie", "xs12_g8o653z11"),
        ("blinker", "xp2_7"),
        ("beacon", "xp2_318c"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("glider", "xq4_153"),
        ("lightweight-spaceship", "xq4_6frc"),
    ] {
        let cells: Vec<_> = plane(&pattern(name)).live_points().collect();
        assert_eq!(apgcode(&Cycle::on_plane(&cells, Rule::LIFE, 1024).unwrap()), code);
    }
}

#[test]
fn only_the_objects_of_conways_rule_have_names() {
    let cells = scene(&[(BLOCK, 0, 0), (BLOCK, 0, 9), (GLIDER, 9, 0)]);
    let found = census(&board(&cells, World::Plane, UNNAMED.parse().unwrap()), None);
    assert_eq!(found.to_string(), "2 xs4_33 and an xq4_153");
}

#[test]
fn neighbours_that_do_not_interact_count_separately() {
    let after = |picture, count| oracle::run(&cells(picture), World::Plane, LIFE, count);
    const SIX_CELL_BEACON: &str = "OO../O.../...O/..OO";
    for (cells, expected) in [
        (after("OOO/.O.", 10), "4 blinkers"),
        (after("OOO/.O.", 11), "4 blinkers"),
        (after("OOOOOOO", 20), "4 beehives"),
        (cells("OO.OO/OO.OO"), "2 blocks"),
        (scene(&[(SIX_CELL_BEACON, 0, 0), (BLOCK, 0, -3)]), "a beacon and a block"),
        (scene(&[(SIX_CELL_BEACON, 0, 0), (SIX_CELL_BEACON, 2, 5)]), "2 beacons"),
        (scene(&[(LIGHTWEIGHT, 0, 0), (LIGHTWEIGHT, 0, 7)]), "2 lightweight-spaceships"),
    ] {
        assert_eq!(named(&cells, World::Plane), expected);
    }
}

#[test]
fn a_piece_that_stabilises_another_is_part_of_it() {
    assert_eq!(named(&cells("OO../OO../..../OOOO/O..O"), World::Plane), "an xs10_32qr");
}

#[test]
fn an_object_across_the_seams_of_a_torus_is_whole() {
    for name in ["block", "pulsar", "glider", "aircraft-carrier"] {
        for back in 0..4 {
            let wrap = |&(row, col): &(i64, i64)| ((row + 20 - back) % 20, (col + 29) % 30);
            let cells = pattern(name).iter().map(wrap).collect();
            let found = census(&board(&cells, World::Torus(20, 30), Rule::LIFE), None);
            assert_eq!((found.objects, found.changing), (vec![(name.into(), 1)], 0));
        }
    }
}

#[test]
fn what_is_stable_only_in_its_world_says_so() {
    let ring = cells("....../OOOOOO/....../OOOOOO");
    assert_eq!(oracle::step(&ring, World::Torus(4, 6), LIFE), ring);
    assert_eq!(named(&ring, World::Torus(4, 6)), "an xs12_555555 on this torus");

    let table = cells(".OOOO./.O..O.");
    assert_eq!(oracle::step(&table, World::Dead(9, 9), LIFE), table);
    assert_eq!(named(&table, World::Dead(9, 9)), "an xs6_9f at the edge");
    assert_eq!(named(&table, World::Plane), "6 cells still changing");
    assert_eq!(named(&cells("OOO"), World::Dead(9, 9)), "3 cells still changing");
    assert_eq!(named(&cells(BLOCK), World::Dead(2, 2)), "a block");
}

#[test]
fn what_is_about_to_be_hit_is_not_named() {
    let far = scene(&[(GLIDER, 0, 0), (BLOCK, 10, 10), (".OO/OO./.O.", 0, 60)]);
    assert_eq!(named(&far, World::Plane), "a block, a glider and 5 cells still changing");
    assert_eq!(
        named(&scene(&[(GLIDER, 0, 0), (BLOCK, 4, 2)]), World::Plane),
        "9 cells still changing"
    );
}

#[test]
fn a_board_that_cannot_be_split_is_only_counted() {
    assert_eq!(named(&Cells::new(), World::Plane), "nothing");
    let strobing = board(&cells(BLOCK), World::Dead(9, 9), "B03/S23".parse().unwrap());
    assert_eq!(census(&strobing, None).to_string(), "4 cells");
    assert_eq!(census(&tiled(BLOCK, 13), None).to_string(), "4,194,304 cells, too many to name");
}

#[test]
fn a_long_census_is_cut_short_in_good_english() {
    let names = [
        "loaf",
        "half-bakery",
        "unix",
        "tub-with-tail",
        "eater-1",
        "koks-galaxy",
        "hat",
        "loop",
        "tub",
    ];
    let objects = names.into_iter().map(String::from).zip([9, 8, 7, 6, 5, 1, 1, 1, 1]).collect();
    assert_eq!(
        Census { objects, changing: 1, ..Census::default() }.to_string(),
        "9 loaves, 8 half-bakeries, 7 unixes, 6 tubs-with-tail, 5 copies of eater-1, Kok's galaxy, a hat, \
         2 other objects and 1 cell still changing"
    );
}

#[test]
fn the_spaceship_near_a_place_is_found_even_across_the_edges_of_a_torus() {
    let cells = scene(&[(GLIDER, -1, -1), (BLOCK, 20, 20)]);
    let wrapped = cells.iter().map(|&(row, col)| ((row + 200) % 200, (col + 200) % 200)).collect();
    let torus = board(&wrapped, World::Torus(200, 200), Rule::LIFE);
    let near = |places: [i64; 2]| spaceship_near(&torus, places.map(|at| (at, at).into()));
    assert_eq!(near([100, 3]).map(|ship| (ship.shift, ship.period)), Some(((1, 1).into(), 4)));
    assert_eq!(near([19, 3]), None, "the block is nearest, and does not move");
}
