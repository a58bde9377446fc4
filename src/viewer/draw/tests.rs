use crossterm::event::Event;
use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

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

#[test]
fn a_selection_and_a_move_read_with_and_without_unicode() {
    let mut ui = Harness::new(GLIDER);
    ui.send(Event::Resize(80, 8)).keys("a").viewer.playback.fate = None;
    let mut screens = ui.text(FULL) + &ui.text(PLAIN);
    screens += &ui.keys("\rllll").text(FULL);
    assert_snapshot!(screens);
}

#[test]
fn zoomed_out_the_density_gives_the_shade_and_a_lone_cell_is_seen() {
    // Side by side, 256 cells across: solid, half full, solid with a nearly empty stripe, one cell.
    let row = |n| {
        let striped = if n % 32 < 8 { "o7b".repeat(32) } else { "256o".into() };
        format!("256o{}{striped}{}$", "4o4b".repeat(32), if n == 99 { "300bo" } else { "" })
    };
    let mut ui = Harness::new(&format!("x = 0, y = 0\n{}!", (0..256).map(row).collect::<String>()));
    let frame = ui.keys("f").frame(FULL);
    let looks = [128, 384, 640, 1068].map(|col| {
        let (y, x) = ui.position_of(99, col);
        let cell = &frame[(x, y)];
        let dots = (u32::from(cell.symbol().chars().next().unwrap()) - 0x2800).count_ones();
        (dots, cell.fg, cell.modifier.contains(Modifier::DIM))
    });
    let (plain, blue) = (Color::Reset, Color::Blue);
    assert_eq!(looks, [(8, plain, false), (8, plain, true), (6, plain, false), (1, blue, false)]);
}
