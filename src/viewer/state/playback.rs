//! Running, pausing and moving from one generation to another.

use std::time::{Duration, Instant};

use super::{Speed, Viewer};
use crate::{
    engine::StepError,
    text::number::{MAX_GENERATIONS, grouped},
    viewer::snapshot::Snapshot,
};

/// More than any chart has columns for.
const POPULATIONS_KEPT: usize = 128;

impl Viewer {
    pub(crate) fn toggle_running(&mut self) {
        let was_at_rest = !self.is_running && self.target.is_none();
        self.stop();
        self.is_running = was_at_rest;
    }

    /// Stays at the generation shown, calling off any jump.
    pub(crate) fn stop(&mut self) {
        if self.jump_progress.is_some() && !self.is_running {
            self.show_message("Jump cancelled.");
        }
        (self.is_running, self.target, self.jump_progress, self.next_frame) =
            (false, None, None, None);
    }

    /// Goes one generation on or back, from wherever earlier keys were leading.
    pub(crate) fn step(&mut self, by: i64) {
        let from = self.target.filter(|_| !self.is_running).unwrap_or(self.current().generation);
        match from.checked_add_signed(by) {
            Some(generation) => self.go_to(generation),
            None => self.show_message("This is the first generation."),
        }
    }

    pub(crate) fn go_to(&mut self, generation: u64) {
        let first = self.revision.start.generation;
        self.is_running = false;
        if generation > MAX_GENERATIONS {
            return self.show_error(StepError::TooManyGenerations);
        }
        if generation < first {
            let first = grouped(first);
            self.show_message(format_args!(
                "You edited generation {first}. To go further back, undo (u)."
            ));
        }
        self.target = Some(generation.max(first)).filter(|&to| to != self.current().generation);
        self.jump_progress = None;
    }

    pub(crate) fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.next_frame) = (speed, None);
        if self.is_running {
            // The frame on its way may be far slower than the new speed's.
            (self.target, self.jump_progress) = (None, None);
        } else {
            self.show_message(format_args!("Speed: {speed}. Space runs."));
        }
    }

    /// Asks for the next frame if it is due.
    pub(crate) fn tick(&mut self, now: Instant) {
        let due = self.next_frame.unwrap_or(now);
        if self.is_running && self.target.is_none() && due <= now {
            self.next_frame = Some((due + self.speed.interval()).max(now));
            let next = self.current().generation + self.speed.step_size();
            self.target = Some(next.min(MAX_GENERATIONS));
        }
    }

    /// How long nothing needs doing unless a key is pressed. `None` is for ever.
    pub(crate) fn time_until_next_frame(&self, now: Instant) -> Option<Duration> {
        match self.target {
            Some(_) => Some(Duration::ZERO),
            None => self.is_running.then(|| self.next_frame.unwrap_or(now) - now),
        }
    }

    /// Whether the target is to be shown with its births and deaths.
    pub(crate) fn wants_previous(&self) -> bool {
        !self.is_running || self.speed.step_size() == 1
    }

    /// Shows a generation that was asked for.
    pub(crate) fn show_generation(&mut self, snapshot: Snapshot) {
        self.target.take_if(|target| *target == snapshot.generation);
        self.jump_progress = None;
        self.revision.current = snapshot;
        self.record_population();
        self.update_follow();
        let is_over = self.current().population == 0 && !self.board().rule().has_b0();
        if self.is_running && is_over {
            self.stop();
            self.show_message("No cell is alive. Press 0 to go back to the start, or e to draw.");
        } else if self.is_running && self.current().generation == MAX_GENERATIONS {
            self.stop();
            self.show_message("This is the last generation that can be reached.");
        }
    }

    pub(super) fn record_population(&mut self) {
        let Snapshot { generation, population, .. } = *self.current();
        self.populations.retain(|&(earlier, _)| earlier < generation);
        self.populations.push_back((generation, population));
        if self.populations.len() > POPULATIONS_KEPT {
            self.populations.pop_front();
        }
    }
}
