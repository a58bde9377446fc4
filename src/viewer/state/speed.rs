//! How fast a board runs: first more frames a second, then more generations a frame.

use std::{fmt, time::Duration};

const FRAMES_A_SECOND: [u32; 5] = [1, 2, 5, 10, 30];
const FULL_RATE: u32 = FRAMES_A_SECOND.len() as u32 - 1;
/// 2^59 is the last power of two below the limit on generations.
const FASTEST: u32 = FULL_RATE + 59;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::viewer) struct Speed(u32);

impl Speed {
    pub(super) const USUAL: Self = Self(3);

    pub(in crate::viewer) fn faster(self) -> Self {
        Self((self.0 + 1).min(FASTEST))
    }

    pub(in crate::viewer) fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The time from one frame to the next.
    pub(super) fn interval(self) -> Duration {
        Duration::from_secs(1) / self.frames_a_second()
    }

    /// The generations from one frame to the next.
    pub(super) fn stride(self) -> u64 {
        1 << self.0.saturating_sub(FULL_RATE)
    }

    fn frames_a_second(self) -> u32 {
        FRAMES_A_SECOND[self.0.min(FULL_RATE) as usize]
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.stride() {
            1 => write!(f, "{}/s", self.frames_a_second()),
            stride @ ..1000 => write!(f, "{stride}/frame"),
            stride => write!(f, "2^{}/frame", stride.ilog2()),
        }
    }
}
