//! Stores the cells of the infinite plane, as a quadtree in which equal nodes are shared.
//!
//! A node of level `k` is a square 2^k cells across. It is a [`Leaf`] of 16×16 cells or a branch
//! with four quarters. The root is always the smallest node around one fixed centre that holds
//! every live cell, so the same cells always make the same tree. Nothing here visits every copy of
//! a shared node: a walk either stays within a window or visits each distinct node once.

mod area;
mod builder;
mod density;
mod edit;
mod error;
mod garbage;
mod leaf;
mod macrocell;
mod measure;
mod nodes;
mod paint;
mod runs;
mod square;
mod table;

use std::{fmt, sync::OnceLock};

use self::{nodes::Memo, square::Square};
use super::{Point, Rectangle};
pub(crate) use builder::PlaneBuilder;
pub use error::PlaneError;
pub(super) use error::in_units;
pub(crate) use leaf::Leaf;
pub(crate) use macrocell::{Macrocell, MacrocellBuilder, MacrocellLine};
pub(crate) use nodes::{NodeId, Nodes, Quarters, QuickHasher};
pub(crate) use table::TableFull;

/// No live cell's row or column is further from zero than this.
const MAX_COORDINATE: i64 = 1 << 62;

/// The live cells of the infinite plane.
pub(crate) struct Quadtree {
    nodes: Nodes,
    root: Root,
    population: OnceLock<u128>,
}

/// A node around the plane's centre, outside which every cell is dead.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Root {
    pub(crate) id: NodeId,
    pub(crate) level: u32,
}

impl Root {
    /// A root is always a branch.
    const EMPTY: Self = Self { id: NodeId::EMPTY, level: Leaf::LEVEL + 1 };

    /// The same cells in a node twice as wide.
    pub(crate) fn grown(self, nodes: &mut Nodes) -> Result<Self, TableFull> {
        let mut quarters = nodes.quarters(self.id);
        for (corner, quarter) in quarters.iter_mut().enumerate() {
            let mut padded = [NodeId::EMPTY; 4];
            padded[3 - corner] = *quarter;
            *quarter = nodes.join(padded)?;
        }
        Ok(Self { id: nodes.join(quarters)?, level: self.level + 1 })
    }

    /// The same cells in the smallest root that holds them.
    pub(crate) fn shrunk(mut self, nodes: &mut Nodes) -> Result<Self, TableFull> {
        if self.id.is_empty() {
            return Ok(Self::EMPTY);
        }
        while self.level > Self::EMPTY.level && self.has_empty_border(nodes) {
            self.level -= 1;
            self.id = nodes.middles(&[nodes.quarters(self.id)], self.level)?[0];
        }
        Ok(self)
    }

    fn has_empty_border(self, nodes: &Nodes) -> bool {
        nodes.quarters(self.id).into_iter().enumerate().all(|(corner, quarter)| {
            let mut parts = nodes.quarters(quarter);
            parts[3 - corner] = NodeId::EMPTY;
            parts == [NodeId::EMPTY; 4]
        })
    }

    fn square(self) -> Square {
        Square::root(self.id, self.level)
    }
}

impl Quadtree {
    /// A plane of dead cells, which may come to take `max_memory` bytes.
    pub(crate) fn new(max_memory: u64) -> Self {
        Self { nodes: Nodes::new(max_memory), root: Root::EMPTY, population: OnceLock::new() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.root.id.is_empty()
    }

    pub(crate) fn is_alive(&self, row: i64, col: i64) -> bool {
        let mut square = self.root.square();
        if !square.rectangle().contains(Point { row, col }) {
            return false;
        }
        while square.level > Leaf::LEVEL {
            square = square.quarters(&self.nodes)[square.quarter_of(row, col)];
        }
        self.nodes.leaf(square.id).0[(row - square.top) as usize] >> (col - square.left) & 1 == 1
    }

    /// The memory taken, including garbage and cached results.
    pub(crate) fn heap_bytes(&self) -> u64 {
        self.nodes.bytes()
    }

    pub(crate) fn set_max_memory(&mut self, max_memory: u64) {
        self.nodes.limit = max_memory;
    }

    /// Copies the present cells, without garbage or cached results, if they fit in `room` bytes.
    pub(super) fn try_clone(&self, room: u64) -> Result<Self, TableFull> {
        let mut nodes = Nodes::new(room);
        let id = copy(&self.nodes, self.root.id, &mut nodes, &mut Memo::default())?;
        nodes.limit = self.nodes.limit;
        Ok(Self { nodes, root: Root { id, ..self.root }, population: self.population.clone() })
    }

    /// What an engine works on. It hands its result to [`set_root`](Self::set_root).
    pub(crate) fn parts_mut(&mut self) -> (&mut Nodes, Root) {
        (&mut self.nodes, self.root)
    }

    /// Makes these the cells, unless one is too far out. The root must have been shrunk.
    pub(crate) fn set_root(&mut self, root: Root) -> Result<(), PlaneError> {
        if root.level > Square::TOP_LEVEL {
            return Err(PlaneError::TooFar);
        }
        if check_coordinates(root.square().rectangle()).is_err() {
            self.nodes.bounds(root.square()).map_or(Ok(()), check_coordinates)?;
        }
        (self.root, self.population) = (root, OnceLock::new());
        Ok(())
    }

    /// Frees the nodes that are no part of the present cells.
    pub(crate) fn collect_garbage(&mut self) {
        self.root.id = self.nodes.collect(self.root.id);
    }

    /// Cached results are valid under one rule only.
    pub(super) fn clear_results(&mut self) {
        self.nodes.clear_results();
    }

    fn out_of_memory(&self) -> PlaneError {
        PlaneError::OutOfMemory { limit: self.nodes.limit }
    }
}

/// Refuses a rectangle that reaches past the largest coordinates.
fn check_coordinates(Rectangle { top, left, bottom, right }: Rectangle) -> Result<(), PlaneError> {
    let within = top.min(left) >= -MAX_COORDINATE && bottom.max(right) <= MAX_COORDINATE;
    if within { Ok(()) } else { Err(PlaneError::TooFar) }
}

impl Clone for Quadtree {
    fn clone(&self) -> Self {
        self.try_clone(u64::MAX).expect("memory for a copy of the plane")
    }
}

fn copy(
    from: &Nodes,
    id: NodeId,
    to: &mut Nodes,
    copies: &mut Memo<NodeId>,
) -> Result<NodeId, TableFull> {
    if id.is_empty() || id.is_leaf() {
        return to.add_leaf(*from.leaf(id));
    }
    if let Some(&copy) = copies.get(&id) {
        return Ok(copy);
    }
    let mut quarters = from.quarters(id);
    for quarter in &mut quarters {
        *quarter = copy(from, *quarter, to, copies)?;
    }
    let copy = to.join(quarters)?;
    copies.try_reserve(1).map_err(|_| TableFull)?;
    copies.insert(id, copy);
    Ok(copy)
}

impl fmt::Debug for Quadtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quadtree")
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
