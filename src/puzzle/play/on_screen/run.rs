//! Which generation of an attempt is on the screen, and when the next is due.

use std::time::{Duration, Instant};

use crate::puzzle::play::attempts::Attempt;

/// A long run is shown faster, so that it takes about this long.
const RUN_TIME: Duration = Duration::from_secs(6);
const SLOWEST_FRAME: Duration = Duration::from_millis(500);
const FASTEST_FRAME: Duration = Duration::from_millis(70);

pub(super) struct Run {
    pub(super) attempt: Attempt,
    /// The sentence that ranks the attempt, kept because it takes a full search.
    pub(super) rank: String,
    pub(super) generation: u32,
    /// Whether the last generation has been shown, even if the player has since stepped back.
    pub(super) has_finished: bool,
    frame_time: Duration,
    /// `None` unless the run is playing.
    pub(super) next_frame: Option<Instant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RunState {
    Playing,
    Paused,
    AtEnd,
}

impl Run {
    /// A run that is paused at generation 0.
    pub(super) fn new(attempt: Attempt, rank: String) -> Self {
        let has_finished = attempt.outcome.last == 0;
        let frame_time = Duration::ZERO;
        Self { attempt, rank, generation: 0, has_finished, frame_time, next_frame: None }
    }

    pub(super) fn state(&self) -> RunState {
        match self.next_frame {
            Some(_) => RunState::Playing,
            None if self.generation == self.attempt.outcome.last => RunState::AtEnd,
            None => RunState::Paused,
        }
    }

    pub(super) fn play(&mut self) {
        let even_share = RUN_TIME / self.attempt.outcome.last.max(1);
        self.frame_time = even_share.clamp(FASTEST_FRAME, SLOWEST_FRAME);
        self.schedule_next_frame();
    }

    pub(super) fn hurry(&mut self) {
        self.frame_time = Duration::ZERO;
        self.schedule_next_frame();
    }

    pub(super) fn show_next_frame(&mut self) {
        self.step(1);
        self.schedule_next_frame();
    }

    /// Moves by this many generations, as far as the start or the end, and pauses there.
    pub(super) fn step(&mut self, by: i32) {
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
