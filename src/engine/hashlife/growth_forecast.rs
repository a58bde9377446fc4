//! Detects chaos that spreads in every direction, as it does under rules such as Seeds.
//!
//! Such a run would take minutes to fill the memory, so it is refused on a forecast. The sign is
//! that the square root of the population, here called its width, grows at a steady speed. For a
//! gun, that speed falls by 30% each time the generation doubles.

/// Up to this generation HashLife can follow even chaos, so its success proves nothing.
pub(super) const EARLY_GENERATIONS: u64 = 4096;
const MIN_SPEED_RATIO: f64 = 0.9;
/// A forecast needs this many doublings of the generation at a steady speed, and this many cells.
const MIN_DOUBLINGS: u32 = 2;
const MIN_POPULATION: u128 = 1 << 22;

#[derive(Debug, Default)]
pub(super) struct GrowthForecast {
    generation: u64,
    width: f64,
    speed: f64,
    steady_doublings: u32,
    width_when_steady: f64,
}

impl GrowthForecast {
    pub(super) fn record(&mut self, generation: u64, population: u128) {
        if generation / 2 < self.generation.max(1) {
            return;
        }
        let width = (population as f64).sqrt();
        let speed = (width - self.width) / (generation - self.generation) as f64;
        if self.speed > 0.0 && speed >= MIN_SPEED_RATIO * self.speed {
            self.steady_doublings += 1;
        } else {
            (self.steady_doublings, self.width_when_steady) = (0, width);
        }
        (self.generation, self.width, self.speed) = (generation, width, speed);
    }

    /// Whether generation `last` would need 16 times `max_memory`, even at one bit a live cell.
    pub(super) fn will_outgrow_memory(&self, population: u128, last: u64, max_memory: u64) -> bool {
        let width_at_last = self.width + self.speed * (last - self.generation) as f64;
        self.steady_doublings >= MIN_DOUBLINGS
            && population >= MIN_POPULATION
            && self.width >= 2.0 * self.width_when_steady
            && width_at_last.powi(2) / 8.0 > 16.0 * max_memory as f64
    }
}
