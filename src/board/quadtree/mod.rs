//! Stores the cells of the infinite plane, as a quadtree in which equal nodes are shared.
//!
//! A node of level `k` is a square 2^k cells across. It is a [`Leaf`] of 16×16 cells or a branch
//! with four quarters. The root is always the smallest node around one fixed centre that holds
//! every live cell, so the same cells always make the same tree. Nothing here visits every copy of
//! a shared node: a walk either stays within a window or visits each distinct node once.

mod builder;
mod edit;
mod leaf;
mod macrocell;
mod measure;
mod nodes;
mod runs;
mod table;
pub(crate) mod window;

use std::{fmt, iter, sync::OnceLock};

use self::nodes::Memo;
use super::{Point, Rectangle};
pub(crate) use builder::PlaneBuilder;
pub(crate) use leaf::{Leaf, PlacedLeaf};
pub(crate) use macrocell::{Macrocell, MacrocellBuilder, MacrocellLine};
pub(crate) use nodes::{NodeId, Nodes, Quarters};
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

    /// Every leaf that has a live cell, in no particular order.
    pub(crate) fn leaves(&self) -> impl Iterator<Item = PlacedLeaf> {
        let mut unread = vec![self.root.square()];
        iter::from_fn(move || {
            loop {
                match unread.pop()? {
                    square if square.id.is_empty() => {}
                    Square { id, level: Leaf::LEVEL, top, left } => {
                        return Some((place_of(Point::new(top, left)), *self.nodes.leaf(id)));
                    }
                    square => unread.extend(square.quarters(&self.nodes)),
                }
            }
        })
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

/// The row just south of every root's centre. It matches Golly's, so that the nodes of a macrocell
/// file can be used without shifting their cells.
const CENTRE_ROW: i64 = 1;

/// The place of the leaf that holds this cell.
fn place_of(cell: Point) -> Point {
    Point::new((cell.row - CENTRE_ROW) >> Leaf::LEVEL, cell.col >> Leaf::LEVEL)
}

/// The top left cell of the leaf at this place.
fn corner_of(place: Point) -> Point {
    Point::new((place.row << Leaf::LEVEL) + CENTRE_ROW, place.col << Leaf::LEVEL)
}

/// The node `id`, which is 2^`level` cells across, with its top left cell at `top`, `left`.
#[derive(Debug, Clone, Copy)]
struct Square {
    id: NodeId,
    level: u32,
    top: i64,
    left: i64,
}

impl Square {
    /// The level of the smallest root that covers every allowed coordinate.
    const TOP_LEVEL: u32 = 64;

    fn root(id: NodeId, level: u32) -> Self {
        let left = -1 << (level - 1);
        Self { id, level, top: left + CENTRE_ROW, left }
    }

    /// The first row of the southern half and the first column of the eastern half.
    fn middle(self) -> (i64, i64) {
        let half = 1 << (self.level - 1);
        (self.top.wrapping_add_unsigned(half), self.left.wrapping_add_unsigned(half))
    }

    fn rectangle(self) -> Rectangle {
        let last = |first: i64| first.saturating_add_unsigned(u64::MAX >> (64 - self.level));
        Rectangle { top: self.top, left: self.left, bottom: last(self.top), right: last(self.left) }
    }

    fn overlaps(self, other: Rectangle) -> bool {
        self.rectangle().overlaps(other)
    }

    /// The square must be larger than a leaf.
    fn quarters(self, nodes: &Nodes) -> [Self; 4] {
        let [nw, ne, sw, se] = nodes.quarters(self.id);
        let (row, col) = self.middle();
        let quarter = |id, top, left| Self { id, level: self.level - 1, top, left };
        [
            quarter(nw, self.top, self.left),
            quarter(ne, self.top, col),
            quarter(sw, row, self.left),
            quarter(se, row, col),
        ]
    }

    /// Which of the quarters holds this cell.
    fn quarter_of(self, row: i64, col: i64) -> usize {
        let middle = self.middle();
        2 * usize::from(row >= middle.0) + usize::from(col >= middle.1)
    }
}

/// Why the infinite plane cannot hold some cells.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says it all")]
pub enum PlaneError {
    #[error("a live cell would be past the limit of ±2^62 for coordinates on the plane")]
    TooFar,
    #[error("the pattern needs more memory than the limit of {}, or than is free", in_units(*limit))]
    OutOfMemory { limit: u64 },
    #[error(
        "stopped early on a forecast: if the pattern keeps growing as it has so far, it will need \
         far more memory than the limit of {}",
        in_units(*limit)
    )]
    ForecastTooLarge { limit: u64 },
    #[error(
        "stopped early on a forecast: with memory limited to {}, the run has become too slow to finish",
        in_units(*limit)
    )]
    ForecastTooSlow { limit: u64 },
    #[error("a macrocell node must be of level 4 or more, with quarters one level lower")]
    MismatchedLevels,
}

impl PlaneError {
    /// How the message ends on the command line.
    pub(crate) fn advice(&self) -> &'static str {
        match self {
            Self::TooFar | Self::MismatchedLevels => "",
            _ => "; --max-memory sets the limit",
        }
    }
}

/// The bytes in the largest unit that counts them exactly.
pub(in crate::board) fn in_units(bytes: u64) -> String {
    let units = [(40, "TiB"), (30, "GiB"), (20, "MiB"), (10, "KiB")];
    let exact = units.into_iter().find(|&(shift, _)| bytes != 0 && bytes.trailing_zeros() >= shift);
    let (shift, unit) = exact.unwrap_or((0, "bytes"));
    format!("{} {unit}", bytes >> shift)
}
