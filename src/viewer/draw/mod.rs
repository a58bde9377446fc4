//! Draws the viewer: the board, the two footer lines below it, and any open dialog on top.

mod chart;
mod footer;
mod hints;
#[cfg(test)]
mod tests;

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::{Color, Stylize},
    symbols::border,
    text::{Line, Span},
    widgets::{Block, Clear, Padding, Paragraph, Widget, Wrap},
};

use super::{
    BoardView, Camera, Mark,
    actions::SECTIONS,
    state::{Dialog, Entry, Mode, Picker, Viewer},
};
use crate::terminal::Capabilities;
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
        Some(Dialog::Help { scroll }) => draw_help(*scroll, capabilities, viewer.view.area, buffer),
        Some(Dialog::Picker(picker)) => draw_picker(picker, capabilities, board_area, buffer),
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

const MAX_SIZE: (u16, u16) = (30, 110);
const LIST_WIDTH: u16 = 24;
const DESCRIPTION_HEIGHT: u16 = 3;

fn draw_picker(picker: &Picker, capabilities: Capabilities, area: Rect, buffer: &mut Buffer) {
    let matches = picker.entries();
    let area = area.centered(Constraint::Length(MAX_SIZE.1), Constraint::Length(MAX_SIZE.0));
    let count = format!("{} of {}", matches.len().min(picker.selected + 1), matches.len());
    let inside = panel(["Stamp a pattern", &count], capabilities, area, buffer);
    let Some(selected) = matches.get(picker.selected) else {
        return Line::from("No pattern or file matches.").render(inside, buffer);
    };
    let columns = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
    let [list, details] = inside.layout(&Layout::horizontal(columns).spacing(2));

    let height = usize::from(list.height);
    let first =
        picker.selected.saturating_sub(height / 2).min(matches.len().saturating_sub(height));
    for ((index, entry), row) in matches.iter().enumerate().skip(first).zip(list.rows()) {
        let line = Line::from(entry.name());
        if index == picker.selected { line.reversed() } else { line }.render(row, buffer);
    }
    draw_details(selected, capabilities, details, buffer);
}

fn draw_details(
    entry: &Entry,
    capabilities: Capabilities,
    area: Rect,
    buffer: &mut Buffer,
) -> Option<()> {
    let rows = [Constraint::Fill(1), Constraint::Length(DESCRIPTION_HEIGHT)];
    let [preview, description] = area.layout(&Layout::vertical(rows));
    let [kind, about] = entry.about();
    let lines = vec![Line::from(kind.bold()), about.into()];
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(description, buffer);

    let board = &entry.read().ok()?;
    let camera = Camera::fitting(board.bounds()?, preview);
    BoardView { board, previous: None, camera, cursor: None, marks: &[], capabilities }
        .render(preview, buffer);
    Some(())
}

const KEY_WIDTH: usize = 8;
const COLUMN_WIDTH: u16 = 37;
/// The rows and columns taken by the border and its padding.
const MARGINS: (u16, u16) = (2, 4);

fn draw_help(scroll: u16, capabilities: Capabilities, screen: Rect, buffer: &mut Buffer) {
    Clear.render(screen, buffer);
    let columns = columns(screen);
    let height = Constraint::Length(panel_height(screen));
    let width = Constraint::Length(columns.len() as u16 * COLUMN_WIDTH + MARGINS.1);
    let max_scroll = max_help_scroll(screen);
    let foot = if max_scroll > 0 { "Up/Down scroll, Esc closes" } else { "Any key closes this" };
    let inside = panel(["Keys", foot], capabilities, screen.centered(width, height), buffer);
    for (column, x) in columns.iter().zip((inside.x..).step_by(COLUMN_WIDTH.into())) {
        let entries = column.iter().skip(scroll.min(max_scroll).into());
        for (&(key, action), row) in entries.zip(inside.rows()) {
            let line = match key {
                "" => Line::from(Span::styled(action, capabilities.coloured(Color::Cyan)).bold()),
                _ => Line::from(vec![format!("{key:KEY_WIDTH$}").bold(), action.into()]),
            };
            line.render(Rect { x, ..row }.intersection(inside), buffer);
        }
    }
}

pub(crate) fn max_help_scroll(screen: Rect) -> u16 {
    panel_height(screen).saturating_sub(screen.height)
}

fn panel_height(screen: Rect) -> u16 {
    columns(screen).iter().map(Vec::len).max().unwrap_or(0) as u16 + MARGINS.0
}

/// The lines of each column, as keys and a description. A line with no keys is a heading.
fn columns(screen: Rect) -> Vec<Vec<(&'static str, &'static str)>> {
    let count = if screen.width >= 2 * COLUMN_WIDTH + MARGINS.1 { 2 } else { 1 };
    let sections = SECTIONS.map(|(heading, actions)| -> Vec<_> {
        [("", heading)].into_iter().chain(actions.iter().filter_map(|action| action.help)).collect()
    });
    sections.chunks(sections.len().div_ceil(count)).map(|column| column.join(&("", ""))).collect()
}
