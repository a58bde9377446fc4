//! Every key, in two columns where they fit, and otherwise in one that scrolls.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
    widgets::{Clear, Widget},
};

use super::panel;
use crate::terminal::Capabilities;

/// A line with no key is a heading.
const KEYS: [[(&str, &str); 21]; 2] = [
    [
        ("", "Watch"),
        ("Space", "run or pause"),
        ("n b", "step on, step back"),
        ("g", "go to a generation"),
        ("0", "go back to the start"),
        ("+ -", "faster, slower"),
        ("Esc", "cancel a long jump"),
        ("", ""),
        ("", "See"),
        ("arrows", "pan; so do hjkl and a drag"),
        ("HJKL", "pan or move further"),
        ("i o", "zoom in, out; or the wheel"),
        ("f", "fit the pattern"),
        ("F", "follow a spaceship"),
        ("c", "population chart"),
        ("Ctrl-L", "draw the screen again"),
        ("", ""),
        ("", "Leave"),
        ("s", "save, in any format"),
        ("q", "quit"),
        ("Ctrl-Z", "suspend"),
    ],
    [
        ("", "Edit"),
        ("e", "show or hide the cursor"),
        ("arrows", "move the cursor"),
        ("Enter x", "toggle the cell"),
        ("d D", "draw, erase as you move"),
        ("click", "show the cursor, then toggle"),
        ("drag", "draw; the right button pans"),
        ("%", "fill at random"),
        ("C", "clear"),
        ("u U", "undo, redo"),
        ("", ""),
        ("", "Stamp"),
        ("p", "pick a library pattern"),
        ("paste", "RLE, or any other format"),
        ("r m", "rotate, mirror"),
        ("Enter", "place it; or click"),
        ("", ""),
        ("", "World"),
        ("R", "rule"),
        ("E", "edges: dead, wrap or none"),
        ("S", "size"),
    ],
];

const KEY_WIDTH: usize = 8;
const COLUMN_WIDTH: u16 = 37;
/// The frame and its padding.
const MARGINS: (u16, u16) = (2, 4);

pub(super) fn draw(scroll: u16, capabilities: Capabilities, screen: Rect, buffer: &mut Buffer) {
    Clear.render(screen, buffer);
    let columns = columns(screen);
    let height = Constraint::Length(columns[0].len() as u16 + MARGINS.0);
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
    (columns(screen)[0].len() as u16 + MARGINS.0).saturating_sub(screen.height)
}

fn columns(screen: Rect) -> Vec<Vec<(&'static str, &'static str)>> {
    if screen.width >= 2 * COLUMN_WIDTH + MARGINS.1 {
        KEYS.map(Vec::from).into()
    } else {
        vec![KEYS.map(Vec::from).join(&("", ""))]
    }
}
