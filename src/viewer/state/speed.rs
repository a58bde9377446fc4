//! The playback speed. It rises first in frames a second, then in generations a frame.

use std::{fmt, time::Duration};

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
