use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use proptest::{prelude::*, test_runner::RngSeed};
use ratatui::{buffer::Buffer, layout::Rect, style::Color};

use super::{Camera, Zoom, test_harness::*};
use crate::terminal::frame_diff;

#[test]
fn the_mouse_finds_the_cell_that_is_drawn_under_it() {
    let (area, mut zoom) = (Rect::new(3, 2, 21, 9), Zoom::BLOCKS);
    for _ in 0..6 {
        let camera = Camera { centre: (-5, 7).into(), zoom };
        for at in area.positions() {
            let (row, col) = camera.offset_of(camera.cell_at(area, at).unwrap(), area);
            let first_column = if zoom == Zoom::BLOCKS { (at.x - 3) & !1 } else { at.x - 3 };
            assert_eq!((row, col), ((at.y - 2).into(), first_column.into()));
        }
        zoom = zoom.out_by(1);
    }
}

#[test]
fn frame_diffs_reproduce_each_frame_in_a_terminal() {
    let mut ui = Harness::new(R_PENTOMINO);
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let mut shown = Buffer::empty(ui.viewer.view.area);
    for keys in ["", "n", "g90\r", "o", "e", "o", "?", "\x1bp", "\x1bc"] {
        let frame = ui.keys(keys).frame(FULL);
        terminal.process(frame_diff::changes(&shown, &frame, FULL).as_bytes());
        for at in frame.area.positions().filter(|&at| frame[at].symbol() != " ") {
            let cell = terminal.screen().cell(at.y, at.x).unwrap();
            assert_eq!(cell.contents(), frame[at].symbol());
            assert_eq!(cell.fgcolor() == vt100::Color::Idx(2), frame[at].fg == Color::Green);
        }
        assert_eq!(frame_diff::changes(&frame, &frame, FULL), "");
        shown = frame;
    }
}

fn any_event() -> impl Strategy<Value = Event> {
    use MouseEventKind::*;
    // No key here can save a file.
    let keys: Vec<_> = " nb0+-hjklHJKLiooofFcexdDprmCuUEwvvayP?\r\x1b".chars().map(key).collect();
    let left = MouseButton::Left;
    let kinds = prop::sample::select(vec![Down(left), Drag(left), Up(left), ScrollUp, ScrollDown]);
    prop_oneof![
        8 => prop::sample::select(keys),
        2 => (1..30u16, 1..9u16).prop_map(|(cols, rows)| Event::Resize(cols, rows)),
        3 => (kinds, 0..30u16, 0..9u16).prop_map(|(kind, column, row)| {
            let modifiers = KeyModifiers::NONE;
            Event::Mouse(MouseEvent { kind, column, row, modifiers })
        }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_pressed_at_any_size_undo_leads_back_to_the_start(
        start in prop::sample::select(vec![BLINKER, GLIDER]),
        zoomed_out in prop::sample::select(vec![0, 0, 70]),
        events in prop::collection::vec(any_event(), 80),
    ) {
        let mut ui = Harness::new(start);
        let cells = ui.cells();
        ui.keys(&"o".repeat(zoomed_out));
        for event in events {
            ui.send(event).frame(FULL);
            prop_assert_eq!(ui.viewer.nearest_cell(ui.viewer.editor.cursor), ui.viewer.editor.cursor);
        }
        ui.keys("\x1b\x1b").keys(&"u".repeat(80)).keys("0");
        prop_assert_eq!(ui.cells(), cells);
        prop_assert!(!ui.viewer.has_unsaved_changes());
    }
}
