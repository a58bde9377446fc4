use super::stepping::{Checkpoints, MAX_CHECKPOINTS};
use crate::{
    engine::Resources,
    oracle::{self, Cells, LIFE, World},
    viewer::{input, test_harness::*},
};

#[test]
fn checkpoints_stay_bounded_and_every_generation_stays_in_reach() {
    let (ui, (cancel, progress)) = (Harness::new(GLIDER), Default::default());
    for max_memory in [2 << 30, 4 << 20] {
        let resources = Resources { max_memory, ..Resources::default() };
        let mut checkpoints = Checkpoints::new(ui.viewer.current().clone(), resources);
        for target in (1..300).chain([7, 150, 298, 1]) {
            let snapshot = checkpoints.snapshot_at(target, true, &cancel, &progress).unwrap();
            let before: Cells = snapshot.unwrap().previous.unwrap().live_cells().collect();
            assert_eq!(before, oracle::run(&ui.cells(), World::Plane, LIFE, target - 1));
            let bytes: u64 = checkpoints.boards.values().map(|board| board.heap_bytes()).sum();
            assert!(checkpoints.boards.len() <= MAX_CHECKPOINTS && bytes <= max_memory / 4);
        }
    }
}

#[test]
fn a_step_back_from_far_away_is_exact() {
    let mut ui = Harness::new(GLIDER);
    let start = ui.cells();
    let far = 10i64.pow(15) / 4;
    let expected: Cells = start.iter().map(|(row, col)| (row + far - 1, col + far - 1)).collect();
    assert_eq!(ui.keys("g10^15\rbbbb").cells(), expected);
}

#[test]
fn a_jump_that_would_never_end_reports_progress_and_is_cancelled() {
    let mut ui = Harness::new(EMPTY_PLANE);
    // This rule never settles.
    let start = ui.keys("Ew150x150\rRB2/S\r%0.3\rg10^18").cells();
    input::handle(&mut ui.viewer, key('\r'));
    ui.poll_while(|ui| ui.viewer.playback.jump_progress.is_none());
    assert_eq!(ui.keys("\x1b").message(), "Jump cancelled.");
    assert_eq!(ui.wait_until_idle().cells(), start);
    assert_eq!(ui.keys("n").cells(), oracle::step(&start, World::Torus(150, 150), (&[2], &[])));
}

#[test]
fn the_fate_is_found_again_after_an_edit_and_counts_from_it() {
    let mut ui = Harness::new(BLINKER);
    // A running board gets the longer time limit, which is enough even on a busy machine.
    let fate =
        |ui: &mut Harness| ui.keys(" ").wait_until_idle().keys(" ").viewer.playback.fate.clone();
    assert_eq!(fate(&mut ui).unwrap(), "oscillator, period 2");
    assert_eq!(fate(ui.keys("nnex")).unwrap(), "dies out at 3");
}
