//! Handles the mouse. The wheel zooms, and a drag pans, draws, selects or moves cells.

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind as Kind};
use ratatui::layout::Position;

use crate::{
    board::Point,
    viewer::{
        Zoom,
        camera::offset_point,
        draw::key_of_hint_at,
        state::{Drag, Mode, Viewer},
    },
};

/// The key that this event stands for, if it is a click on a hint.
pub(super) fn clicked_hint(viewer: &Viewer, mouse: MouseEvent) -> Option<KeyCode> {
    let is_on_last_row = mouse.row == viewer.view.area.height.saturating_sub(1);
    let is_click = mouse.kind == Kind::Down(MouseButton::Left);
    (is_click && is_on_last_row).then(|| key_of_hint_at(viewer, mouse.column))?
}

pub(super) fn handle(viewer: &mut Viewer, mouse: MouseEvent) {
    let position = Position::new(mouse.column, mouse.row);
    let cell = viewer.view.camera.cell_at(viewer.board_area(), position);
    let on_board = cell.filter(|&cell| viewer.nearest_cell(cell) == cell);
    match (mouse.kind, viewer.editor.drag, cell) {
        (Kind::ScrollUp, None, _) => viewer.zoom_by(-1, cell),
        (Kind::ScrollDown, None, _) => viewer.zoom_by(1, cell),
        (Kind::Down(button), ..) => {
            let drag = cell
                .filter(|_| button == MouseButton::Left)
                .and_then(|cell| start_drag(viewer, cell, mouse.modifiers));
            viewer.editor.drag = drag.or(Some(Drag::Pan { from: position, has_moved: false }));
        }
        (Kind::Drag(_), Some(Drag::Pan { from, .. }), _) => pan(viewer, from, position),
        (Kind::Drag(_), Some(Drag::Paint { alive }), _) => {
            on_board.into_iter().for_each(|cell| viewer.draw_line(cell, alive));
        }
        (Kind::Drag(_), Some(Drag::Select), Some(cell)) => {
            viewer.editor.cursor = viewer.nearest_cell(cell);
            viewer.extend_selection(viewer.view.camera.character_around(viewer.editor.cursor));
        }
        (Kind::Drag(_), Some(Drag::MoveStamp { offset }), Some(cell)) => {
            viewer.editor.cursor =
                viewer.nearest_cell(offset_point(cell, offset.row.into(), offset.col.into()));
        }
        (Kind::Up(_), drag, _) => {
            viewer.editor.drag = None;
            match (drag, on_board) {
                (Some(Drag::MoveStamp { .. }), Some(_)) => {
                    viewer.scroll_to_cursor();
                    viewer.attempt(Viewer::place_stamp);
                }
                (Some(Drag::Pan { has_moved: false, .. }), Some(cell)) => point_at(viewer, cell),
                _ => {}
            }
        }
        _ => {}
    }
}

/// Starts the drag for a left click on `cell`. `None` means that the drag pans.
fn start_drag(viewer: &mut Viewer, cell: Point, modifiers: KeyModifiers) -> Option<Drag> {
    let nearest = viewer.nearest_cell(cell);
    let pointed_at = viewer.view.camera.character_around(nearest);
    let is_in_selection = matches!(viewer.editor.mode, Mode::Select(selection)
        if !selection.is_only_a_corner() && selection.area.overlaps(pointed_at));
    if is_in_selection && modifiers.is_empty() && viewer.start_move().is_ok() {
        return Some(Drag::MoveStamp { offset: viewer.editor.cursor - cell });
    }
    match &viewer.editor.mode {
        // Terminals and desktops each keep some modifiers for themselves, so any of them selects.
        mode if matches!(mode, Mode::Select(_)) || !modifiers.is_empty() => {
            viewer.editor.cursor = nearest;
            viewer.start_selection(pointed_at);
            Some(Drag::Select)
        }
        _ if nearest != cell => None,
        Mode::Stamp(_) => {
            viewer.editor.cursor = cell;
            Some(Drag::MoveStamp { offset: Point::ORIGIN })
        }
        // Zoomed out, one character covers several cells, so a click cannot choose one.
        Mode::Edit { .. } if viewer.view.camera.zoom == Zoom::BLOCKS => {
            viewer.editor.cursor = cell;
            Some(Drag::Paint { alive: viewer.toggle_cell() })
        }
        _ => None,
    }
}

fn pan(viewer: &mut Viewer, from: Position, to: Position) {
    let rows = i32::from(from.y) - i32::from(to.y);
    let cols = i32::from(from.x) - i32::from(to.x);
    // A cell is two columns wide here, so keep an odd column for the next mouse event.
    let left_over = if viewer.view.camera.zoom == Zoom::BLOCKS { cols % 2 } else { 0 };
    viewer.pan(rows.into(), (cols - left_over).into());
    let from = Position { x: to.x.saturating_add_signed(left_over as i16), ..to };
    viewer.editor.drag = Some(Drag::Pan { from, has_moved: true });
}

/// Handles a click that edits nothing: moves the cursor to `cell` and zooms in on it.
fn point_at(viewer: &mut Viewer, cell: Point) {
    viewer.editor.cursor = cell;
    if !matches!(viewer.editor.mode, Mode::Stamp(_)) {
        viewer.editor.mode = Mode::CURSOR;
        viewer.zoom_to(Zoom::BLOCKS, Some(cell));
    }
}
