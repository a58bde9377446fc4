//! Identifies the objects that a group of cells makes, if any, and caches the answer by shape.

use std::collections::HashMap;

use super::{
    Budget, Budgeted, Cycle, Object, UnionFind, bounds_of,
    collision::{groups_around, groups_interact},
};
use crate::board::{Boundary, Point, Rule};

/// A group further than this from a dead edge is assumed not to depend on that edge.
const EDGE_RANGE: u64 = 8;

/// What is known of a shape on the plane.
enum CacheEntry {
    Objects(Vec<Object>),
    NoPeriodUpTo(u64),
}

pub(super) struct ObjectCache<'a, 'p> {
    pub(super) rule: Rule,
    /// The plane or dead edges. A torus is unrolled onto the plane before it comes here.
    pub(super) boundary: Boundary,
    pub(super) budget: &'a mut Budget<'p>,
    entries: HashMap<Vec<Point>, CacheEntry>,
}

impl<'a, 'p> ObjectCache<'a, 'p> {
    pub(super) fn new(rule: Rule, boundary: Boundary, budget: &'a mut Budget<'p>) -> Self {
        Self { rule, boundary, budget, entries: HashMap::new() }
    }

    /// The objects that these cells make, if alone they repeat within `max_period` generations.
    pub(super) fn identify(
        &mut self,
        cells: &[Point],
        max_period: u64,
    ) -> Budgeted<Option<Vec<Object>>> {
        self.budget.spend(cells.len())?;
        let objects = self.identify_on_plane(cells, max_period)?;
        let Some(board) = self.boundary.rectangle() else { return Ok(objects) };
        let fits = |object: &Object| {
            let times = 0..=object.cycle.period().into();
            board.covers(object.envelope().grown(object.cycle.period()))
                || times.flat_map(|t| object.cells_at(t)).all(|at| board.contains(at))
        };
        match objects {
            Some(objects) if objects.iter().all(fits) => Ok(Some(objects)),
            None if board.covers(bounds_of(cells).grown(EDGE_RANGE)) => Ok(None),
            _ => self.identify_uncached(cells, self.boundary, max_period),
        }
    }

    fn identify_on_plane(
        &mut self,
        cells: &[Point],
        max_period: u64,
    ) -> Budgeted<Option<Vec<Object>>> {
        let origin = cells[0];
        let shape: Vec<Point> = cells.iter().map(|&cell| cell - origin).collect();
        let placed = |objects: &[Object]| {
            let place = |at: &Object| Object { origin: at.origin + origin, ..at.clone() };
            objects.iter().map(place).collect()
        };
        match self.entries.get(&shape) {
            Some(CacheEntry::Objects(objects)) => return Ok(Some(placed(objects))),
            Some(&CacheEntry::NoPeriodUpTo(tried)) if tried >= max_period => return Ok(None),
            _ => {}
        }
        let found = self.identify_uncached(&shape, Boundary::Plane, max_period)?;
        let objects = found.as_deref().map(placed);
        let entry = found.map_or(CacheEntry::NoPeriodUpTo(max_period), CacheEntry::Objects);
        self.entries.insert(shape, entry);
        Ok(objects)
    }

    fn identify_uncached(
        &mut self,
        cells: &[Point],
        boundary: Boundary,
        max_period: u64,
    ) -> Budgeted<Option<Vec<Object>>> {
        let Some(cycle) = Cycle::find(cells, self.rule, boundary, max_period, self.budget)? else {
            return Ok(None);
        };
        let parts = split(&cycle, self.rule, self.budget)?;
        if parts.len() == 1 {
            return Ok(Some(vec![Object::new(cycle)]));
        }
        // A part may have a shorter period than the whole, or no need of the edge.
        let mut objects = Vec::new();
        for part in parts {
            let found = match boundary {
                Boundary::Plane => self.identify_on_plane(&part, cycle.period())?,
                _ => self.identify(&part, cycle.period())?,
            };
            let Some(found) = found else { return Ok(None) };
            objects.extend(found);
        }
        Ok(Some(objects))
    }
}

/// The budget that it costs to check a cell's neighbourhood.
const NEIGHBOURHOOD_COST: usize = 16;

/// The cells of each part, in the first phase.
pub(super) fn split(cycle: &Cycle, rule: Rule, budget: &mut Budget) -> Budgeted<Vec<Vec<Point>>> {
    let mut cells = PhaseCells::new(cycle);
    cells.join_touching(budget)?;
    loop {
        let parts = cells.sets.partition(&cycle.phases[0]);
        if parts.len() == 1 || !cells.join_interacting(rule, budget)? {
            return Ok(parts);
        }
    }
}

/// Every live cell of every phase, numbered, in sets that are known to belong together.
struct PhaseCells<'a> {
    cycle: &'a Cycle,
    /// The number of each phase's first cell.
    firsts: Vec<usize>,
    sets: UnionFind,
}

impl<'a> PhaseCells<'a> {
    fn new(cycle: &'a Cycle) -> Self {
        let (mut firsts, mut total) = (Vec::new(), 0);
        for phase in &cycle.phases {
            firsts.push(total);
            total += phase.len();
        }
        Self { cycle, firsts, sets: UnionFind::new(total) }
    }

    /// The cell's number, if it is alive at that time. After the last phase comes the first.
    fn number(&self, time: usize, cell: Point) -> Option<usize> {
        match self.cycle.phases.get(time) {
            Some(phase) => phase.binary_search(&cell).ok().map(|index| self.firsts[time] + index),
            None => self.number(0, cell - self.cycle.shift),
        }
    }

    /// Each live cell, with its time, in the order of their numbers.
    fn live_cells(&self) -> impl Iterator<Item = (usize, Point)> + use<'a> {
        let phases = self.cycle.phases.iter().enumerate();
        phases.flat_map(|(time, phase)| phase.iter().map(move |&cell| (time, cell)))
    }

    /// Joins each cell to those that it touches, now and a generation later.
    fn join_touching(&mut self, budget: &mut Budget) -> Budgeted<()> {
        for (number, (time, cell)) in self.live_cells().enumerate() {
            budget.spend(2 * NEIGHBOURHOOD_COST)?;
            for (time, near) in
                cell.neighbourhood().flat_map(|near| [(time, near), (time + 1, near)])
            {
                if let Some(neighbour) = self.number(time, near) {
                    self.sets.join(number, neighbour);
                }
            }
        }
        Ok(())
    }

    /// Joins the sets that interact at a dead cell, and says whether there were any.
    fn join_interacting(&mut self, rule: Rule, budget: &mut Budget) -> Budgeted<bool> {
        let mut any = false;
        for (time, cell) in self.live_cells() {
            budget.spend(8 * NEIGHBOURHOOD_COST)?;
            for dead in cell.neighbourhood() {
                if self.number(time, dead).is_some() || !self.cycle.boundary.can_live_at(dead) {
                    continue;
                }
                let groups = groups_around(dead, |near| {
                    self.number(time, near).map(|number| self.sets.find(number))
                });
                if groups_interact(&rule, &groups) {
                    groups.into_iter().flatten().reduce(|first, group| {
                        self.sets.join(first, group);
                        first
                    });
                    any = true;
                }
            }
        }
        Ok(any)
    }
}
