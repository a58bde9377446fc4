use std::{
    fs,
    time::{Duration, Instant},
};

use super::{Choice, Dialog, Exit};
use crate::{game::board_init::board_init, storage::formats::Format, viewer::test_harness::*};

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
