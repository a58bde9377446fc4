use super::timeline::{Journey, MAX_CHECKPOINTS, Timeline};
use crate::{
    engine::Resources,
    oracle::{self, Cells, LIFE, World},
    viewer::{input, rig::*},
};

#[test]
fn checkpoints_stay_bounded_and_every_generation_stays_in_reach() {
    let rig = Rig::new(GLIDER);
    for max_memory in [2 << 30, 4 << 20] {
        let resources = Resources { max_memory, ..Resources::default() };
        let mut timeline = Timeline::new(rig.viewer.shown().clone(), resources);
        for target in (1..300).chain([7, 150, 298, 1]) {
            let snapshot = timeline.reach(target, true, &Journey::default()).unwrap().unwrap();
            let before: Cells = snapshot.previous.unwrap().live_cells().collect();
            assert_eq!(before, oracle::run(&rig.cells(), World::Plane, LIFE, target - 1));
            let bytes: u64 = timeline.checkpoints.values().map(|board| board.heap_bytes()).sum();
            assert!(timeline.checkpoints.len() <= MAX_CHECKPOINTS && bytes <= max_memory / 4);
        }
    }
}

#[test]
fn a_step_back_from_far_away_is_exact() {
    let mut rig = Rig::new(GLIDER);
    let start = rig.cells();
    let far = 10i64.pow(15) / 4;
    let expected: Cells = start.iter().map(|(row, col)| (row + far - 1, col + far - 1)).collect();
    assert_eq!(rig.keys("g10^15\rbbbb").cells(), expected);
}

#[test]
fn a_jump_that_would_never_end_reports_progress_and_is_called_off() {
    let mut rig = Rig::new(EMPTY_PLANE);
    // This rule never settles.
    let start = rig.keys("Ew150x150\rRB2/S\r%0.3\rg10^18").cells();
    input::handle(&mut rig.viewer, key('\r'));
    rig.serve_while(|rig| rig.viewer.reached.is_none());
    assert_eq!(rig.keys("\x1b").message(), "Jump cancelled.");
    assert_eq!(rig.rest().cells(), start);
    assert_eq!(rig.keys("n").cells(), oracle::step(&start, World::Torus(150, 150), (&[2], &[])));
}

#[test]
fn the_fate_is_found_again_after_an_edit_and_counts_from_it() {
    let mut rig = Rig::new(BLINKER);
    // A running board has the longer allowance, which even a busy machine keeps to.
    let fate = |rig: &mut Rig| rig.keys(" ").rest().keys(" ").viewer.fate.clone();
    assert_eq!(fate(&mut rig).unwrap(), "oscillator, period 2");
    assert_eq!(fate(rig.keys("nnex")).unwrap(), "dies out at 3");
}
