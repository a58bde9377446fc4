//! The full-screen viewer and editor.

mod board_view;
mod camera;
mod explain;
mod glyphs;
mod look;
mod screen;
mod wire;

use std::{io, time::Duration};

pub(crate) use board_view::BoardView;
pub(crate) use camera::{Camera, Place, Zoom};
pub(crate) use explain::explain;
pub(crate) use glyphs::Mark;
pub(crate) use look::Look;
use ratatui::{
    crossterm::event::{Event, KeyCode},
    widgets::Widget,
};
pub(crate) use screen::Screen;

use crate::{
    board_init::LoadedBoard,
    generations::{Generations, Resources},
    text::cause,
};

/// Why the viewer cannot run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ViewError {
    #[error("the viewer needs a terminal. Without one, `life run BOARD N` prints generation N")]
    NoTerminal,
    #[error("cannot use the terminal: {}", cause(.0))]
    Terminal(#[from] io::Error),
}

/// Where quitting leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Afterwards {
    /// The program ends.
    Exit,
    /// The menu offers to play what was drawn.
    Menu,
}

/// Shows a board until the person quits. Returns the board as drawn, if they edited it.
pub(crate) fn view(
    loaded: LoadedBoard,
    resources: Resources,
    _afterwards: Afterwards,
) -> Result<Option<LoadedBoard>, ViewError> {
    if !Screen::is_available() {
        return Err(ViewError::NoTerminal);
    }
    let mut screen = Screen::enter()?;
    let mut generations = Generations::new(loaded.file.board, resources);
    let fit = |cells| Camera::fitting(cells, screen.area());
    let mut camera = generations.board().bounds().map(fit).unwrap_or_default();
    let (look, mut running) = (screen.look(), false);
    loop {
        let board = generations.board();
        let view = BoardView { board, previous: None, camera, cursor: None, marks: &[], look };
        screen.draw(|area, buffer| view.render(area, buffer))?;
        match screen.wait(running.then_some(Duration::from_millis(100)))? {
            Some(Event::Key(key)) => match key.code {
                KeyCode::Char('q') => return Ok(None),
                KeyCode::Char(' ') => running = !running,
                KeyCode::Char('i') => camera.zoom = camera.zoom.closer(),
                KeyCode::Char('o') => camera.zoom = camera.zoom.wider(),
                KeyCode::Up => camera.pan(-2, 0),
                KeyCode::Down => camera.pan(2, 0),
                KeyCode::Left => camera.pan(0, -4),
                KeyCode::Right => camera.pan(0, 4),
                _ => {}
            },
            Some(_) => {}
            None => running = running && generations.advance(1).is_ok(),
        }
    }
}
