//! The mouse: the wheel zooms, and a drag pans, draws or carries a stamp.

use ratatui::{
    crossterm::event::{MouseButton, MouseEvent, MouseEventKind as Kind},
    layout::Position,
};

use crate::viewer::{
    Place, Zoom,
    state::{Drag, Mode, Viewer},
};

pub(super) fn handle(viewer: &mut Viewer, mouse: MouseEvent) {
    let position = Position::new(mouse.column, mouse.row);
    let cell = viewer.camera.cell_at(viewer.board_area(), position);
    let on_board = cell.filter(|&cell| viewer.nearest_cell(cell) == cell);
    match (mouse.kind, viewer.drag) {
        (Kind::ScrollUp, None) => viewer.zoom(viewer.camera.zoom.zoomed_in(), cell),
        (Kind::ScrollDown, None) => viewer.zoom(viewer.camera.zoom.zoomed_out(), cell),
        (Kind::Down(button), _) => {
            let drag = on_board
                .filter(|_| button == MouseButton::Left)
                .and_then(|cell| start_drag(viewer, cell));
            viewer.drag = drag.or(Some(Drag::Pan { from: position, has_moved: false }));
        }
        (Kind::Drag(_), Some(Drag::Pan { from, .. })) => pan(viewer, from, position),
        (Kind::Drag(_), Some(Drag::Paint { alive })) => {
            on_board.into_iter().for_each(|cell| viewer.draw_line(cell, alive));
        }
        (Kind::Drag(_), Some(Drag::MoveStamp)) => viewer.cursor = on_board.unwrap_or(viewer.cursor),
        (Kind::Up(_), drag) => {
            viewer.drag = None;
            match (drag, on_board) {
                (Some(Drag::MoveStamp), Some(_)) => viewer.place_stamp(),
                (Some(Drag::Pan { has_moved: false, .. }), Some(cell)) => select_cell(viewer, cell),
                _ => {}
            }
        }
        _ => {}
    }
}

/// What the left button starts on `cell`, if not panning.
fn start_drag(viewer: &mut Viewer, cell: Place) -> Option<Drag> {
    match viewer.mode {
        Mode::Stamp(_) => {
            viewer.cursor = cell;
            Some(Drag::MoveStamp)
        }
        // From further out, the mouse cannot tell one cell from the next.
        Mode::Edit { .. } if viewer.camera.zoom == Zoom::BLOCKS => {
            viewer.cursor = cell;
            let alive = !viewer.is_cursor_alive();
            viewer.begin_stroke(alive);
            Some(Drag::Paint { alive })
        }
        _ => None,
    }
}

fn pan(viewer: &mut Viewer, from: Position, to: Position) {
    let rows = i32::from(from.y) - i32::from(to.y);
    let cols = i32::from(from.x) - i32::from(to.x);
    // Half a cell waits for its other half.
    let left_over = if viewer.camera.zoom == Zoom::BLOCKS { cols % 2 } else { 0 };
    viewer.pan(rows.into(), (cols - left_over).into());
    let from = Position { x: to.x.saturating_add_signed(left_over as i16), ..to };
    viewer.drag = Some(Drag::Pan { from, has_moved: true });
}

/// A click that changes no cell: it puts the cursor there, close up.
fn select_cell(viewer: &mut Viewer, cell: Place) {
    viewer.cursor = cell;
    if !matches!(viewer.mode, Mode::Stamp(_)) {
        viewer.mode = Mode::Edit { pen: None };
        viewer.zoom(Zoom::BLOCKS, Some(cell));
    }
}
