//! Keys, pastes and colours on a Unix terminal, whichever command is running.

#![cfg(unix)]

use crate::support::{
    Folder,
    terminal::{DOWN, End, Terminal, UP},
};
use nix::sys::signal::Signal;

const ESCAPE: &str = "\x1b";

fn menu(folder: &Folder, rows: u16) -> Terminal {
    let mut game = folder.terminal_with("", (rows, 80), &[]);
    game.answer("name?", "Ada").answer("date?", "2026-12-25").wait_for("❯ Play state.txt");
    game
}

fn open_library(game: &mut Terminal) -> &mut Terminal {
    game.send(DOWN).wait_for("❯ Play another").send("\r").wait_for("Which board?")
}

#[test]
fn escape_leaves_each_list() {
    let folder = Folder::new();
    let mut game = menu(&folder, 24);
    open_library(&mut game).send("pulsa").wait_for("❯ pulsar");
    game.send(ESCAPE).wait_for("❯ Play another");
    assert!(!game.text().contains("pulsar"), "{}", game.text());
    assert_eq!(game.send(ESCAPE).end(), End::Status(0));
}

#[test]
fn a_list_that_is_suspended_then_goes_on() {
    let folder = Folder::new();
    let mut game = menu(&folder, 24);
    open_library(&mut game).send("pulsa").wait_for("❯ pulsar");
    game.signal(Signal::SIGTSTP).wait_until("the terminal back", |game| game.is_as_found());
    game.wait_until("the list again", |game| !game.signal(Signal::SIGCONT).is_as_found());
    game.wait_for("❯ pulsar").send("\r").answer("How many", "0").answer("Display more", "no");
    assert_eq!(game.wait_for("❯ Quit").send("\r").end(), End::Status(0));
    assert_eq!(folder.records()[0]["board"], "pulsar");
}

#[test]
fn a_list_taller_than_the_terminal_scrolls() {
    let folder = Folder::new();
    let mut game = menu(&folder, 6);
    game.wait_for("[Page 1/").send(UP).wait_for("❯ Quit");
    assert!(game.text().contains("like to do?") && !game.text().contains("state.txt"));
    assert_eq!(game.send("\r").end(), End::Status(0));
}

#[test]
fn a_long_unbracketed_paste_arrives_whole() {
    let folder = Folder::new();
    let mut view = folder.terminal("view new.rle");
    let rows = "obobobobob$\r".repeat(1000);
    view.wait_for("Edit").send(&format!("#C A quilt\rx = 10, y = 1000\r{rows}!"));
    view.wait_for("pasted").send("\r").wait_for("Population 5,000");
}

#[test]
fn the_viewer_reads_keys_while_the_board_comes_through_a_pipe() {
    let folder = Folder::with("row.rle", "x = 3, y = 1\n3o!\n");
    let mut view = folder.shell_in_terminal(r#"cat row.rle | "$0" view -"#);
    assert_eq!(view.wait_for("Population 3").send("q").end(), End::Status(0));
}

#[test]
fn an_empty_no_color_means_colour() {
    for (value, has_colour) in [("", true), ("1", false)] {
        let folder = Folder::new();
        let mut run = folder.terminal_with("info missing.rle", (24, 80), &[("NO_COLOR", value)]);
        assert_eq!(run.end(), End::Status(1));
        assert_eq!(String::from_utf8_lossy(&run.received).contains("\x1b[31m"), has_colour);
    }
}
