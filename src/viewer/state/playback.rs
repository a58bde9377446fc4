//! Playback: running, pausing, stepping and jumping to a generation.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use super::{
    Viewer,
    speed::{Speed, SpeedMeter},
};
use crate::{
    engine::StepError,
    text::number::{MAX_GENERATIONS, grouped},
    viewer::snapshot::Snapshot,
};

/// More than any chart has columns for.
const POPULATIONS_KEPT: usize = 128;

#[derive(Debug, Default)]
pub(crate) struct Playback {
    pub(crate) is_running: bool,
    pub(crate) speed: Speed,
    pub(crate) meter: SpeedMeter,
    /// The generation to show next, which the workers are to compute.
    pub(crate) target: Option<u64>,
    /// The generation that a slow jump to the target has reached.
    pub(crate) jump_progress: Option<u64>,
    next_frame: Option<Instant>,
    /// The generations shown recently, with their populations.
    pub(crate) populations: VecDeque<(u64, u128)>,
    /// What becomes of the board, in a few words, once that is known.
    pub(crate) fate: Option<String>,
}

impl Playback {
    /// How long the event loop may sleep. `None` means until the next key press.
    pub(crate) fn time_until_next_frame(&self, now: Instant) -> Option<Duration> {
        match self.target {
            Some(_) => Some(Duration::ZERO),
            None => self.is_running.then(|| self.next_frame.unwrap_or(now) - now),
        }
    }

    /// Whether the generation before the target is needed too, to colour births and deaths.
    pub(crate) fn wants_previous(&self) -> bool {
        !self.is_running || self.speed.step_size() == 1
    }

    pub(super) fn record_population(&mut self, shown: &Snapshot) {
        self.populations.retain(|&(earlier, _)| earlier < shown.generation);
        self.populations.push_back((shown.generation, shown.population));
        if self.populations.len() > POPULATIONS_KEPT {
            self.populations.pop_front();
        }
    }

    fn set_target(&mut self, target: Option<u64>) {
        (self.target, self.jump_progress) = (target, None);
    }
}

impl Viewer {
    pub(crate) fn toggle_running(&mut self) {
        let was_paused = !self.playback.is_running && self.playback.target.is_none();
        self.stop();
        self.playback.is_running = was_paused;
    }

    /// Pauses at the current generation, cancelling any jump.
    pub(crate) fn stop(&mut self) {
        if self.playback.jump_progress.is_some() && !self.playback.is_running {
            self.show_message("Jump cancelled.");
        }
        (self.playback.is_running, self.playback.next_frame) = (false, None);
        self.playback.meter = SpeedMeter::default();
        self.playback.set_target(None);
    }

    /// Steps forward or back. It counts from a pending target, so that no quick key press is lost.
    pub(crate) fn step(&mut self, by: i64) {
        let pending = self.playback.target.filter(|_| !self.playback.is_running);
        match pending.unwrap_or(self.current().generation).checked_add_signed(by) {
            Some(generation) => self.go_to(generation),
            None => self.show_message("This is the first generation."),
        }
    }

    pub(crate) fn go_to(&mut self, generation: u64) {
        let first = self.revision.start.generation;
        self.playback.is_running = false;
        if generation > MAX_GENERATIONS {
            return self.show_error(StepError::TooManyGenerations);
        }
        if generation < first {
            let first = grouped(first);
            self.show_message(format_args!(
                "You edited generation {first}. To go further back, undo (u)."
            ));
        }
        let target = Some(generation.max(first)).filter(|&to| to != self.current().generation);
        self.playback.set_target(target);
    }

    pub(crate) fn change_speed(&mut self, steps: i32) {
        let speed = self.playback.speed.changed_by(steps);
        (self.playback.speed, self.playback.next_frame) = (speed, None);
        self.playback.meter = SpeedMeter::default();
        if self.playback.is_running {
            // Drop the pending frame, which may take far longer than one at the new speed.
            self.playback.set_target(None);
        } else {
            self.show_message(format_args!("Speed: {speed}. Space runs."));
        }
    }

    /// Measures the speed, and asks for the next frame if it is due.
    pub(crate) fn tick(&mut self, now: Instant) {
        if self.playback.is_running {
            let reached = self.playback.jump_progress.unwrap_or(self.current().generation);
            self.playback.meter.observe(now, reached);
        }
        let due = self.playback.next_frame.unwrap_or(now);
        if self.playback.is_running && self.playback.target.is_none() && due <= now {
            self.playback.next_frame = Some((due + self.playback.speed.interval()).max(now));
            let next = self.current().generation + self.playback.speed.step_size();
            self.playback.target = Some(next.min(MAX_GENERATIONS));
        }
    }

    /// Shows a generation that the workers have computed.
    pub(crate) fn show_generation(&mut self, snapshot: Snapshot) {
        self.playback.target.take_if(|target| *target == snapshot.generation);
        self.playback.jump_progress = None;
        self.revision.current = snapshot;
        if self.cancel_move() {
            self.show_message("The cells were put back, since the board has changed.");
        }
        self.playback.record_population(&self.revision.current);
        self.update_follow();
        if self.playback.is_running && self.board().is_extinct() {
            self.stop();
            self.show_message("No cell is alive. Press 0 to go back to the start, or e to draw.");
        } else if self.playback.is_running && self.current().generation == MAX_GENERATIONS {
            self.stop();
            self.show_message("This is the last generation that can be reached.");
        }
    }
}
