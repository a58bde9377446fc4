//! The full-screen viewer and editor: `life view`. This file holds its event loop.
//!
//! | Module | Responsibility |
//! |---|---|
//! | `state` | The viewer's state, and the operations that change it |
//! | `actions` | The table of keys, with their handlers and help |
//! | `input` | Routes keys, mouse events and pastes to the state |
//! | `workers` | Runs slow work on other threads |
//! | `rescue` | Saves the edits if the terminal closes |
//! | `draw` | Draws the state as a frame |
//!
//! The puzzle screen also uses [`BoardView`] and [`Camera`].

mod actions;
mod board_view;
mod camera;
mod draw;
mod glyphs;
mod input;
mod rescue;
#[cfg(test)]
mod selection_tests;
mod snapshot;
mod state;
#[cfg(test)]
mod test_harness;
#[cfg(test)]
mod tests;
mod workers;

use std::{
    io,
    time::{Duration, Instant},
};

use self::{
    rescue::Rescue,
    state::{Exit, Viewer},
    workers::Workers,
};
use crate::{
    engine::Resources,
    formats::{LoadedBoard, nearby::boards_here},
    terminal::{self, Screen, copy_to_clipboard, signals},
    text::io_reason,
};
pub(crate) use board_view::BoardView;
pub(crate) use camera::{Camera, Zoom};
pub(crate) use glyphs::Mark;

/// How long the loop waits for a worker before it checks the keyboard, and the reverse.
const POLL_INTERVAL: Duration = Duration::from_millis(8);
/// How long a stream of input events may delay the next frame.
const MAX_FRAME_DELAY: Duration = Duration::from_millis(30);

/// Why the viewer cannot run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ViewError {
    #[error("the viewer needs a terminal. Without one, `life run BOARD N` prints generation N")]
    NoTerminal,
    #[error("cannot use the terminal: {}", io_reason(.0))]
    Terminal(#[from] io::Error),
}

/// What happens after the user quits the viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Afterwards {
    /// The program ends.
    Exit,
    /// The menu offers to play what was drawn.
    Menu,
}

/// Shows a board until the user quits. Returns the edited board for the menu, if there were edits.
pub(crate) fn view(
    loaded: LoadedBoard,
    resources: Resources,
    afterwards: Afterwards,
) -> Result<Option<LoadedBoard>, ViewError> {
    if !Screen::is_available() {
        return Err(ViewError::NoTerminal);
    }
    let mut screen = Screen::enter()?;
    let mut viewer = Viewer::new(loaded, screen.area(), resources, afterwards);
    viewer.find_boards = boards_here;
    let rescue = Rescue::new();
    let outcome = run(&mut viewer, &mut screen, &rescue);
    drop(screen);
    outcome.inspect_err(|_| rescue.save_now())?;
    drop(rescue);
    // The result of a save made while quitting has not been shown yet.
    viewer.message.iter().for_each(|message| terminal::notice(&message.text));
    Ok((afterwards == Afterwards::Menu).then(|| viewer.into_drawing()).flatten())
}

fn run(viewer: &mut Viewer, screen: &mut Screen, rescue: &Rescue) -> io::Result<()> {
    let (mut workers, capabilities) = (Workers::default(), screen.capabilities());
    let (mut has_changed, mut last_drawn) = (true, Instant::now());
    loop {
        viewer.tick(Instant::now());
        has_changed |= workers.poll(viewer, POLL_INTERVAL)?;
        if has_changed {
            rescue.hold(viewer.unsaved_drawing());
        }
        match viewer.exit {
            Some(Exit::Interrupt) => signals::interrupt(),
            Some(Exit::Quit) if viewer.document.pending_save.is_none() => return Ok(()),
            _ => {}
        }

        // Handle waiting events before drawing, since they would make the frame out of date.
        let mut event = screen.wait_with_ctrl_c(Some(Duration::ZERO))?;
        if has_changed && (event.is_none() || last_drawn.elapsed() > MAX_FRAME_DELAY) {
            screen.draw(|area, buffer| {
                viewer.resize(area);
                draw::draw(viewer, capabilities, buffer);
            })?;
            (has_changed, last_drawn) = (false, Instant::now());
        }
        if event.is_none() {
            let next_poll = workers.are_busy().then_some(POLL_INTERVAL);
            let next_frame = viewer.playback.time_until_next_frame(Instant::now());
            let timeout = next_frame.into_iter().chain(next_poll).min();
            event = screen.wait_with_ctrl_c(timeout)?;
        }
        if let Some(event) = event {
            input::handle(viewer, event);
            has_changed = true;
        }
        if let Some(rle) = viewer.editor.rle_for_terminal.take() {
            copy_to_clipboard(&rle)?;
        }
    }
}
