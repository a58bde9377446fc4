//! The game and the viewer in a Windows console.

#![cfg(windows)]

use std::fs;

use crate::support::{Folder, console::Console};

const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// A game from the menu, at the question that follows its second generation.
fn game_in_progress(folder: &Folder) -> Console {
    let mut game = folder.console("");
    game.answer("name?", "Ada").answer("date?", "2026-12-25").answer("Quit", "");
    game.answer("How many", "2").wait_for("Display more");
    game
}

#[track_caller]
fn assert_recorded(folder: &Folder) {
    let [record] = &folder.records()[..] else { panic!("{:?}", folder.records()) };
    assert_eq!((&record["name"], &record["generations"]), (&"Ada".into(), &2.into()));
}

#[test]
fn a_game_is_played_from_the_menu_and_recorded() {
    let folder = Folder::new();
    // Ctrl-Z does nothing here. The last Enter picks Quit.
    assert_eq!(game_in_progress(&folder).send("\x1ano\r\r").end(), 0);
    assert_recorded(&folder);
}

#[test]
fn ctrl_c_records_the_game() {
    let folder = Folder::new();
    assert_eq!(game_in_progress(&folder).ctrl_c().end(), STATUS_CONTROL_C_EXIT);
    assert_recorded(&folder);
}

#[test]
fn a_closed_window_records_the_game() {
    let folder = Folder::new();
    game_in_progress(&folder)
        .close()
        .wait_until("the ledger", |_| folder.path("players.json").exists());
    assert_recorded(&folder);
}

#[test]
fn ctrl_c_during_a_gif_leaves_no_file() {
    let folder = Folder::new();
    let sizes = || {
        let files = fs::read_dir(folder.path("")).unwrap();
        files.map(|file| fs::metadata(file.unwrap().path()).map_or(0, |found| found.len()))
    };
    let mut run = folder.console("run random 9000 --size 1000x1000 --rule B2/S --scale 1 -o x.gif");
    run.wait_until("the first frames", |_| sizes().any(|size| size > 0));
    assert_eq!(run.ctrl_c().end(), STATUS_CONTROL_C_EXIT);
    assert_eq!(sizes().count(), 0);
}

#[test]
fn a_paste_is_not_run_as_keys() {
    let folder = Folder::new();
    let mut view = folder.console("view new.rle");
    view.wait_for("·").send("#C A small ship, quite common\rx = 3, y = 3\rbob$2bo$3o!");
    // Under Wine the screen is garbled, and any one word may be broken.
    let is_stamping =
        |view: &mut Console| ["Stamp", "rotate", "mirror"].iter().any(|w| view.shows(w));
    view.wait_until("the stamp", is_stamping).send("\rs\r");
    view.wait_until("the file", |_| folder.path("new.rle").exists());
    assert_eq!(folder.run("run new.rle 0 --json").json()["population"], 5);
}
