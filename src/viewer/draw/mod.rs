//! Draws the viewer: the board, the two footer lines below it, and any open dialog on top.

mod chart;
mod footer;
mod help;
mod hints;
mod picker;
mod status;
#[cfg(test)]
mod tests;

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    symbols::border,
    widgets::{Block, Clear, Padding, Widget},
};

use super::{
    BoardView, Mark,
    state::{Dialog, Mode, Viewer},
};
use crate::terminal::Capabilities;
pub(super) use help::max_help_scroll;
pub(super) use hints::key_of_hint_at;

const ASCII_BORDER: border::Set = border::Set {
    top_left: "+",
    top_right: "+",
    bottom_left: "+",
    bottom_right: "+",
    vertical_left: "|",
    vertical_right: "|",
    horizontal_top: "-",
    horizontal_bottom: "-",
};

/// Draws `viewer` on a blank buffer of its own size.
pub(super) fn draw(viewer: &Viewer, capabilities: Capabilities, buffer: &mut Buffer) {
    let board_area = viewer.board_area();
    let lifted = viewer.source_of_move().into_iter().flat_map(|source| &source.cells);
    let previews = viewer.stamped_cells().into_iter().map(|at| (at, Mark::Preview));
    let marks: Vec<_> = lifted.map(|&at| (at, Mark::Lifted)).chain(previews).collect();
    let has_cursor = matches!(viewer.editor.mode, Mode::Edit { .. } | Mode::Select(_));
    let view = BoardView {
        board: viewer.board(),
        previous: viewer.current().previous.as_deref(),
        camera: viewer.view.camera,
        cursor: has_cursor.then_some(viewer.editor.cursor),
        marks: &marks,
        capabilities,
    };
    view.render_with_selection(viewer.selected_area(), board_area, buffer);
    if viewer.view.shows_chart {
        chart::draw(viewer, capabilities, buffer);
    }
    footer::draw(viewer, capabilities, buffer);
    match &viewer.dialog {
        Some(Dialog::Help { scroll }) => {
            help::draw(*scroll, capabilities, viewer.view.area, buffer)
        }
        Some(Dialog::Picker(picker)) => picker::draw(picker, capabilities, board_area, buffer),
        _ => {}
    }
}

/// Clears `area` and draws a border with a top and a bottom title. Returns the area inside.
fn panel(
    [top, bottom]: [&str; 2],
    capabilities: Capabilities,
    area: Rect,
    buffer: &mut Buffer,
) -> Rect {
    let spaced = |title: &str| if title.is_empty() { String::new() } else { format!(" {title} ") };
    let block = Block::bordered()
        .border_set(capabilities.pick(border::ROUNDED, ASCII_BORDER))
        .padding(Padding::horizontal(1))
        .title(spaced(top))
        .title_bottom(spaced(bottom));
    let inside = block.inner(area).intersection(area);
    Clear.render(area, buffer);
    block.render(area, buffer);
    inside
}
