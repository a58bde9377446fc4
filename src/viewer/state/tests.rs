use std::{
    fs,
    time::{Duration, Instant},
};

use super::{Choice, Dialog, Exit};
use crate::{board_init, formats::Format, viewer::test_harness::*};

#[test]
fn a_running_board_asks_for_a_frame_only_when_one_is_due() {
    let (mut ui, start) = (Harness::new(GLIDER), Instant::now());
    assert_eq!(ui.viewer.playback.time_until_next_frame(start), None);
    ui.keys("--- ");
    for (millis, generation) in [(0, 1), (999, 1), (1000, 2), (1500, 2), (2000, 3)] {
        ui.viewer.tick(start + Duration::from_millis(millis));
        assert_eq!(ui.wait().viewer.current().generation, generation);
    }
}

#[test]
fn the_top_speed_runs_to_the_last_generation_and_stops() {
    let mut ui = Harness::new(GLIDER);
    ui.keys(&"+".repeat(99)).keys(" ");
    for second in 0..3 {
        ui.viewer.tick(Instant::now() + Duration::from_secs(second));
        ui.wait();
    }
    assert_eq!(
        (ui.viewer.current().generation, ui.viewer.playback.is_running),
        (10u64.pow(18), false)
    );
    assert!(ui.keys("n").message().contains("limit"));
}

#[test]
fn a_spaceship_is_followed_away_from_other_objects() {
    let mut ui = Harness::new("x = 3, y = 12\nbo$2bo$3o8$2o$2o!");
    ui.keys("ekkkkF").keys("g4000\r");
    assert_eq!(ui.viewer.view.camera.centre, (1001, 1001).into());
}

#[test]
fn the_undo_history_holds_a_thousand_edits() {
    let mut ui = Harness::new(BLINKER);
    ui.keys("e").keys(&"x".repeat(1001)).keys(&"u".repeat(1000));
    assert_eq!(ui.message(), "");
    assert_eq!(ui.keys("u").message(), "Nothing to undo.");
}

#[test]
fn unsaved_work_is_asked_about_and_a_second_ctrl_c_always_leaves() {
    let mut ui = Harness::new(BLINKER);
    for leave in ["q", "\x1b\x03"] {
        ui.keys(if leave == "q" { "ex" } else { "" }).keys(leave);
        assert!(matches!(ui.viewer.dialog, Some(Dialog::Choice(Choice::SaveBeforeQuitting))));
        assert_eq!(ui.viewer.exit, None);
    }
    assert_eq!(ui.keys("\x03").viewer.exit, Some(Exit::Interrupt));
    assert_eq!(Harness::new(BLINKER).keys("exunq").viewer.exit, Some(Exit::Quit));
}

#[test]
fn every_format_can_be_chosen_and_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut formats = Vec::new();
    for tabs in 0..Format::ALL.len() {
        let path = folder.path().join(tabs.to_string());
        Harness::new(GLIDER).keys(&format!("s{}{}\r", path.display(), "\t".repeat(tabs)));
        let file = board_init(&path).unwrap().file;
        assert_eq!(file.board.population(), 5);
        formats.push(file.format);
    }
    assert!(Format::ALL.iter().all(|format| formats.contains(format)), "{formats:?}");
}

#[test]
fn a_file_is_overwritten_only_after_a_yes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.rle");
    fs::write(&path, "precious").unwrap();
    let mut ui = Harness::new(GLIDER);
    ui.keys(&format!("s{}\r\rn", path.display()));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    ui.keys(&format!("{}\ry", path.display()));
    assert!(fs::read_to_string(&path).unwrap().contains("bo$2bo$3o!"));
}

#[test]
fn quitting_saves_the_drawing_and_stays_if_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawn.rle");
    let mut ui = Harness::new(EMPTY_PLANE);
    ui.keys("xlxn").keys(&format!("qy{}/no/such\r", folder.path().display()));
    assert!(ui.message().contains("folder does not exist") && ui.viewer.exit.is_none());
    ui.keys(&format!("\x15{}\r", path.display()));
    assert_eq!(ui.viewer.exit, Some(Exit::Quit));
    assert_eq!(board_init(&path).unwrap().into_board().population(), 2);
    assert_eq!(ui.viewer.into_drawing().unwrap().path, Some(path));
}

