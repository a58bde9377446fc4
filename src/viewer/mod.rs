//! The full-screen viewer and editor.
//!
//! | Module | Job |
//! |---|---|
//! | `state` | What the viewer knows, and what can be done to it |
//! | `input` | Keys, clicks and pastes, as changes to the state |
//! | `work` | What is slow, on other threads |
//! | `draw` | The state as a frame |
//!
//! The [`Screen`], and the [`BoardView`] with its [`Camera`], serve other screens too.

mod board_view;
mod camera;
mod draw;
mod glyphs;
mod input;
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

pub(crate) use board_view::BoardView;
pub(crate) use camera::{Camera, Place, Zoom};
pub(crate) use glyphs::Mark;
use state::{Exit, Viewer};
use workers::Workers;

use crate::{
    engine::Resources,
    game::board_init::LoadedBoard,
    terminal::{self, Screen, signals},
    text::io_reason,
};

/// The longest that a key waits for the engine, or a result for the keyboard.
const POLL_INTERVAL: Duration = Duration::from_millis(8);
/// The longest that a flood of events holds back a frame.
const MAX_FRAME_DELAY: Duration = Duration::from_millis(30);

/// Why the viewer cannot run.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ViewError {
    #[error("the viewer needs a terminal. Without one, `life run BOARD N` prints generation N")]
    NoTerminal,
    #[error("cannot use the terminal: {}", io_reason(.0))]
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
    afterwards: Afterwards,
) -> Result<Option<LoadedBoard>, ViewError> {
    if !Screen::is_available() {
        return Err(ViewError::NoTerminal);
    }
    let mut screen = Screen::enter()?;
    let mut viewer = Viewer::new(loaded, screen.area(), resources.max_memory, afterwards);
    run(&mut viewer, &mut screen, Workers::new(resources))?;
    drop(screen);
    // A save on the way out has had no chance to report.
    viewer.message.iter().for_each(|message| terminal::notice(&message.text));
    Ok(viewer.into_drawing())
}

fn run(viewer: &mut Viewer, screen: &mut Screen, mut workers: Workers) -> io::Result<()> {
    let capabilities = screen.capabilities();
    let (mut has_changed, mut last_drawn) = (true, Instant::now());
    loop {
        viewer.tick(Instant::now());
        has_changed |= workers.poll(viewer, POLL_INTERVAL)?;
        match viewer.exit {
            Some(Exit::Interrupt) => signals::interrupt(),
            Some(Exit::Quit) if viewer.document.pending_save.is_none() => return Ok(()),
            _ => {}
        }

        // Events that are already waiting come before a frame, which they would make stale.
        let mut event = screen.wait_with_ctrl_c(Some(Duration::ZERO))?;
        if has_changed && (event.is_none() || last_drawn.elapsed() > MAX_FRAME_DELAY) {
            screen.draw(|area, buffer| {
                viewer.resize(area);
                draw::draw(viewer, capabilities, buffer);
            })?;
            (has_changed, last_drawn) = (false, Instant::now());
        }
        if event.is_none() {
            let waits = [
                viewer.time_until_next_frame(Instant::now()),
                workers.are_busy().then_some(POLL_INTERVAL),
            ];
            let timeout = waits.into_iter().flatten().min();
            event = screen.wait_with_ctrl_c(timeout)?;
        }
        if let Some(event) = event {
            let mut events = vec![event];
            if input::may_start_paste(viewer, &events[0]) {
                while let Some(next) = screen.wait_with_ctrl_c(Some(POLL_INTERVAL))? {
                    events.push(next);
                }
            }
            input::handle_batch(viewer, events);
            has_changed = true;
        }
    }
}
