//! Finds whether and when objects collide, which means that they touch or affect a birth together.
//!
//! Each object's envelope moves in a straight line, so the times at which two are near follow by
//! arithmetic, however far off. Only at those times are the cells looked at, and then with every
//! other object nearby, since three can give a birth that no two of them would.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{Budget, Budgeted, Object, SpatialIndex, bounds_of};
use crate::{
    analysis::common_period,
    board::{Boundary, Motion, Neighbourhood, Point, Rectangle, Rule},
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

/// Generations, counted from the objects' time 0.
pub(super) type Times = RangeInclusive<i128>;

/// A rectangle that is at `area` at time 0, and moves steadily.
#[derive(Debug, Clone, Copy)]
pub(super) struct Path {
    pub(super) area: Rectangle,
    pub(super) motion: Motion,
}

impl Path {
    pub(super) fn grown(self, margin: u64) -> Self {
        Self { area: self.area.grown(margin), ..self }
    }

    /// The velocity of `other` relative to this, times both periods so that it is a whole number.
    pub(super) fn relative_velocity(self, other: Self) -> Point {
        let (own, other) = (self.motion, other.motion);
        let gain = |a: i64, b: i64| b * own.period as i64 - a * other.period as i64;
        Point::new(gain(own.shift.row, other.shift.row), gain(own.shift.col, other.shift.col))
    }

    /// Those of `times` at which the rectangles overlap. `None` too if they have one velocity.
    fn when_overlapping(self, other: Self, times: Times) -> Option<Times> {
        let Point { row: down, col: across } =
            Some(self.relative_velocity(other)).filter(|&velocity| velocity != Point::ORIGIN)?;
        let scale = i128::from(self.motion.period * other.motion.period);
        let (a, b) = (self.area, other.area);
        let (mut first, mut last) = times.into_inner();
        // Each says: `rate * time <= (far - near) * scale`.
        for (rate, far, near) in [
            (down, a.bottom, b.top),
            (-down, b.bottom, a.top),
            (across, a.right, b.left),
            (-across, b.right, a.left),
        ] {
            let (rate, room) = (i128::from(rate), (i128::from(far) - i128::from(near)) * scale);
            match rate {
                0.. if rate * first > room => return None,
                0 => {}
                1.. => last = last.min(room.div_euclid(rate)),
                _ => first = first.max(-room.div_euclid(-rate)),
            }
        }
        (first <= last).then_some(first..=last)
    }

    /// Whether some line always parts this from both `ends`, and so from whatever lies between them.
    pub(super) fn stays_clear_of(self, ends: [Self; 2]) -> bool {
        let [first, second] = ends.map(|end| self.relative_velocity(end));
        let ways =
            [first, second, ends[0].relative_velocity(ends[1]), Point::new(1, 0), Point::new(0, 1)];
        let normals = ways.map(|way| Point::new(way.col, -way.row));
        normals.into_iter().flat_map(|normal| [normal, -normal]).any(|normal| {
            ends.iter().zip([first, second]).all(|(end, velocity)| {
                dot(normal, velocity) >= 0
                    && furthest(self.area, normal) < -furthest(end.area, -normal)
            })
        })
    }
}

fn dot(a: Point, b: Point) -> i128 {
    i128::from(a.row) * i128::from(b.row) + i128::from(a.col) * i128::from(b.col)
}

/// How far `area` reaches in this direction.
fn furthest(area: Rectangle, way: Point) -> i128 {
    let row = if way.row > 0 { area.bottom } else { area.top };
    dot(way, Point::new(row, if way.col > 0 { area.right } else { area.left }))
}

/// Finds the paths that another meets, without looking at them all.
///
/// Paths that move alike form a tree, in which each node's rectangle holds all those below it.
pub(super) struct PathIndex {
    roots: Vec<Node>,
}

struct Node {
    path: Path,
    contents: Contents,
}

enum Contents {
    Numbered(usize),
    Halves(Box<[Node; 2]>),
}

impl PathIndex {
    /// The paths are numbered in order.
    pub(super) fn new(paths: impl Iterator<Item = Path>) -> Self {
        let mut alike: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (number, path) in paths.enumerate() {
            alike.entry(path.motion).or_default().push((number, path));
        }
        Self { roots: alike.values_mut().map(|paths| Node::of(paths)).collect() }
    }

    /// The paths of other velocities that overlap this one within `times`, in order, and when.
    pub(super) fn meetings(
        &self,
        path: Path,
        times: &Times,
        budget: &mut Budget,
    ) -> Budgeted<Vec<(usize, Times)>> {
        let (mut found, mut unvisited) = (Vec::new(), Vec::from_iter(&self.roots));
        while let Some(node) = unvisited.pop() {
            budget.spend(1)?;
            match (path.when_overlapping(node.path, times.clone()), &node.contents) {
                (None, _) => {}
                (Some(when), &Contents::Numbered(number)) => found.push((number, when)),
                (Some(_), Contents::Halves(halves)) => unvisited.extend(halves.iter()),
            }
        }
        found.sort_unstable_by_key(|&(number, _)| number);
        Ok(found)
    }
}

impl Node {
    /// There must be at least one path.
    fn of(paths: &mut [(usize, Path)]) -> Self {
        let (number, first) = paths[0];
        if paths.len() == 1 {
            return Self { path: first, contents: Contents::Numbered(number) };
        }
        let area = paths.iter().fold(first.area, |all, (_, path)| all.union(path.area));
        let middle = paths.len() / 2;
        paths.select_nth_unstable_by_key(middle, |(_, path)| {
            if area.rows() > area.cols() { path.area.top } else { path.area.left }
        });
        let halves = <[_; 2]>::from(paths.split_at_mut(middle)).map(Self::of);
        Self { path: Path { area, ..first }, contents: Contents::Halves(Box::new(halves)) }
    }
}
