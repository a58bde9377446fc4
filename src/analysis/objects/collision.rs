//! Finds whether and when objects collide, which means that they touch or affect a birth together.
//!
//! Each object's envelope moves in a straight line, so the times at which two are near follow by
//! arithmetic, however far off. Only at those times are the cells looked at, and then with every
//! other object nearby, since three can give a birth that no two of them would.

use super::{
    Object,
    budget::{Budget, Budgeted},
    components::bounds_of,
    paths::{PathIndex, Times},
    spatial_index::SpatialIndex,
};
use crate::{
    analysis::fate::common_period,
    board::{Boundary, Neighbourhood, Point, Rule},
};

/// Cells that are further apart than this have no neighbour in common.
pub(super) const INTERACTION_RANGE: u64 = 2;
/// Neighbours with a longer common period than this are assumed to collide.
const MAX_COMMON_PERIOD: u64 = 1 << 16;

pub(super) const ALL_FUTURE: Times = 0..=i128::MAX;
pub(super) const NEAR_FUTURE: Times = 0..=3;

/// The time at which an object is disturbed, and by which other.
pub(super) struct Collision {
    pub(super) time: i128,
    pub(super) other: usize,
}

/// Finds the collisions among a list of objects.
pub(super) struct CollisionFinder<'a> {
    objects: &'a [Object],
    index: SpatialIndex,
    paths: PathIndex,
    rule: Rule,
    boundary: Boundary,
}

impl<'a> CollisionFinder<'a> {
    pub(super) fn new(objects: &'a [Object], rule: Rule, boundary: Boundary) -> Self {
        let mut index = SpatialIndex::default();
        for (number, object) in objects.iter().enumerate() {
            index.add(number, object.envelope());
        }
        let paths = PathIndex::new(objects.iter().map(Object::path));
        Self { objects, index, paths, rule, boundary }
    }

    /// A collision, at any time, of this object with its neighbours of the same velocity.
    pub(super) fn at_same_velocity(
        &self,
        number: usize,
        budget: &mut Budget,
    ) -> Budgeted<Option<Collision>> {
        budget.spend(16)?;
        let neighbours = self.neighbours(number);
        let Some(&other) = neighbours.first() else { return Ok(None) };
        let periods = neighbours.iter().chain([&number]).map(|&n| self.objects[n].cycle.period());
        match common_period(periods).filter(|&period| period <= MAX_COMMON_PERIOD) {
            Some(period) => {
                self.last_collision(number, &neighbours, 0..=i128::from(period) - 1, budget)
            }
            None => Ok(Some(Collision { time: 0, other })),
        }
    }

    /// The last collision, within `times`, of this spaceship with objects of another velocity.
    pub(super) fn at_other_velocity(
        &self,
        number: usize,
        times: Times,
        budget: &mut Budget,
    ) -> Budgeted<Option<Collision>> {
        let ship = &self.objects[number];
        if !ship.is_spaceship() {
            return Ok(None);
        }
        let passes = self.paths.meetings(ship.path().grown(INTERACTION_RANGE), &times, budget)?;

        let mut last: Option<Collision> = None;
        for (_, when) in &passes {
            budget.spend(passes.len())?;
            let meanwhile = passes
                .iter()
                .filter(|(_, other)| other.start() <= when.end() && when.start() <= other.end());
            let others: Vec<_> =
                meanwhile.map(|pass| pass.0).chain(self.neighbours(number)).collect();
            let collision = self.last_collision(number, &others, when.clone(), budget)?;
            last = last.into_iter().chain(collision).max_by_key(|collision| collision.time);
        }
        Ok(last)
    }

    /// The objects in range that have the same velocity, and so stay in range.
    fn neighbours(&self, number: usize) -> Vec<usize> {
        let object = &self.objects[number];
        let mut near = self.index.overlapping(object.envelope().grown(INTERACTION_RANGE));
        near.retain(|&n| n != number && object.keeps_pace_with(&self.objects[n]));
        near
    }

    fn last_collision(
        &self,
        number: usize,
        others: &[usize],
        times: Times,
        budget: &mut Budget,
    ) -> Budgeted<Option<Collision>> {
        for time in times.rev() {
            if let Some(other) = self.collider_at(number, others, time, budget)? {
                return Ok(Some(Collision { time, other }));
            }
        }
        Ok(None)
    }

    /// One of `others` that at this time touches the object, or changes a birth beside it.
    fn collider_at(
        &self,
        number: usize,
        others: &[usize],
        time: i128,
        budget: &mut Budget,
    ) -> Budgeted<Option<usize>> {
        let (own, origin) = self.objects[number].at(time);
        let reach = bounds_of(own).grown(INTERACTION_RANGE);
        let mut other_cells: Vec<(Point, usize)> = Vec::new();
        for &other in others {
            let (cells, place) = self.objects[other].at(time);
            budget.spend(own.len() + cells.len())?;
            let gap =
                i32::try_from(place.0 - origin.0).ok().zip((place.1 - origin.1).try_into().ok());
            let Some((down, across)): Option<(i32, i32)> = gap else { continue };
            let cells = cells.iter().map(|&cell| cell + Point::new(down.into(), across.into()));
            other_cells
                .extend(cells.filter(|&cell| reach.contains(cell)).map(|cell| (cell, other)));
        }
        other_cells.sort_unstable();

        let is_own = |cell: &Point| own.binary_search(cell).is_ok();
        let other_cell = |cell| other_cells.binary_search_by_key(&cell, |&(cell, _)| cell).ok();
        // Only a board with edges needs this check, and its coordinates fit an `i64`.
        let origin = Point::new(origin.0 as i64, origin.1 as i64);
        let has_room = |cell| self.boundary.can_live_at(cell + origin);
        for &(cell, other) in &other_cells {
            budget.spend(32)?;
            if cell.neighbourhood().any(|near| is_own(&near)) {
                return Ok(Some(other));
            }
            for between in cell.neighbourhood().filter(|&between| has_room(between)) {
                if between.neighbourhood().any(|near| is_own(&near)) {
                    let groups = groups_around(between, |near| match is_own(&near) {
                        true => Some(number),
                        false => other_cell(near).map(|at| other_cells[at].1),
                    });
                    if groups_interact(&self.rule, &groups) {
                        return Ok(Some(other));
                    }
                }
            }
        }
        Ok(None)
    }
}

/// The group of each live cell in a 3×3 block, in reading order.
type Groups = [Option<usize>; 9];

pub(super) fn groups_around(centre: Point, group_of: impl FnMut(Point) -> Option<usize>) -> Groups {
    let mut groups = centre.neighbourhood().map(group_of);
    std::array::from_fn(|_| groups.next().flatten())
}

/// Whether groups interact at a dead cell: together they cause a birth that none would alone, or
/// prevent one.
pub(super) fn groups_interact(rule: &Rule, groups: &Groups) -> bool {
    let alone = |&group| rule.lives(Neighbourhood::of(groups.map(|other| other == Some(group))));
    let together = rule.lives(Neighbourhood::of(groups.map(|group| group.is_some())));
    together != groups.iter().flatten().any(alone)
}
