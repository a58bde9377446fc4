//! Proves that a plane is a machine which repeats for ever, and adds the same objects each period.
//!
//! Seen from the machine, the board after a period must be the same but for a few objects. Each is
//! the head of a line of its own copies, a period apart. If the machine has put the line's last
//! copy back, the line is a *stream*. If not, it is left over from the start.
//!
//! Everything else only does what it did a period before. So the machine goes on for ever if those
//! heads and leftovers never come near it, never cross a stream, and never collide.

use std::collections::{BTreeSet, HashSet};

use super::{
    Ash, Budget, Budgeted, Object,
    collision::{ALL_FUTURE, CollisionFinder, INTERACTION_RANGE, Path},
    pieces,
};
use crate::board::{Boundary, Motion, Point, Rectangle, Rule};

/// The machine is observed this often. In between, it spreads by at most a cell a generation.
pub(in crate::analysis) const OBSERVE_EVERY: u64 = 16;
/// The machine's place is recorded in squares that are 2^this cells across.
const TILE_LEVEL: u32 = 4;
/// The longest period of an object that a machine may emit.
const MAX_OBJECT_PERIOD: u64 = 384;

/// A board at the start of a period, split into a machine and the objects that have left it.
pub(in crate::analysis) struct Streams {
    motion: Motion,
    rule: Rule,
    /// The head of each stream, and every leftover.
    leading: Vec<Object>,
    /// The rest of each stream.
    following: Vec<Object>,
    /// The ends of each stream: where it leaves the machine, and its head.
    ends: Vec<[Path; 2]>,
    /// The newest object of each stream.
    pub(in crate::analysis) newest: Vec<Object>,
    /// Where the machine has been observed, as seen from itself.
    tiles: BTreeSet<Point>,
    pub(in crate::analysis) machine: Option<Rectangle>,
}

impl Streams {
    /// `next` is the cells a period after `cells`, moved back by the machine's shift.
    pub(in crate::analysis) fn find(
        cells: &[Point],
        next: &[Point],
        motion: Motion,
        rule: Rule,
        budget: &mut Budget,
    ) -> Budgeted<Option<Self>> {
        let old: HashSet<Vec<Point>> = pieces(cells, budget)?.into_iter().collect();
        let new = pieces(next, budget)?.into_iter().filter(|piece| !old.contains(piece));
        let mut new: Vec<Point> = new.flatten().collect();
        new.sort_unstable();
        let Some(ash) = Ash::of_cells(&new, rule, MAX_OBJECT_PERIOD, budget)? else {
            return Ok(None);
        };

        let mut streams = Self {
            motion,
            rule,
            leading: Vec::new(),
            following: Vec::new(),
            ends: Vec::new(),
            newest: Vec::new(),
            tiles: BTreeSet::new(),
            machine: None,
        };
        let mut unclaimed: HashSet<Point> = cells.iter().copied().collect();
        let mut gone = HashSet::new();
        for object in ash.objects() {
            let mut line = streams.claim_line(object, &mut unclaimed);
            let Some(last) = line.last().cloned() else { return Ok(None) };
            let is_put_back = last.cells_at(0).all(|cell| next.binary_search(&cell).is_ok());
            if is_put_back && streams.is_leaving(&last) {
                streams.ends.push([streams.with_machine(last.envelope()), line[0].path()]);
                streams.following.extend(line.drain(1..));
                streams.newest.push(last);
            } else {
                gone.extend(last.cells_at(0));
            }
            streams.leading.extend(line);
        }
        new.extend(cells.iter().filter(|cell| !gone.contains(cell)));
        new.sort_unstable();
        Ok((new == next && !streams.newest.is_empty()).then_some(streams))
    }

    /// Where `object` was one period ago, two periods ago and so on, while such a copy is there.
    fn claim_line(&self, object: &Object, unclaimed: &mut HashSet<Point>) -> Vec<Object> {
        let Motion { shift, period } = self.motion;
        let mut line: Vec<Object> = Vec::new();
        while line.is_empty() || self.is_leaving(object) {
            let copy = line.last().unwrap_or(object).earlier(period, shift);
            if !copy.cells_at(0).all(|cell| unclaimed.contains(&cell)) {
                break;
            }
            for cell in copy.cells_at(0) {
                unclaimed.remove(&cell);
            }
            line.push(copy);
        }
        line
    }

    /// Records the machine, as whatever the objects do not account for `time` into the period.
    pub(in crate::analysis) fn observe(&mut self, time: u64, cells: impl Iterator<Item = Point>) {
        let objects = self.leading.iter().chain(&self.following);
        let mut expected: HashSet<Point> =
            objects.flat_map(|object| object.cells_at(time.into())).collect();
        let others: Vec<Point> = cells.filter(|cell| !expected.remove(cell)).collect();
        let moved = self.motion.after(time);
        for cell in others.into_iter().chain(expected).map(|cell| Rectangle::from(cell - moved)) {
            self.tiles.insert(cell.zoomed_out(TILE_LEVEL).top_left());
            self.machine = Some(self.machine.map_or(cell, |machine| machine.union(cell)));
        }
    }

    /// Whether nothing will ever disturb the machine or its streams. Observe a whole period first.
    pub(in crate::analysis) fn is_endless(&self, budget: &mut Budget) -> Budgeted<bool> {
        let Motion { shift, period } = self.motion;
        let drift = (shift.row.abs().max(shift.col.abs()) as u64 * OBSERVE_EVERY).div_ceil(period);
        let tiles = self.tiles.iter().map(|&tile| {
            let area = Rectangle::from(tile).zoomed_in(TILE_LEVEL);
            [self.with_machine(area.grown(OBSERVE_EVERY + drift + 1)); 2]
        });
        let objects = [&self.leading[..], &self.following].concat();
        let finder = CollisionFinder::new(&objects, self.rule, Boundary::Plane);
        for (number, object) in self.leading.iter().enumerate() {
            budget.spend(self.tiles.len() + self.newest.len())?;
            let path = object.path().grown(INTERACTION_RANGE);
            // It keeps its distance from a stream of its own velocity, so the finder judges that.
            let is_passing = |&[_, head]: &[Path; 2]| path.relative_velocity(head) != Point::ORIGIN;
            let streams = self.ends.iter().copied().filter(is_passing);
            if !tiles.clone().chain(streams).all(|ends| path.stays_clear_of(ends))
                || finder.at_same_velocity(number, budget)?.is_some()
                || finder.at_other_velocity(number, ALL_FUTURE, budget)?.is_some()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The periods of the oscillators or spaceships that keep pace with the machine, out of step.
    pub(in crate::analysis) fn companion_periods(&self) -> impl Iterator<Item = u64> {
        let companions = self.leading.iter().filter(|object| !self.is_leaving(object));
        companions.map(|object| object.cycle.period())
    }

    /// The way that `object` goes, as seen from the machine.
    pub(in crate::analysis) fn direction_of(&self, object: &Object) -> Point {
        self.with_machine(Point::ORIGIN.into()).relative_velocity(object.path())
    }

    fn is_leaving(&self, object: &Object) -> bool {
        self.direction_of(object) != Point::ORIGIN
    }

    fn with_machine(&self, area: Rectangle) -> Path {
        Path { area, motion: self.motion }
    }
}
