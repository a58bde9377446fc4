//! The keys and clicks that mean the same in a puzzle and in a duel.

use std::{io, time::Duration};

use crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use crate::{
    board::Point,
    terminal::{Screen, is_ctrl, keys::is_stop},
};

pub(crate) enum Input {
    Leave,
    Key(KeyCode),
    Click(Position),
}

/// `None` if there is nothing to do but draw again.
pub(crate) fn read_input(
    screen: &mut Screen,
    timeout: Option<Duration>,
) -> io::Result<Option<Input>> {
    Ok(match screen.wait(timeout)? {
        Some(Event::Key(key)) if is_stop(key.code) || is_ctrl(key, 'd') => Some(Input::Leave),
        Some(Event::Key(key)) => Some(Input::Key(key.code)),
        Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            Some(Input::Click(Position::new(mouse.column, mouse.row)))
        }
        _ => None,
    })
}

pub(crate) fn is_flip(key: KeyCode) -> bool {
    matches!(key, KeyCode::Enter | KeyCode::Char('x'))
}

/// How far `key` moves the cursor, if it is an arrow or one of `hjkl`.
pub(crate) fn direction(key: KeyCode) -> Option<Point> {
    match key {
        KeyCode::Up | KeyCode::Char('k') => Some(Point::new(-1, 0)),
        KeyCode::Down | KeyCode::Char('j') => Some(Point::new(1, 0)),
        KeyCode::Left | KeyCode::Char('h') => Some(Point::new(0, -1)),
        KeyCode::Right | KeyCode::Char('l') => Some(Point::new(0, 1)),
        _ => None,
    }
}