#[test]
fn only_an_edited_board_is_returned() {
    let drawing = |keys| {
        let mut ui = Harness::new(BLINKER);
        ui.keys(keys);
        ui.viewer
            .into_drawing()
            .map(|drawn| (drawn.file.board.population(), drawn.origin.to_string()))
    };
    assert_eq!([drawing("nn"), drawing("exu")], [None, None]);
    assert_eq!(drawing("exnn"), Some((2, "drawn".into())));
}

#[test]
fn following_names_what_it_follows() {
    let mut ui = Harness::new(GLIDER);
    assert!(ui.keys("F").message().starts_with("Following the glider, c/4 diagonal."));
    assert!(ui.keys(" ").text(FULL).contains("Following glider 10/s"));
    assert!(Harness::new(BLINKER).keys("F").message().contains("the whole pattern"));
}

#[test]
fn the_status_line_gives_the_speed_that_is_reached() {
    // At 30 frames a second and 4 generations a frame, with the time that each frame really takes.
    for (millis, expected) in [(33, "Running 120/s"), (250, "Running 16 of 120/s")] {
        let (mut ui, start) = (Harness::new(GLIDER), Instant::now());
        ui.keys("+++ ");
        for frame in 0..2000 / millis {
            ui.viewer.tick(start + Duration::from_millis(frame * (millis + 1)));
            ui.wait();
        }
        assert!(ui.text(FULL).contains(expected), "{}", ui.text(FULL));
    }
    let (mut stuck, start) = (Harness::new(GLIDER), Instant::now());
    stuck.keys(" ");
    (0..5).for_each(|second| stuck.viewer.tick(start + Duration::from_secs(second)));
    assert!(stuck.text(FULL).contains("Running 0.0 of 10/s"));
}

#[test]
fn a_save_goes_on_counting_the_generations_of_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("later.rle");
    Harness::new(&format!("#CXRLE Gen=700\n{GLIDER}")).keys(&format!("g4\rs{}\r", path.display()));
    assert!(fs::read_to_string(&path).unwrap().contains("Gen=704"));
}

/// A board of 128 KiB, with room for this many like it.
fn with_room_for(boards: u64) -> Harness {
    let mut ui = Harness::new("x = 3, y = 1, rule = B3/S23:P1024,1024\n3o!");
    ui.viewer.resources.max_memory = boards * (128 << 10);
    ui
}

#[test]
fn the_undo_history_gives_way_to_edits_when_memory_is_short() {
    let mut ui = with_room_for(3);
    for population in 4..9 {
        assert_eq!(ui.keys(if population == 4 { "ejx" } else { "jx" }).cells().len(), population);
        assert!(ui.viewer.bytes_held() <= ui.viewer.resources.max_memory);
    }
    assert!(ui.message().contains("can no longer be undone"));
    assert_eq!(ui.keys("uuu").cells().len(), 6);
}

#[test]
fn with_no_room_for_a_copy_the_drawing_can_still_be_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.rle");
    let mut ui = with_room_for(2);
    let drawn = ui.keys("ejx").cells();
    ui.viewer.resources.max_memory /= 2;
    for keys in ["jx", "n", "C", "RB2/S\r", "\x1bEw", "S2000x2000\r"] {
        let message = ui.keys(keys).message();
        assert!(
            message.contains("limit of 128 KiB") && !message.contains("--"),
            "{keys}: {message}"
        );
        assert_eq!(ui.cells(), drawn);
    }
    ui.keys(&format!("\x1bs{}\r", path.display()));
    assert_eq!(board_init(&path).unwrap().into_board().population(), 4);
}

#[test]
fn stepping_does_without_checkpoints_when_memory_is_short() {
    let mut ui = with_room_for(3);
    let start = ui.cells();
    for (keys, is_as_at_start) in [("n", false), ("n", true), ("g77\r", false), ("b", true)] {
        assert_eq!((ui.keys(keys).cells() == start, ui.message()), (is_as_at_start, ""));
        assert!(ui.viewer.bytes_held() <= ui.viewer.resources.max_memory);
    }
}
