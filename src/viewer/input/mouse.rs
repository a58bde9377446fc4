//! Handles the mouse. The wheel zooms, and a drag pans, draws or moves a stamp.

use ratatui::{
    crossterm::event::{MouseButton, MouseEvent, MouseEventKind as Kind},
    layout::Position,
};

use crate::{
    engine::board::Point,
    viewer::{
        Zoom,
        state::{Drag, Mode, Viewer},
    },
};

pub(super) fn handle(viewer: &mut Viewer, mouse: MouseEvent) {
    let position = Position::new(mouse.column, mouse.row);
    let cell = viewer.view.camera.cell_at(viewer.board_area(), position);
    let on_board = cell.filter(|&cell| viewer.nearest_cell(cell) == cell);
    match (mouse.kind, viewer.editor.drag) {
        (Kind::ScrollUp, None) => viewer.zoom_by(-1, cell),
        (Kind::ScrollDown, None) => viewer.zoom_by(1, cell),
        (Kind::Down(button), _) => {
            let drag = on_board
                .filter(|_| button == MouseButton::Left)
                .and_then(|cell| start_drag(viewer, cell));
            viewer.editor.drag = drag.or(Some(Drag::Pan { from: position, has_moved: false }));
        }
        (Kind::Drag(_), Some(Drag::Pan { from, .. })) => pan(viewer, from, position),
        (Kind::Drag(_), Some(Drag::Paint { alive })) => {
            on_board.into_iter().for_each(|cell| viewer.draw_line(cell, alive));
        }
        (Kind::Drag(_), Some(Drag::MoveStamp)) => {
            viewer.editor.cursor = on_board.unwrap_or(viewer.editor.cursor)
        }
        (Kind::Up(_), drag) => {
            viewer.editor.drag = None;
            match (drag, on_board) {
                (Some(Drag::MoveStamp), Some(_)) => viewer.place_stamp(),
                (Some(Drag::Pan { has_moved: false, .. }), Some(cell)) => select_cell(viewer, cell),
                _ => {}
            }
        }
        _ => {}
    }
}

/// Starts the drag for a left click on `cell`. `None` means that the drag pans.
fn start_drag(viewer: &mut Viewer, cell: Point) -> Option<Drag> {
    match viewer.editor.mode {
        Mode::Stamp(_) => {
            viewer.editor.cursor = cell;
            Some(Drag::MoveStamp)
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
fn select_cell(viewer: &mut Viewer, cell: Point) {
    viewer.editor.cursor = cell;
    if !matches!(viewer.editor.mode, Mode::Stamp(_)) {
        viewer.editor.mode = Mode::CURSOR;
        viewer.zoom_to(Zoom::BLOCKS, Some(cell));
    }
}
