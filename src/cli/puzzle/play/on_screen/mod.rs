//! Plays a puzzle full screen: the player flips cells, watches the board run, and tries again.

mod draw;

use std::time::{Duration, Instant};

use ratatui::{
    crossterm::event::{Event, KeyCode, MouseButton, MouseEventKind},
    layout::{Position, Rect},
};

use super::{
    AfterPuzzle,
    attempts::{Attempt, Attempts},
};
use crate::{
    cli::failure::Failure,
    engine::{
        Generations,
        board::{Board, Point, Rectangle},
    },
    game::generations::generations,
    puzzle::{Cell, Flips},
    terminal::Screen,
    viewer::ViewError,
};

/// A long run is shown faster, so that it takes about this long.
const RUN_TIME: Duration = Duration::from_secs(6);
const SLOWEST_FRAME: Duration = Duration::from_millis(500);
const FASTEST_FRAME: Duration = Duration::from_millis(70);
const NO_FLIPS_LEFT: &str = "No flips are left. Flip a cell back, or press C to clear.";

/// The state of the puzzle screen.
struct PuzzleScreen<'a, 'b> {
    attempts: &'a mut Attempts<'b>,
    flips: Flips,
    cursor: Point,
    hinted: Option<Cell>,
    message: Option<String>,
    /// The board with the flips made, or a later generation of it during a run.
    generations: Generations,
    run: Option<Run>,
}

struct Run {
    attempt: Attempt,
    previous: Option<Board>,
    frame_time: Duration,
    next_frame: Instant,
}

pub(super) fn play(attempts: &mut Attempts) -> Result<AfterPuzzle, Failure> {
    let mut screen = Screen::enter().map_err(ViewError::from)?;
    let (mut puzzle, capabilities) = (PuzzleScreen::new(attempts)?, screen.capabilities());
    loop {
        screen.draw(|area, buffer| puzzle.draw(area, buffer, capabilities))?;
        if let Some(run) = &puzzle.run {
            // Record the attempt only after it has been drawn. The score does not depend on this.
            puzzle
                .attempts
                .record_generation(run.attempt, puzzle.generations.number(), || Ok(()))?;
        }
        let next_frame = puzzle.running().map(|run| run.next_frame);
        let timeout = next_frame.map(|due| due.saturating_duration_since(Instant::now()));
        match screen.wait(timeout)? {
            Some(Event::Key(key)) => match key.code {
                KeyCode::Char('n') => return Ok(AfterPuzzle::Next),
                KeyCode::Char('q') | KeyCode::Esc => return Ok(AfterPuzzle::Stop),
                code => puzzle.press(code)?,
            },
            Some(Event::Mouse(mouse)) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                puzzle.click(screen.area(), Position::new(mouse.column, mouse.row))?;
            }
            _ if next_frame.is_some_and(|due| due <= Instant::now()) => puzzle.step()?,
            _ => {}
        }
    }
}

impl<'a, 'b> PuzzleScreen<'a, 'b> {
    fn new(attempts: &'a mut Attempts<'b>) -> Result<Self, Failure> {
        let flips = Flips::default();
        let generations = generations(attempts.puzzle.board(&flips)?);
        let (cursor, hinted, message, run) = Default::default();
        Ok(Self { attempts, flips, cursor, hinted, message, generations, run })
    }

    /// The run, while it has not yet reached its last generation.
    fn running(&self) -> Option<&Run> {
        self.run.as_ref().filter(|run| self.generations.number() < run.attempt.outcome.last.into())
    }

    fn bounds(&self) -> Rectangle {
        Rectangle::at(0, 0, self.attempts.puzzle.size())
    }

    fn press(&mut self, key: KeyCode) -> Result<(), Failure> {
        let is_running = self.running().is_some();
        match (key, &mut self.run) {
            (KeyCode::Char(' ') | KeyCode::Enter, Some(run)) if is_running => {
                (run.frame_time, run.next_frame) = (Duration::ZERO, Instant::now());
            }
            (_, Some(_)) if is_running => {}
            (KeyCode::Char(' ' | 'r') | KeyCode::Enter, Some(_)) => self.reset()?,
            (KeyCode::Char('C' | 'c' | 'u'), _) => {
                self.flips = Flips::default();
                self.reset()?;
            }
            (KeyCode::Char('t'), _) => {
                self.reset()?;
                let (cell, hint) = self.attempts.hint(self.flips);
                (self.hinted, self.message) = (cell, Some(hint));
            }
            (_, Some(_)) => {}
            (KeyCode::Char(' '), None) => self.start(),
            (KeyCode::Char('x') | KeyCode::Enter, None) => self.flip()?,
            (KeyCode::Up | KeyCode::Char('k'), None) => self.move_cursor(-1, 0),
            (KeyCode::Down | KeyCode::Char('j'), None) => self.move_cursor(1, 0),
            (KeyCode::Left | KeyCode::Char('h'), None) => self.move_cursor(0, -1),
            (KeyCode::Right | KeyCode::Char('l'), None) => self.move_cursor(0, 1),
            _ => {}
        }
        Ok(())
    }

    fn click(&mut self, area: Rect, position: Position) -> Result<(), Failure> {
        match self.cell_at(area, position).filter(|&cell| self.bounds().contains(cell)) {
            _ if self.running().is_some() => Ok(()),
            _ if self.run.is_some() => self.reset(),
            Some(cell) => {
                self.cursor = cell;
                self.flip()
            }
            None => Ok(()),
        }
    }

    fn move_cursor(&mut self, down: i64, across: i64) {
        self.cursor = self.bounds().clamp(self.cursor + Point::new(down, across));
        self.message = self.message.take().filter(|_| self.hinted.is_some());
    }

    fn flip(&mut self) -> Result<(), Failure> {
        let Point { row, col } = self.cursor;
        match self.flips.toggle(self.attempts.puzzle, (row + 1).into(), (col + 1).into()) {
            Ok(_) => self.reset()?,
            Err(_) => self.message = Some(NO_FLIPS_LEFT.into()),
        }
        Ok(())
    }

    /// Shows the board with the flips made, ready to run.
    fn reset(&mut self) -> Result<(), Failure> {
        self.generations = generations(self.attempts.puzzle.board(&self.flips)?);
        (self.run, self.hinted, self.message) = (None, None, None);
        Ok(())
    }

    fn start(&mut self) {
        let attempt = self.attempts.submit(self.flips);
        let frame_time =
            (RUN_TIME / attempt.outcome.last.max(1)).clamp(FASTEST_FRAME, SLOWEST_FRAME);
        let next_frame = Instant::now() + frame_time;
        self.run = Some(Run { attempt, previous: None, frame_time, next_frame });
    }

    fn step(&mut self) -> Result<(), Failure> {
        if let Some(run) = &mut self.run {
            run.previous = Some(self.generations.board().clone());
            run.next_frame = Instant::now() + run.frame_time;
            self.generations.advance(1)?;
        }
        Ok(())
    }
}
