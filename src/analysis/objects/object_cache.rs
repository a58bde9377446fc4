//! Identifies the objects that a group of cells makes, if any, and caches the answer by shape.

use std::{collections::HashMap, rc::Rc};

use super::{
    Cycle, Habitat, Object,
    budget::{Budget, OverBudget},
    components::{Cell, bounds_of, moved, moved_back},
    split::split,
};
use crate::engine::board::Rule;

/// A group further than this from a dead edge is assumed not to depend on that edge.
const EDGE_RANGE: u64 = 8;

/// What is known of a shape in open space.
enum CacheEntry {
    Objects(Vec<Object>),
    NoPeriodUpTo(u64),
}

pub(super) struct ObjectCache<'a> {
    pub(super) rule: Rule,
    /// The plane or dead edges. A torus is unrolled onto the plane before it comes here.
    pub(super) habitat: Habitat,
    pub(super) budget: Budget<'a>,
    entries: HashMap<Vec<Cell>, CacheEntry>,
}

impl<'a> ObjectCache<'a> {
    pub(super) fn new(rule: Rule, habitat: Habitat, budget: Budget<'a>) -> Self {
        Self { rule, habitat, budget, entries: HashMap::new() }
    }

    /// The objects that these cells make, if alone they repeat within `max_period` generations.
    pub(super) fn identify(
        &mut self,
        cells: &[Cell],
        max_period: u64,
    ) -> Result<Option<Vec<Object>>, OverBudget> {
        self.budget.spend(cells.len())?;
        let objects = self.identify_on_plane(cells, max_period)?;
        let Habitat::Walled(walls) = self.habitat else { return Ok(objects) };
        let fits = |object: &Object| {
            let times = 0..=object.cycle.period().into();
            object.envelope().grown(object.cycle.period()).union(walls) == walls
                || times.flat_map(|t| object.cells_at(t)).all(|at| self.habitat.has_room_for(at))
        };
        match objects {
            Some(objects) if objects.iter().all(fits) => Ok(Some(objects)),
            None if bounds_of(cells).grown(EDGE_RANGE).union(walls) == walls => Ok(None),
            _ => self.identify_uncached(cells, self.habitat, max_period),
        }
    }

    fn identify_on_plane(
        &mut self,
        cells: &[Cell],
        max_period: u64,
    ) -> Result<Option<Vec<Object>>, OverBudget> {
        let origin = cells[0];
        let shape: Vec<Cell> = cells.iter().map(|&cell| moved_back(cell, origin)).collect();
        let placed = |objects: &[Object]| {
            let place = |at: &Object| Object { origin: moved(at.origin, origin), ..at.clone() };
            objects.iter().map(place).collect()
        };
        match self.entries.get(&shape) {
            Some(CacheEntry::Objects(objects)) => return Ok(Some(placed(objects))),
            Some(&CacheEntry::NoPeriodUpTo(tried)) if tried >= max_period => return Ok(None),
            _ => {}
        }
        let found = self.identify_uncached(&shape, Habitat::Open, max_period)?;
        let objects = found.as_deref().map(placed);
        self.entries
            .insert(shape, found.map_or(CacheEntry::NoPeriodUpTo(max_period), CacheEntry::Objects));
        Ok(objects)
    }

    fn identify_uncached(
        &mut self,
        cells: &[Cell],
        habitat: Habitat,
        max_period: u64,
    ) -> Result<Option<Vec<Object>>, OverBudget> {
        let Some(cycle) = Cycle::find(cells, self.rule, habitat, max_period, &mut self.budget)?
        else {
            return Ok(None);
        };
        let parts = split(&cycle, self.rule, &mut self.budget)?;
        if parts.len() == 1 {
            return Ok(Some(vec![Object { cycle: Rc::new(cycle), origin: (0, 0) }]));
        }
        // A part may have a shorter period than the whole, or no need of the edge.
        let mut objects = Vec::new();
        for part in parts {
            let found = match habitat {
                Habitat::Open => self.identify_on_plane(&part, cycle.period())?,
                _ => self.identify(&part, cycle.period())?,
            };
            let Some(found) = found else { return Ok(None) };
            objects.extend(found);
        }
        Ok(Some(objects))
    }
}
