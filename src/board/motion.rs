//! Steady movement, such as a spaceship's, or a camera's that follows one.

use super::Point;

/// A move by `shift` in every `period` generations.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Motion {
    pub(crate) shift: Point,
    pub(crate) period: u64,
}

impl Motion {
    pub(crate) const STILL: Self = Self { shift: Point::ORIGIN, period: 1 };

    /// The rows and columns moved in `time` generations, rounded down.
    pub(crate) fn after(self, time: u64) -> Point {
        let along = |cells| (i128::from(cells) * i128::from(time)).div_euclid(self.period.into());
        Point::new(along(self.shift.row) as i64, along(self.shift.col) as i64)
    }

    /// The fractions of a row and of a column that [`after`](Self::after) leaves out.
    pub(crate) fn fractions_after(self, time: u64) -> [f64; 2] {
        [self.shift.row, self.shift.col].map(|cells| {
            let left = (i128::from(cells) * i128::from(time)).rem_euclid(self.period.into());
            left as f64 / self.period as f64
        })
    }
}
