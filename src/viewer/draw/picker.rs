//! Draws the pattern picker: the list of library patterns, and a preview of the selected one.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    style::Stylize,
    text::Line,
    widgets::{Paragraph, Widget, Wrap},
};

use super::panel;
use crate::{
    formats::patterns::{self, Pattern},
    terminal::Capabilities,
    viewer::{BoardView, Camera, state::Picker},
};

const MAX_SIZE: (u16, u16) = (30, 110);
const LIST_WIDTH: u16 = 24;
const DESCRIPTION_HEIGHT: u16 = 3;

pub(super) fn draw(picker: &Picker, capabilities: Capabilities, area: Rect, buffer: &mut Buffer) {
    let matches = patterns::search(&picker.query.text());
    let area = area.centered(Constraint::Length(MAX_SIZE.1), Constraint::Length(MAX_SIZE.0));
    let count = format!("{} of {}", matches.len().min(picker.selected + 1), matches.len());
    let inside = panel(["Stamp a pattern", &count], capabilities, area, buffer);
    let Some(selected) = matches.get(picker.selected) else {
        return Line::from("No pattern matches.").render(inside, buffer);
    };
    let columns = [Constraint::Length(LIST_WIDTH), Constraint::Fill(1)];
    let [list, details] = inside.layout(&Layout::horizontal(columns).spacing(2));

    let height = usize::from(list.height);
    let first =
        picker.selected.saturating_sub(height / 2).min(matches.len().saturating_sub(height));
    for (pattern, row) in matches.iter().skip(first).zip(list.rows()) {
        let line = Line::from(pattern.name);
        if pattern == selected { line.reversed() } else { line }.render(row, buffer);
    }
    draw_details(selected, capabilities, details, buffer);
}

fn draw_details(
    pattern: &Pattern,
    capabilities: Capabilities,
    area: Rect,
    buffer: &mut Buffer,
) -> Option<()> {
    let rows = [Constraint::Fill(1), Constraint::Length(DESCRIPTION_HEIGHT)];
    let [preview, description] = area.layout(&Layout::vertical(rows));
    let lines = vec![Line::from(pattern.kind.name().bold()), pattern.description.into()];
    Paragraph::new(lines).wrap(Wrap { trim: true }).render(description, buffer);

    let board = &pattern.read(&Default::default()).ok()?.board;
    let camera = Camera::fitting(board.bounds()?, preview);
    BoardView { board, previous: None, camera, cursor: None, marks: &[], capabilities }
        .render(preview, buffer);
    Some(())
}
