use std::{
    fs,
    time::{Duration, Instant},
};

use super::{Choice, Dialog, Exit};
use crate::{game::board_init::board_init, storage::formats::Format, viewer::test_harness::*};

#[test]
fn a_running_board_asks_for_a_frame_only_when_one_is_due() {
    let (mut harness, start) = (Harness::new(GLIDER), Instant::now());
    assert_eq!(harness.viewer.playback.time_until_next_frame(start), None);
    harness.keys("--- ");
    for (millis, generation) in [(0, 1), (999, 1), (1000, 2), (1500, 2), (2000, 3)] {
        harness.viewer.tick(start + Duration::from_millis(millis));
        assert_eq!(harness.wait().viewer.current().generation, generation);
    }
}

#[test]
fn the_top_speed_runs_to_the_last_generation_and_stops() {
    let mut harness = Harness::new(GLIDER);
    harness.keys(&"+".repeat(99)).keys(" ");
    for second in 0..3 {
        harness.viewer.tick(Instant::now() + Duration::from_secs(second));
        harness.wait();
    }
    assert_eq!(
        (harness.viewer.current().generation, harness.viewer.playback.is_running),
        (10u64.pow(18), false)
    );
    assert!(harness.keys("n").message().contains("limit"));
}

#[test]
fn a_spaceship_is_followed_away_from_other_objects() {
    let mut harness = Harness::new("x = 3, y = 12\nbo$2bo$3o8$2o$2o!");
    harness.keys("ekkkkF").keys("g4000\r");
    assert_eq!(harness.viewer.view.camera.centre, (1001, 1001).into());
}

#[test]
fn the_undo_history_holds_a_thousand_edits() {
    let mut harness = Harness::new(BLINKER);
    harness.keys("e").keys(&"x".repeat(1001)).keys(&"u".repeat(1000));
    assert_eq!(harness.message(), "");
    assert_eq!(harness.keys("u").message(), "Nothing to undo.");
}

#[test]
fn unsaved_work_is_asked_about_and_a_second_ctrl_c_always_leaves() {
    let mut harness = Harness::new(BLINKER);
    for leave in ["q", "\x1b\x03"] {
        harness.keys(if leave == "q" { "ex" } else { "" }).keys(leave);
        assert!(matches!(harness.viewer.dialog, Some(Dialog::Choice(Choice::SaveBeforeQuitting))));
        assert_eq!(harness.viewer.exit, None);
    }
    assert_eq!(harness.keys("\x03").viewer.exit, Some(Exit::Interrupt));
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
    let mut harness = Harness::new(GLIDER);
    harness.keys(&format!("s{}\r\rn", path.display()));
    assert_eq!(fs::read_to_string(&path).unwrap(), "precious");
    harness.keys(&format!("{}\ry", path.display()));
    assert!(fs::read_to_string(&path).unwrap().contains("bo$2bo$3o!"));
}

#[test]
fn quitting_saves_the_drawing_and_stays_if_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawn.rle");
    let mut harness = Harness::new(EMPTY_PLANE);
    harness.keys("xlxn").keys(&format!("qy{}/no/such\r", folder.path().display()));
    assert!(harness.message().contains("folder does not exist") && harness.viewer.exit.is_none());
    harness.keys(&format!("\x15{}\r", path.display()));
    assert_eq!(harness.viewer.exit, Some(Exit::Quit));
    assert_eq!(board_init(&path).unwrap().into_board().population(), 2);
    assert_eq!(harness.viewer.into_drawing().unwrap().path, Some(path));
}

#[test]
fn only_an_edited_board_is_returned() {
    let drawing = |keys| {
        let mut harness = Harness::new(BLINKER);
        harness.keys(keys);
        harness.viewer.into_drawing().map(|drawn| (drawn.file.board.population(), drawn.label))
    };
    assert_eq!([drawing("nn"), drawing("exu")], [None, None]);
    assert_eq!(drawing("exnn"), Some((2, "drawn".into())));
}
