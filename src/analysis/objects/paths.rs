//! The straight lines that objects travel along: when two are near, and whether they ever meet.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::budget::{Budget, Budgeted};
use crate::board::{Motion, Point, Rectangle};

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
