//! Plays a puzzle full screen: the player flips cells, watches the board run, and tries again.

use std::time::{Duration, Instant};

use crossterm::event::KeyCode;
use ratatui::layout::{Position, Rect};

use super::{
    Cell, Flips,
    attempts::{Attempt, Attempts, describe_rank},
    controls::{Input, direction, is_flip, read_input},
    error::PlayError,
};
use crate::{
    board::{Point, Rectangle},
    terminal::Screen,
};

const NO_FLIPS_LEFT: &str = "No flips are left. Flip a cell back, or press C to clear.";

/// What the player wants after a puzzle.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AfterPuzzle {
    Next,
    Previous,
    List,
    Stop,
}

/// The state of the puzzle screen.
pub(super) struct PuzzleScreen<'a, 'b> {
    pub(super) attempts: &'a mut Attempts<'b>,
    pub(super) flips: Flips,
    pub(super) cursor: Point,
    pub(super) hinted: Vec<Cell>,
    pub(super) message: Option<String>,
    /// `None` while the player is choosing flips.
    pub(super) run: Option<Playback>,
}

pub(super) fn play_on_screen(attempts: &mut Attempts) -> Result<AfterPuzzle, PlayError> {
    let mut screen = Screen::enter().map_err(PlayError::Terminal)?;
    let (mut puzzle, capabilities) = (PuzzleScreen::new(attempts), screen.capabilities());
    loop {
        screen.draw(|area, buffer| puzzle.draw(area, buffer, capabilities))?;
        if let Some(run) = &puzzle.run {
            // Count a generation only after it has been drawn. The score does not depend on this.
            puzzle.attempts.record_generation(run.attempt, run.generation.into(), || Ok(()))?;
        }
        let next_frame = puzzle.run.as_ref().and_then(|run| run.next_frame);
        let timeout = next_frame.map(|due| due.saturating_duration_since(Instant::now()));
        match read_input(&mut screen, timeout)? {
            Some(Input::Leave) => return Ok(AfterPuzzle::Stop),
            Some(Input::Key(KeyCode::Char('n'))) => return Ok(AfterPuzzle::Next),
            Some(Input::Key(KeyCode::Char('p'))) => return Ok(AfterPuzzle::Previous),
            Some(Input::Key(KeyCode::Char('L'))) => return Ok(AfterPuzzle::List),
            Some(Input::Key(key)) => puzzle.press(key),
            Some(Input::Click(position)) => puzzle.click(screen.area(), position),
            _ if next_frame.is_some_and(|due| due <= Instant::now()) => {
                puzzle.run.iter_mut().for_each(Playback::show_next_frame);
            }
            _ => {}
        }
    }
}

impl<'a, 'b> PuzzleScreen<'a, 'b> {
    fn new(attempts: &'a mut Attempts<'b>) -> Self {
        let (flips, cursor) = (Flips::default(), Point::ORIGIN);
        Self { attempts, flips, cursor, hinted: Vec::new(), message: None, run: None }
    }

    pub(super) fn run_state(&self) -> Option<RunState> {
        self.run.as_ref().map(Playback::state)
    }

    pub(super) fn bounds(&self) -> Rectangle {
        Rectangle::whole(self.attempts.puzzle.size())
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
                let hint = self.attempts.hint(self.flips);
                (self.hinted, self.message) = (hint.cells, Some(hint.text));
            }
            (_, Some(_)) => {}
            (KeyCode::Char(' '), None) => self.start().play(),
            (KeyCode::Char('s'), None) => self.start().step(1),
            (key, None) if is_flip(key) => self.flip(),
            (key, None) => direction(key).into_iter().for_each(|step| self.move_cursor(step)),
        }
    }

    fn click(&mut self, area: Rect, position: Position) {
        let cell = self.cell_at(area, position);
        match (self.run_state(), cell) {
            (Some(RunState::Paused | RunState::AtEnd), _) => self.reset(),
            (None, Some(cell)) => {
                self.cursor = cell;
                self.flip();
            }
            _ => {}
        }
    }

    fn move_cursor(&mut self, step: Point) {
        self.cursor = self.bounds().clamp(self.cursor + step);
        self.message = self.message.take().filter(|_| !self.hinted.is_empty());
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
        (self.run, self.hinted, self.message) = (None, Vec::new(), None);
    }

    fn start(&mut self) -> &mut Playback {
        let attempt = self.attempts.submit(self.flips);
        self.run
            .insert(Playback::new(attempt, describe_rank(self.attempts.puzzle, attempt.outcome)))
    }
}

/// A long run is shown faster, so that it takes about this long.
const RUN_TIME: Duration = Duration::from_secs(6);
const SLOWEST_FRAME: Duration = Duration::from_millis(500);
const FASTEST_FRAME: Duration = Duration::from_millis(70);

pub(super) struct Playback {
    pub(super) attempt: Attempt,
    /// The sentence that ranks the attempt, kept because it takes a full search.
    pub(super) rank: String,
    pub(super) generation: u32,
    /// Whether the last generation has been shown, even if the player has since stepped back.
    pub(super) has_finished: bool,
    frame_time: Duration,
    /// `None` unless the run is playing.
    next_frame: Option<Instant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RunState {
    Playing,
    Paused,
    AtEnd,
}

impl Playback {
    /// A run that is paused at generation 0.
    fn new(attempt: Attempt, rank: String) -> Self {
        let has_finished = attempt.outcome.last == 0;
        let frame_time = Duration::ZERO;
        Self { attempt, rank, generation: 0, has_finished, frame_time, next_frame: None }
    }

    fn state(&self) -> RunState {
        match self.next_frame {
            Some(_) => RunState::Playing,
            None if self.generation == self.attempt.outcome.last => RunState::AtEnd,
            None => RunState::Paused,
        }
    }

    fn play(&mut self) {
        let even_share = RUN_TIME / self.attempt.outcome.last.max(1);
        self.frame_time = even_share.clamp(FASTEST_FRAME, SLOWEST_FRAME);
        self.schedule_next_frame();
    }

    fn hurry(&mut self) {
        self.frame_time = Duration::ZERO;
        self.schedule_next_frame();
    }

    fn show_next_frame(&mut self) {
        self.step(1);
        self.schedule_next_frame();
    }

    /// Moves by this many generations, as far as the start or the end, and pauses there.
    fn step(&mut self, by: i32) {
        let last = self.attempt.outcome.last;
        self.generation = self.generation.saturating_add_signed(by).min(last);
        self.has_finished |= self.generation == last;
        self.next_frame = None;
    }

    fn schedule_next_frame(&mut self) {
        let has_more = self.generation < self.attempt.outcome.last;
        self.next_frame = has_more.then(|| Instant::now() + self.frame_time);
    }
}
