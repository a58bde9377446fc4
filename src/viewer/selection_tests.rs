//! Selecting, copying, cutting, moving and pasting, by keys and by mouse.

use crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton::Left, MouseEvent, MouseEventKind::*,
};

use super::test_harness::*;
use crate::oracle::{self, Cells};

/// A glider at the top left, and a block.
const SCENE: &str = "-X/--X/XXX---XX/------XX";

/// The scene, with the glider selected by keys.
fn glider_selected() -> Harness {
    let mut ui = Harness::new("x = 8, y = 4\nbo$2bo$3o3b2o$6b2o!");
    ui.viewer.editor.cursor = (0, 0).into();
    assert!(ui.keys("vjjll").text(FULL).contains("Select 3x3"));
    ui
}

#[test]
fn each_change_is_one_step_of_undo() {
    for (keys, expected) in [
        ("x", "//------XX/------XX"),
        ("C", "//------XX/------XX"),
        ("\rjjl\r", "//--X---XX/---X--XX/-XXX"),
        ("%1\r", "XXX/XXX/XXX---XX/------XX"),
        ("r\r", "X/X-X/XX----XX/------XX"),
        ("m\r", "-X/X/XXX---XX/------XX"),
        ("rrml\r", "-XXX/---X/--X---XX/------XX"),
        ("yPjjjj\r\x1b", "-X/--X/XXX---XX/------XX/-X/--X/XXX"),
    ] {
        let mut ui = glider_selected();
        assert_eq!(ui.keys(keys).cells(), oracle::cells(expected), "{keys:?}");
        assert_eq!(ui.keys("u").cells(), oracle::cells(SCENE), "{keys:?}");
        assert_eq!(ui.keys("u").message(), "Nothing to undo.");
        assert_eq!(ui.keys("U").cells(), oracle::cells(expected), "{keys:?}");
    }
}

#[test]
fn an_unfinished_move_is_put_back_and_is_no_edit() {
    for cancel in ["\x1b", "u", "nb"] {
        let mut ui = glider_selected();
        let area = ui.viewer.selected_area();
        assert_eq!(ui.keys("\rLrjm").keys(cancel).cells(), oracle::cells(SCENE));
        assert_eq!(ui.viewer.selected_area(), area);
        assert!(!ui.viewer.has_unsaved_changes());
    }
}

#[test]
fn a_move_must_be_finished_before_saving_quitting_or_changing_the_selected_cells() {
    for key in ["s", "q", "y", "x", "C", "%"] {
        let mut ui = glider_selected();
        assert!(ui.keys("r").keys(key).message().contains("finish the move"), "{key}");
        assert!(ui.viewer.dialog.is_none() && ui.viewer.exit.is_none(), "{key}");
        assert_eq!(ui.keys("\r").cells(), oracle::cells("X/X-X/XX----XX/------XX"), "{key}");
    }
}

#[test]
fn four_turns_of_any_rectangle_change_nothing() {
    for corner in ["jjll", "jjlll", "jjjlll", "jjjjjll"] {
        let mut ui = Harness::new(GLIDER);
        let start = ui.cells();
        ui.viewer.editor.cursor = (0, 0).into();
        assert_ne!(ui.keys("v").keys(corner).keys("r\r").cells(), start);
        assert_eq!(ui.keys("r\rr\rr\r").cells(), start, "{corner}");
    }
}

#[test]
fn a_copy_goes_to_the_terminal_as_rle() {
    let mut ui = glider_selected();
    let rle = ui.keys("jy").viewer.editor.rle_for_terminal.take();
    assert_eq!(rle.unwrap(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert!(!ui.viewer.has_unsaved_changes());
}

#[test]
fn the_mouse_alone_selects_moves_mirrors_cuts_and_pastes() {
    let mut ui = Harness::new("x = 8, y = 4\nbo$2bo$3o3b2o$6b2o!");
    let drag = |ui: &mut Harness, from: (i64, i64), to: (i64, i64)| {
        ui.drag(ui.position_of(from.0, from.1), ui.position_of(to.0, to.1)).cells()
    };
    drag(ui.click("v select"), (2, 2), (0, 0));
    assert_eq!(drag(&mut ui, (2, 0), (3, 1)), oracle::cells("/--X/---X--XX/-XXX--XX"));
    let mirrored = ui.click("m mirror").click("Enter place").cells();
    assert_eq!(mirrored, oracle::cells("/--X/-X----XX/-XXX--XX"));
    assert_eq!(ui.click("x cut").cells().len(), 4);
    let pasted = drag(ui.click("P paste"), (1, 1), (1, 1));
    assert_eq!(pasted, oracle::cells("-X/X/XXX---XX/------XX"));
}

#[test]
fn a_drag_with_ctrl_selects_whole_characters_when_zoomed_out() {
    let mut ui = Harness::new("x = 0, y = 0\no$999bo999$999bo999bo!");
    for (kind, (row, col)) in [(Down(Left), (0, 0)), (Drag(Left), (1000, 999))] {
        let (row, column) = ui.position_of(row, col);
        ui.send(Event::Mouse(MouseEvent { kind, row, column, modifiers: KeyModifiers::CONTROL }));
    }
    assert_eq!(ui.press(KeyCode::Delete).cells(), Cells::from([(1000, 1999)]));
}

#[test]
fn a_move_stops_at_a_dead_edge_and_wraps_on_a_torus() {
    let mut ui = Harness::new(BLINKER);
    let start = ui.cells();
    assert!(ui.keys("a\rL\r").message().contains("past the edges"));
    assert_eq!(ui.cells(), start);
    assert_eq!(ui.keys("\x1bEw\rL\r").cells(), oracle::cells("//X--XX"));
}

#[test]
fn what_cannot_be_done_says_why() {
    for (board, keys, reason) in [
        (GLIDER, "y", "v starts a selection"),
        (GLIDER, "P", "nothing has been copied"),
        (GLIDER, "eLvjx", "no live cell is selected"),
        (EMPTY_PLANE, "a", "no cell is alive"),
        ("x = 0, y = 0\n999999999o!", "ax", "limit is 100,000"),
    ] {
        let mut ui = Harness::new(board);
        assert!(ui.keys(keys).message().contains(reason), "{keys}: {}", ui.message());
        assert!(!ui.viewer.has_unsaved_changes());
    }
}
