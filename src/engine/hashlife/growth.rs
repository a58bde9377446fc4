//! Watches for the chaos, spreading in every direction, that rules such as Seeds give.
//!
//! Such a run would take minutes to fill the memory, so it is refused on a forecast. The sign is
//! that the *width* of the population, its square root, grows at a steady speed. A gun's slows by
//! three tenths each time that the generations double.

/// Up to this generation HashLife can follow even chaos, so its success proves nothing.
pub(super) const YOUNG: u64 = 4096;
const STEADY: f64 = 0.9;
/// The evidence that a forecast needs: steady doublings of the time, and cells.
const MIN_DOUBLINGS: u32 = 2;
const MIN_POPULATION: u128 = 1 << 22;

#[derive(Debug, Default)]
pub(super) struct Growth {
    generation: u64,
    width: f64,
    speed: f64,
    steady_doublings: u32,
    width_when_steady: f64,
}

impl Growth {
    pub(super) fn note(&mut self, generation: u64, population: u128) {
        if generation / 2 < self.generation.max(1) {
            return;
        }
        let width = (population as f64).sqrt();
        let speed = (width - self.width) / (generation - self.generation) as f64;
        if self.speed > 0.0 && speed >= STEADY * self.speed {
            self.steady_doublings += 1;
        } else {
            (self.steady_doublings, self.width_when_steady) = (0, width);
        }
        (self.generation, self.width, self.speed) = (generation, width, speed);
    }

    /// Whether generation `last` would need `max_memory` 16 times over, at a bit for each live cell.
    pub(super) fn is_hopeless(&self, population: u128, last: u64, max_memory: u64) -> bool {
        let width_at_last = self.width + self.speed * (last - self.generation) as f64;
        self.steady_doublings >= MIN_DOUBLINGS
            && population >= MIN_POPULATION
            && self.width >= 2.0 * self.width_when_steady
            && width_at_last.powi(2) / 8.0 > 16.0 * max_memory as f64
    }
}
