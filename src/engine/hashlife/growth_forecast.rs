//! Detects chaos that spreads in every direction, as it does under rules such as Seeds.
//!
//! Such a run would take minutes to fill the memory, so it is refused on a forecast. The sign is
//! that the square root of the population, here called its width, grows at a steady speed. For a
//! gun, that speed falls by 30% each time the generation doubles.

use crate::{board::Quadtree, engine::Cost};

/// Orderly growth can look like chaos until HashLife has learnt it, so every run gets a few seconds
/// of work. Counting work, and not time, gives the same answer on a slow or busy machine.
pub(super) const TRIAL_WORK: Cost = 3_000_000_000;

/// Up to this generation HashLife can follow even chaos, so its success proves nothing.
pub(super) const EARLY_GENERATIONS: u64 = 4096;
const MIN_SPEED_RATIO: f64 = 0.9;
/// A forecast needs this many doublings of the generation at a steady speed, and this many cells.
const MIN_DOUBLINGS: u32 = 2;
const MIN_POPULATION: u128 = 1 << 22;
/// A small memory fills before there are that many, and the run then slows to a crawl.
const MIN_POPULATION_ONCE_FULL: u128 = 1 << 17;

#[derive(Debug, Default, Clone)]
pub(super) struct GrowthForecast {
    generation: u64,
    width: f64,
    speed: f64,
    /// The generation since which the speed has been steady, and the width at that time.
    steady_since: u64,
    width_when_steady: f64,
}

impl GrowthForecast {
    /// Takes a sample, if the generation has doubled since the last.
    pub(super) fn record(&mut self, generation: u64, tree: &Quadtree) {
        if generation / 2 >= self.generation.max(1) {
            self.add_sample(generation, tree);
        }
    }

    fn add_sample(&mut self, generation: u64, tree: &Quadtree) {
        let width = (tree.population() as f64).sqrt();
        let speed = (width - self.width) / (generation - self.generation) as f64;
        if self.speed <= 0.0 || speed < MIN_SPEED_RATIO * self.speed {
            (self.steady_since, self.width_when_steady) = (generation, width);
        }
        (self.generation, self.width, self.speed) = (generation, width, speed);
    }

    /// Whether to refuse a run to generation `last`, while there is still memory to spare.
    pub(super) fn refuses_early(&self, tree: &Quadtree, last: u64, max_memory: u64) -> bool {
        self.will_outgrow(last, max_memory) && tree.population() >= MIN_POPULATION
    }

    /// Whether to refuse it once the memory has filled and `tree` has been cleared of garbage.
    ///
    /// Fewer cells are enough now, since the tree's size shows whether they are chaos: orderly
    /// growth shares its nodes, and so takes less than a bit a cell, and little of the memory.
    pub(super) fn refuses_once_full(
        &self,
        tree: &Quadtree,
        now: u64,
        last: u64,
        max_memory: u64,
    ) -> bool {
        // Waiting for the generation to double again could take a long time now.
        let mut latest = self.clone();
        if now > self.generation + self.generation / 8 {
            latest.add_sample(now, tree);
        }
        let bytes = tree.heap_bytes();
        latest.will_outgrow(last, max_memory)
            && bytes >= max_memory / 16
            && (MIN_POPULATION_ONCE_FULL..=8 * u128::from(bytes)).contains(&tree.population())
    }

    /// Whether generation `last` would need 16 times `max_memory`, even at one bit a live cell.
    fn will_outgrow(&self, last: u64, max_memory: u64) -> bool {
        let width_at_last = self.width + self.speed * (last - self.generation) as f64;
        self.generation >> MIN_DOUBLINGS >= self.steady_since
            && self.width >= 2.0 * self.width_when_steady
            && width_at_last.powi(2) / 8.0 > 16.0 * max_memory as f64
    }
}
