//! Tells which objects a group of cells is, if any. A shape is only ever worked out once.

use std::{collections::HashMap, rc::Rc};

use super::{
    Cycle, Habitat, Object,
    cells::{Cell, bounds_of, moved, moved_back},
    effort::{Effort, Spent},
    split::split,
};
use crate::engine::board::Rule;

/// A group that is further than this from a dead edge is taken to owe it nothing.
const EDGE_REACH: u64 = 8;

/// What is known of a shape in open space.
enum Finding {
    Objects(Vec<Object>),
    NoPeriodUpTo(u64),
}

pub(super) struct Laboratory<'a> {
    pub(super) rule: Rule,
    /// Open or walled: a torus is unrolled before it comes here.
    pub(super) habitat: Habitat,
    pub(super) effort: Effort<'a>,
    findings: HashMap<Vec<Cell>, Finding>,
}

impl<'a> Laboratory<'a> {
    pub(super) fn new(rule: Rule, habitat: Habitat, effort: Effort<'a>) -> Self {
        Self { rule, habitat, effort, findings: HashMap::new() }
    }

    /// The objects that these cells make, if alone they come round within `longest` generations.
    pub(super) fn identify(
        &mut self,
        cells: &[Cell],
        longest: u64,
    ) -> Result<Option<Vec<Object>>, Spent> {
        self.effort.spend(cells.len())?;
        let objects = self.in_the_open(cells, longest)?;
        let Habitat::Walled(walls) = self.habitat else { return Ok(objects) };
        let fits = |object: &Object| {
            let times = 0..=object.cycle.period().into();
            object.envelope().grown(object.cycle.period()).union(walls) == walls
                || times.flat_map(|t| object.cells_at(t)).all(|at| self.habitat.has_room_for(at))
        };
        match objects {
            Some(objects) if objects.iter().all(fits) => Ok(Some(objects)),
            None if bounds_of(cells).grown(EDGE_REACH).union(walls) == walls => Ok(None),
            _ => self.examine(cells, self.habitat, longest),
        }
    }

    fn in_the_open(&mut self, cells: &[Cell], longest: u64) -> Result<Option<Vec<Object>>, Spent> {
        let origin = cells[0];
        let shape: Vec<Cell> = cells.iter().map(|&cell| moved_back(cell, origin)).collect();
        let placed = |objects: &[Object]| {
            let place = |at: &Object| Object { origin: moved(at.origin, origin), ..at.clone() };
            objects.iter().map(place).collect()
        };
        match self.findings.get(&shape) {
            Some(Finding::Objects(objects)) => return Ok(Some(placed(objects))),
            Some(&Finding::NoPeriodUpTo(tried)) if tried >= longest => return Ok(None),
            _ => {}
        }
        let found = self.examine(&shape, Habitat::Open, longest)?;
        let objects = found.as_deref().map(placed);
        self.findings.insert(shape, found.map_or(Finding::NoPeriodUpTo(longest), Finding::Objects));
        Ok(objects)
    }

    fn examine(
        &mut self,
        cells: &[Cell],
        habitat: Habitat,
        longest: u64,
    ) -> Result<Option<Vec<Object>>, Spent> {
        let Some(cycle) = Cycle::find(cells, self.rule, habitat, longest, &mut self.effort)? else {
            return Ok(None);
        };
        let parts = split(&cycle, self.rule, &mut self.effort)?;
        if parts.len() == 1 {
            return Ok(Some(vec![Object { cycle: Rc::new(cycle), origin: (0, 0) }]));
        }
        // A part may have a shorter period than the whole, or no need of the edge.
        let mut objects = Vec::new();
        for part in parts {
            let found = match habitat {
                Habitat::Open => self.in_the_open(&part, cycle.period())?,
                _ => self.identify(&part, cycle.period())?,
            };
            let Some(found) = found else { return Ok(None) };
            objects.extend(found);
        }
        Ok(Some(objects))
    }
}
