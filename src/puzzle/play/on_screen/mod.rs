//! Plays a puzzle full screen: the player flips cells, watches the board run, and tries again.

mod draw;
mod run;

use std::time::Instant;

use ratatui::{
    crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind},
    layout::{Position, Rect},
};

use self::run::{Run, RunState};
use super::{AfterPuzzle, attempts::Attempts, verdict};
use crate::{
    board::{Point, Rectangle},
    cli::failure::Failure,
    puzzle::{Cell, Flips},
    terminal::{Screen, is_ctrl},
    viewer::ViewError,
};

const NO_FLIPS_LEFT: &str = "No flips are left. Flip a cell back, or press C to clear.";

/// The state of the puzzle screen.
struct PuzzleScreen<'a, 'b> {
    attempts: &'a mut Attempts<'b>,
    flips: Flips,
    cursor: Point,
    hinted: Option<Cell>,
    message: Option<String>,
    /// `None` while the player is choosing flips.
    run: Option<Run>,
}

pub(super) fn play(attempts: &mut Attempts) -> Result<AfterPuzzle, Failure> {
    let mut screen = Screen::enter().map_err(ViewError::from)?;
    let (mut puzzle, capabilities) = (PuzzleScreen::new(attempts), screen.capabilities());
    loop {
        screen.draw(|area, buffer| puzzle.draw(area, buffer, capabilities))?;
        if let Some(run) = &puzzle.run {
            // Count a generation only after it has been drawn. The score does not depend on this.
            puzzle.attempts.record_generation(run.attempt, run.generation.into(), || Ok(()))?;
        }
        let next_frame = puzzle.run.as_ref().and_then(|run| run.next_frame);
        let timeout = next_frame.map(|due| due.saturating_duration_since(Instant::now()));
        match screen.wait(timeout)? {
            Some(Event::Key(key)) if is_ctrl(key, 'd') => return Ok(AfterPuzzle::Stop),
            Some(Event::Key(key)) => match key.code {
                KeyCode::Char('n') => return Ok(AfterPuzzle::Next),
                KeyCode::Char('q') | KeyCode::Esc => return Ok(AfterPuzzle::Stop),
                code => puzzle.press(code),
            },
            Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                puzzle.click(screen.area(), Position::new(mouse.column, mouse.row));
            }
            _ if next_frame.is_some_and(|due| due <= Instant::now()) => {
                puzzle.run.iter_mut().for_each(Run::show_next_frame);
            }
            _ => {}
        }
    }
}

impl<'a, 'b> PuzzleScreen<'a, 'b> {
    fn new(attempts: &'a mut Attempts<'b>) -> Self {
        let (flips, cursor, hinted, message, run) = Default::default();
        Self { attempts, flips, cursor, hinted, message, run }
    }

    fn run_state(&self) -> Option<RunState> {
        self.run.as_ref().map(Run::state)
    }

    fn bounds(&self) -> Rectangle {
        Rectangle::at(0, 0, self.attempts.puzzle.size())
    }

    fn press(&mut self, key: KeyCode) {
        let is_playing = self.run_state() == Some(RunState::Playing);
        match (key, &mut self.run) {
            (KeyCode::Right | KeyCode::Char('l' | 's'), Some(run)) => run.step(1),
            (KeyCode::Left | KeyCode::Char('h' | 'b'), Some(run)) => run.step(-1),
            (KeyCode::Home, Some(run)) => run.step(i32::MIN),
            (KeyCode::End, Some(run)) => run.step(i32::MAX),
            (KeyCode::Char(' ') | KeyCode::Enter, Some(run)) if is_playing => run.hurry(),
            _ if is_playing => {}
            (KeyCode::Char(' '), Some(run)) if run.state() == RunState::Paused => run.play(),
            (KeyCode::Char(' ' | 'r') | KeyCode::Enter, Some(_)) => self.reset(),
            (KeyCode::Char('C' | 'c' | 'u'), _) => {
                self.flips = Flips::default();
                self.reset();
            }
            (KeyCode::Char('t'), _) => {
                self.reset();
                let (cell, hint) = self.attempts.hint(self.flips);
                (self.hinted, self.message) = (cell, Some(hint));
            }
            (_, Some(_)) => {}
            (KeyCode::Char(' '), None) => self.start().play(),
            (KeyCode::Char('s'), None) => self.start().step(1),
            (KeyCode::Char('x') | KeyCode::Enter, None) => self.flip(),
            (KeyCode::Up | KeyCode::Char('k'), None) => self.move_cursor(-1, 0),
            (KeyCode::Down | KeyCode::Char('j'), None) => self.move_cursor(1, 0),
            (KeyCode::Left | KeyCode::Char('h'), None) => self.move_cursor(0, -1),
            (KeyCode::Right | KeyCode::Char('l'), None) => self.move_cursor(0, 1),
            _ => {}
        }
    }

    fn click(&mut self, area: Rect, position: Position) {
        let cell = self.cell_at(area, position).filter(|&cell| self.bounds().contains(cell));
        match (self.run_state(), cell) {
            (Some(RunState::Paused | RunState::AtEnd), _) => self.reset(),
            (None, Some(cell)) => {
                self.cursor = cell;
                self.flip();
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, down: i64, across: i64) {
        self.cursor = self.bounds().clamp(self.cursor + Point::new(down, across));
        self.message = self.message.take().filter(|_| self.hinted.is_some());
    }

    fn flip(&mut self) {
        let Point { row, col } = self.cursor;
        match self.flips.toggle(self.attempts.puzzle, (row + 1).into(), (col + 1).into()) {
            Ok(_) => self.reset(),
            Err(_) => self.message = Some(NO_FLIPS_LEFT.into()),
        }
    }

    /// Shows the board with the flips made, ready to run.
    fn reset(&mut self) {
        (self.run, self.hinted, self.message) = (None, None, None);
    }

    fn start(&mut self) -> &mut Run {
        let attempt = self.attempts.submit(self.flips);
        self.run.insert(Run::new(attempt, verdict::rank(self.attempts.puzzle, attempt.outcome)))
    }
}
