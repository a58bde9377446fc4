//! Playback: running, pausing, stepping and jumping to a generation.

use std::{
    collections::VecDeque,
    fmt,
    time::{Duration, Instant},
};

use super::Viewer;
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

const FRAME_RATES: [u32; 5] = [1, 2, 5, 10, 30];
const FULL_RATE: u32 = FRAME_RATES.len() as u32 - 1;
/// 2^59 is the last power of two below the limit on generations.
const FASTEST: u32 = FULL_RATE + 59;

/// The playback speed, as asked for and as reached. It rises first in frames a second, then in
/// generations a frame.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Speed(u32);

impl Default for Speed {
    fn default() -> Self {
        Self(3)
    }
}

impl Speed {
    /// The speed that is `steps` faster, or slower if `steps` is negative.
    pub(super) fn changed_by(self, steps: i32) -> Self {
        Self(self.0.saturating_add_signed(steps).min(FASTEST))
    }

    /// The time from one frame to the next.
    pub(super) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.frame_rate()
    }

    /// The generations from one frame to the next.
    pub(super) fn step_size(self) -> u64 {
        1 << self.0.saturating_sub(FULL_RATE)
    }

    fn frame_rate(self) -> u32 {
        FRAME_RATES[self.0.min(FULL_RATE) as usize]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.step_size() {
            1 => write!(f, "{}/s", self.frame_rate()),
            step_size @ ..1000 => write!(f, "{step_size}/frame"),
            step_size => write!(f, "2^{}/frame", step_size.ilog2()),
        }
    }
}

/// A measurement ends at the first frame after this long, or else after `MAX_MEASURING_TIME`.
const MIN_MEASURING_TIME: Duration = Duration::from_millis(900);
const MAX_MEASURING_TIME: Duration = Duration::from_secs(3);

/// Measures the generations a second that a run reaches, which a large board keeps below the speed.
#[derive(Debug, Default)]
pub(crate) struct SpeedMeter {
    /// When this measurement began, and at which generation.
    start: Option<(Instant, u64)>,
    /// The generation at the last look, once the first frame has come.
    latest: Option<u64>,
    reached: Option<f64>,
}

impl SpeedMeter {
    pub(super) fn observe(&mut self, now: Instant, generation: u64) {
        let (then, from) = *self.start.get_or_insert((now, generation));
        let has_advanced = generation != self.latest.unwrap_or(from);
        // The first frame is asked for at once, so it says nothing about the time between frames.
        let is_first_frame = has_advanced && self.latest.replace(generation).is_none();
        if is_first_frame && self.reached.is_none() {
            self.start = Some((now, generation));
        } else if now - then >= if has_advanced { MIN_MEASURING_TIME } else { MAX_MEASURING_TIME } {
            self.reached =
                Some(generation.saturating_sub(from) as f64 / (now - then).as_secs_f64());
            self.start = Some((now, generation));
        }
    }

    /// The speed reached and, if that falls short, the one asked for. At first, only the latter.
    pub(crate) fn describe(&self, speed: Speed) -> String {
        let asked = speed.step_size() as f64 * f64::from(speed.frame_rate());
        match self.reached {
            None => speed.to_string(),
            Some(reached) if reached > 0.8 * asked => format!("{}/s", rounded(reached)),
            Some(reached) => format!("{} of {}/s", rounded(reached), rounded(asked)),
        }
    }
}

/// Two significant digits at most, so that the figure does not flicker.
fn rounded(rate: f64) -> String {
    match rate {
        ..0.95 => format!("{rate:.1}"),
        ..995_000.0 => {
            let unit = 10_f64.powf((rate.log10().floor() - 1.0).max(0.0));
            grouped(((rate / unit).round() * unit) as u64)
        }
        _ => format!("{rate:.1e}"),
    }
}
