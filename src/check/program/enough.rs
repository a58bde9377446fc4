//! Decides when a program that may never end has shown enough.

use std::time::Duration;

use super::{attempt::Attempt, process::Progress, recording::Recording};
use crate::check::{
    frames::own_frames,
    judge::{Start, Terms},
};

/// A program that does not sleep between frames must go so far past its count to seem endless.
const EXTRA_FAST_GENERATIONS: u64 = 100;
/// A board of its own is watched for many frames, or for a few once so much time has passed.
const MANY_FRAMES: usize = 40;
const FEW_FRAMES: usize = 5;
const PATIENCE: Duration = Duration::from_millis(2500);

pub(super) struct Onlooker<'a> {
    attempt: Attempt<'a>,
    /// Once the frames are known not to be of our board, we stop looking for it, which is slow.
    has_own_board: bool,
}

impl<'a> Onlooker<'a> {
    pub(super) fn new(attempt: Attempt<'a>) -> Self {
        Self { attempt, has_own_board: attempt.way.file.is_none() }
    }

    /// Looks at all that has been printed, and says whether that is enough.
    pub(super) fn look(&mut self, recording: &Recording, progress: Progress) -> bool {
        if !self.has_own_board
            && let Some(is_enough) = self.is_enough_of_our_board(recording, progress)
        {
            return is_enough;
        }
        let readings = own_frames(&recording.lines());
        let frames = readings.iter().map(|reading| reading.frames.len()).max().unwrap_or(0);
        self.has_own_board |= frames > 2;
        frames >= self.own_frames_wanted(progress)
    }

    /// `None` if our board has not appeared.
    fn is_enough_of_our_board(&self, recording: &Recording, progress: Progress) -> Option<bool> {
        let is_endless = self.attempt.is_endless;
        let extra = if progress.is_asleep || is_endless { 0 } else { EXTRA_FAST_GENERATIONS };
        let last_generation = self.attempt.enough_generations().saturating_add(extra);
        let terms = Terms { start: Start::Given, is_count_stated: false, last_generation };
        let reading = self.attempt.judge(recording, None, terms).reading?;
        let has_gone_far = reading.stopped_early || *reading.generations.end() >= last_generation;
        if is_endless {
            // It has taken an earlier board, and will show nothing new once this one has settled.
            return Some(has_gone_far || reading.has_settled);
        }
        reading.shows_board.then_some(has_gone_far)
    }

    /// If it was given a board, a few other frames show that this way does not work.
    fn own_frames_wanted(&self, progress: Progress) -> usize {
        let is_patient = self.attempt.way.file.is_none() && progress.time < PATIENCE;
        if is_patient { MANY_FRAMES } else { FEW_FRAMES }
    }
}
