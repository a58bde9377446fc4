//! Random cells. A seed must give the same cells on every platform and in every release, so the
//! generator (SplitMix64) is written out here, where no upgrade can change it.

use std::hash::{BuildHasher, RandomState};

use super::{Grid, Size, SizeError};

/// A stream of random numbers that its seed fixes.
#[derive(Debug, Clone)]
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A seed that differs from run to run, and is short enough to type again.
    pub(crate) fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000
    }

    pub(crate) fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// One number is drawn for each cell, in reading order. The cell is alive if the number, as a
    /// fraction of 2^64, is below `density`.
    pub(crate) fn soup(&mut self, size: Size, density: f64) -> Result<Grid, SizeError> {
        let threshold = (density * 2f64.powi(64)) as u128;
        let mut grid = Grid::new(size)?;
        for row in 0..size.rows() {
            for (index, word) in grid.row_mut(row).iter_mut().enumerate() {
                for bit in 0..(size.cols() - index * 64).min(64) {
                    *word |= u64::from(u128::from(self.next()) < threshold) << bit;
                }
            }
        }
        Ok(grid)
    }
}

/// The share of cells that are alive, as `0.3` or `30%`.
pub(crate) fn parse_density(text: &str) -> Result<f64, &'static str> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    let share = share.filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("expected a number from 0 to 1, such as 0.3, or a percentage, such as 30%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stream_is_the_published_splitmix64() {
        let mut random = Random::new(1_234_567);
        let published = [6457827717110365317, 3203168211198807973, 9817491932198370423];
        assert_eq!([random.next(), random.next(), random.next()], published);
    }

    #[test]
    fn densities_of_zero_and_one_are_exact() {
        let size = Size::new(3, 70).unwrap();
        assert_eq!(Random::new(1).soup(size, 0.0).unwrap().population(), 0);
        assert_eq!(Random::new(1).soup(size, 1.0).unwrap().population(), 210);
    }
}
