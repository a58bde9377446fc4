//! Proves that a plane holds nothing but objects which will never collide: what hobbyists call ash.

use super::{
    Budget, Budgeted, Object,
    collision::{ALL_FUTURE, CollisionFinder},
    grouping::Grouping,
    inventory::SearchLimits,
    object_cache::ObjectCache,
};
use crate::{
    analysis::common_period,
    board::{Board, Boundary, Point, Rule},
    engine::Progress,
};

/// The periods that an object is tried for, at least and at most.
const PERIODS: (u64, u64) = (16, 1024);
const BUDGET: u64 = 1 << 30;

/// The objects of a settled plane, from which every later generation follows.
pub(in crate::analysis) struct Ash {
    objects: Vec<Object>,
    rule: Rule,
}

impl Ash {
    /// `None` unless it is proved, with objects of about `max_period` at most.
    pub(in crate::analysis) fn of(
        board: &Board,
        max_period: u64,
        progress: &Progress,
    ) -> Option<Self> {
        if board.population() > SearchLimits::thorough(None).max_cells {
            return None;
        }
        let cells: Vec<Point> = board.live_points().collect();
        let max_period = max_period.clamp(PERIODS.0, PERIODS.1);
        Self::of_cells(&cells, board.rule(), max_period, &mut Budget::new(BUDGET, progress)).ok()?
    }

    pub(super) fn of_cells(
        cells: &[Point],
        rule: Rule,
        max_period: u64,
        budget: &mut Budget,
    ) -> Budgeted<Option<Self>> {
        let cache = ObjectCache::new(rule, Boundary::Plane, budget);
        let mut grouping = Grouping::new(cells, cache, max_period)?;
        let is_settled = grouping.is_all_objects(&ALL_FUTURE)?;
        Ok(is_settled.then(|| Self { objects: grouping.undisturbed_objects(), rule }))
    }

    pub(in crate::analysis) fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The period of the whole plane, if all the objects have the same velocity.
    pub(in crate::analysis) fn shared_period(&self) -> Option<u64> {
        let same_velocity = |pair: &[Object]| pair[0].keeps_pace_with(&pair[1]);
        let periods = self.objects.iter().map(|object| object.cycle.period());
        common_period(periods).filter(|_| self.objects.windows(2).all(same_velocity))
    }

    /// How many generations, up to `most`, the objects can be run backwards without a collision.
    ///
    /// `None` if cancelled.
    pub(in crate::analysis) fn generations_without_collision(
        &self,
        most: u64,
        progress: &Progress,
    ) -> Option<u64> {
        let mut budget = Budget::new(u64::MAX, progress);
        let finder = CollisionFinder::new(&self.objects, self.rule, Boundary::Plane);
        (0..self.objects.len()).try_fold(most, |clear_generations, number| {
            let collision = finder
                .at_other_velocity(number, -i128::from(clear_generations)..=-1, &mut budget)
                .ok()?;
            Some(collision.map_or(clear_generations, |collision| (-collision.time - 1) as u64))
        })
    }

    /// Whether `board` is these objects as they were so many generations `ago`.
    pub(in crate::analysis) fn matches_past(&self, board: &Board, ago: u64) -> bool {
        let then = self.objects.iter().flat_map(|object| object.cells_at(-i128::from(ago)));
        let mut cells: Vec<Point> = then.collect();
        cells.len() as u128 == board.population() && {
            cells.sort_unstable();
            board.live_points().eq(cells)
        }
    }
}
