//! Draws the help screen from the table of actions: two columns, or one that scrolls if narrow.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use super::panel;
use crate::{terminal::Capabilities, viewer::actions::SECTIONS};

const KEY_WIDTH: usize = 8;
const COLUMN_WIDTH: u16 = 37;
/// The rows and columns taken by the border and its padding.
const MARGINS: (u16, u16) = (2, 4);

pub(super) fn draw(scroll: u16, capabilities: Capabilities, screen: Rect, buffer: &mut Buffer) {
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
