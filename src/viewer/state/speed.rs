//! The playback speed, as asked for and as reached. It rises first in frames a second, then in
//! generations a frame.

use std::{
    fmt,
    time::{Duration, Instant},
};

use crate::text::number::grouped;

const FRAME_RATES: [u32; 5] = [1, 2, 5, 10, 30];
const FULL_RATE: u32 = FRAME_RATES.len() as u32 - 1;
/// 2^59 is the last power of two below the limit on generations.
const FASTEST: u32 = FULL_RATE + 59;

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
