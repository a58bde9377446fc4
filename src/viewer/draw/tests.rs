use insta::assert_snapshot;
use ratatui::{crossterm::event::Event, style::Color};

use crate::viewer::test_harness::*;

#[test]
fn a_cell_is_explained_inside_the_edges() {
    let mut ui = Harness::new(BLINKER);
    ui.send(Event::Resize(80, 10)).keys("neh").viewer.playback.fate = None;
    assert_snapshot!(ui.text(FULL) + &ui.text(PLAIN));
}

#[test]
fn each_zoom_reads_with_and_without_unicode() {
    let mut ui = Harness::new(R_PENTOMINO);
    ui.send(Event::Resize(44, 10)).keys("g8\r").viewer.playback.fate = None;
    let mut screens = String::new();
    for _ in 0..4 {
        screens += &(ui.text(FULL) + &ui.text(PLAIN));
        ui.keys("o");
    }
    assert_snapshot!(screens);
}

#[test]
fn the_keys_fit_one_ordinary_screen() {
    assert_snapshot!(Harness::new(BLINKER).keys("?").text(FULL));
}

#[test]
fn births_are_green_and_deaths_are_red() {
    let frame = Harness::new(BLINKER).keys("n").frame(FULL);
    let [born, survivor, died] = [(41, 10), (41, 11), (39, 11)].map(|at| frame[at].fg);
    assert_eq!([born, survivor, died], [Color::Green, Color::Reset, Color::Red]);
}

#[test]
fn every_screen_is_plain_ascii_at_every_small_size() {
    for keys in ["", "nnc", "e", "?", "p", "p\r", "s", "gx\r", "E", "exq"] {
        let mut ui = Harness::new(BLINKER);
        ui.keys(keys);
        for (cols, rows) in (1..45).flat_map(|cols| (1..9).map(move |rows| (cols, rows))) {
            let text = ui.send(Event::Resize(cols, rows)).text(PLAIN);
            // An ellipsis becomes ASCII on its way to the terminal.
            assert!(text.replace('…', "").is_ascii(), "{keys:?} at {rows}x{cols}:\n{text}");
        }
    }
}
