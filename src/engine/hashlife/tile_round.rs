//! Steps the plane with the tile engine for a while, which is faster where little repeats.
//!
//! The cells are copied to tiles, stepped, and copied back. Until then the tree stays as it was, so
//! a round can be dropped at any point.

use std::collections::BTreeMap;

use super::Stepping;
use crate::{
    board::{Leaf, NodeId, Nodes, PlaneError, Point, Quarters, Root, TableFull},
    engine::{
        Cost,
        tiles::{
            BLOCK_BYTES, Tiles,
            block::{Block, ROWS, Tile},
        },
    },
};

/// Fewer generations would not repay the copying.
pub(super) const MIN_GENERATIONS: u64 = 32;
/// The generations that it takes for still lifes to be skipped, and so for the true cost to show.
const TRIAL: u64 = 12;
const FIRST_ROUND: u64 = 1024;
/// A round leaves a multiple of this many generations, since each binary digit costs HashLife a jump.
const ALIGNMENT: u64 = 256;

impl Stepping<'_> {
    /// After a `jump` has run out of budget, measures what the tiles cost now. Gives them a round,
    /// unless that raises the budget enough to go on.
    pub(super) fn try_tiles(&mut self, jump: u32) -> Result<(), PlaneError> {
        let (tile_bytes, tree_bytes) = (self.tile_bytes(), self.tree.heap_bytes());
        if !self.stepper.budget.allows_tiles(tile_bytes, tree_bytes) {
            return Ok(());
        }
        self.step_tiles(tile_bytes, |run| {
            // A budget that is less than the cost of copying to tiles again is not worth using.
            let copying: Cost = tile_bytes;
            run.stepper.budget.for_jump(1 << jump, run.left()) <= copying
        })
    }

    /// Gives the tiles a round, if there is memory for them.
    pub(super) fn use_tiles(&mut self) -> Result<(), PlaneError> {
        self.step_tiles(self.tile_bytes(), |_| true)
    }

    fn tile_bytes(&self) -> u64 {
        self.tree.count_squares(BLOCK_LEVEL).saturating_mul(BLOCK_BYTES)
    }

    fn step_tiles(
        &mut self,
        bytes: u64,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Result<(), PlaneError> {
        let limit = self.stepper.resources.max_memory;
        let mut tiles = Tiles::new(self.compiled, None, self.stepper.resources.threads);
        let Some((max_bytes, tried)) = self.start_tiles(&mut tiles, bytes) else {
            self.may_use_tiles = false;
            return Ok(());
        };
        if !is_wanted(self) {
            return Ok(());
        }
        let root = self.finish_round(&mut tiles, tried, max_bytes).and_then(|generations| {
            self.tree.set_max_memory(limit.saturating_sub(tiles.bytes()));
            let root = to_tree(&tiles, self.tree.parts_mut().0);
            self.tree.set_max_memory(limit);
            Some((root.ok()?, generations))
        });
        let Some((root, generations)) = root else {
            self.may_use_tiles = false;
            return Ok(());
        };
        self.tree.set_root(root)?;
        self.done += generations;
        self.done_by_tiles += generations;
        self.stepper.policy.restart();

        if self.left() > self.done {
            self.growth.record(self.done, self.tree);
            if self.growth.refuses_early(self.tree, self.count, limit) {
                return Err(PlaneError::ForecastTooLarge { limit });
            }
        }
        Ok(())
    }

    /// Copies the cells to `tiles`, and measures their cost for a few generations. Returns the
    /// bytes that they may grow to, and those generations. `None` if memory is short.
    fn start_tiles(&mut self, tiles: &mut Tiles, bytes: u64) -> Option<(u64, u64)> {
        // The other half is for the tree that they are copied back to.
        let room =
            |run: &Self| run.stepper.resources.max_memory.saturating_sub(run.tree.heap_bytes()) / 2;
        if bytes > room(self) / 2 {
            self.tree.collect_garbage();
        }
        let max_bytes = room(self);
        if bytes > max_bytes / 4 * 3 {
            return None;
        }
        // `max_bytes` ends a round between generations. This limit holds even within one.
        tiles.set_limit(max_bytes / 2 * 3);
        let (nodes, root) = self.tree.parts_mut();
        to_tiles(nodes, root, tiles)?;
        let (generations, _) = tiles.advance(TRIAL.min(self.left() & !1), max_bytes)?;
        self.stepper.budget.measure(tiles);
        (generations > 0).then_some((max_bytes, generations))
    }

    /// Steps `tiles`, which are `done` generations ahead of the tree, and returns how far ahead they
    /// are then. `None` if that is cancelled or memory runs out.
    fn finish_round(&mut self, tiles: &mut Tiles, mut done: u64, max_bytes: u64) -> Option<u64> {
        // Rounds double, so that HashLife's failed attempts between them cost little in all.
        let length = self.done.min(4 * self.done_by_tiles).max(FIRST_ROUND);
        let rest = self.left().saturating_sub(length) / ALIGNMENT * ALIGNMENT;
        let length = (self.left() - if rest < length / 2 { 0 } else { rest }) & !1;

        // The forecast sees only the tree, so a run that may be refused comes back as it grows.
        let may_be_refused = self.left() > 16 * (self.done + length);
        let max_bytes = if may_be_refused {
            max_bytes.min(tiles.bytes() * 3 / 2 + 8 * BLOCK_BYTES)
        } else {
            max_bytes
        };

        let mut cost = 0;
        while done < length && tiles.bytes() <= max_bytes {
            if tiles.has_settled() {
                return Some(self.left() & !1);
            }
            let (generations, more) = tiles.advance(length - done, max_bytes)?;
            (done, cost) = (done + generations, cost + more);
            self.progress.report(self.done + done);
            if self.progress.is_cancelled() {
                return None;
            }
        }
        self.stepper.budget.end_round(tiles, cost);
        Some(done)
    }
}

pub(super) const BLOCK_LEVEL: u32 = ROWS.ilog2();

/// The places of a root's quarters. A place is counted in nodes of its level, from the centre.
const AROUND_CENTRE: [Point; 4] =
    [Point::new(-1, -1), Point::new(-1, 0), Point::new(0, -1), Point::new(0, 0)];

fn places_of_quarters(place: Point) -> [Point; 4] {
    AROUND_CENTRE.map(|corner| place + place + corner + Point::new(1, 1))
}

/// Adds the cells of `root` to `tiles`. `None` if there is no memory for that.
pub(super) fn to_tiles(nodes: &mut Nodes, mut root: Root, tiles: &mut Tiles) -> Option<()> {
    while root.level <= BLOCK_LEVEL {
        root = root.grown(nodes).ok()?;
    }
    add_blocks(nodes, root.id, root.level, AROUND_CENTRE, tiles)
}

fn add_blocks(
    nodes: &Nodes,
    id: NodeId,
    level: u32,
    places: [Point; 4],
    tiles: &mut Tiles,
) -> Option<()> {
    for (id, place) in nodes.quarters(id).into_iter().zip(places) {
        match level - 1 {
            _ if id.is_empty() => {}
            BLOCK_LEVEL => fill(nodes, id, BLOCK_LEVEL, Point::ORIGIN, tiles.add_block(place)?),
            level => add_blocks(nodes, id, level, places_of_quarters(place), tiles)?,
        }
    }
    Some(())
}

fn fill(nodes: &Nodes, id: NodeId, level: u32, place: Point, block: &mut Block) {
    match level {
        _ if id.is_empty() => {}
        Leaf::LEVEL => block.set_tile(place.row as usize, place.col as usize, &nodes.leaf(id).0),
        _ => {
            for (id, place) in nodes.quarters(id).into_iter().zip(places_of_quarters(place)) {
                fill(nodes, id, level - 1, place, block);
            }
        }
    }
}

/// The root that has the cells of `tiles`.
pub(super) fn to_tree(tiles: &Tiles, nodes: &mut Nodes) -> Result<Root, TableFull> {
    let (mut placed, mut level) = (Vec::new(), BLOCK_LEVEL);
    for (place, block) in tiles.blocks() {
        placed.push((place, node_of(nodes, block, level, Point::ORIGIN)?));
    }
    while !placed.iter().all(|(place, _)| AROUND_CENTRE.contains(place)) {
        let mut parents = BTreeMap::<Point, Quarters>::new();
        for (Point { row, col }, id) in placed {
            let corner = (2 * (row & 1) + (col & 1)) as usize;
            parents.entry(Point::new(row >> 1, col >> 1)).or_default()[corner] = id;
        }
        let ids = nodes.join_all(&Vec::from_iter(parents.values().copied()))?;
        (placed, level) = (parents.into_keys().zip(ids).collect(), level + 1);
    }
    let at = |corner| placed.iter().find(|&&(place, _)| place == corner);
    let quarters = AROUND_CENTRE.map(|corner| at(corner).map_or(NodeId::EMPTY, |&(_, id)| id));
    Root { id: nodes.join(quarters)?, level: level + 1 }.shrunk(nodes)
}

fn node_of(
    nodes: &mut Nodes,
    block: &Block,
    level: u32,
    place: Point,
) -> Result<NodeId, TableFull> {
    if level == Leaf::LEVEL {
        let tile = block.tile(place.row as usize, place.col as usize);
        return if tile == Tile::default() {
            Ok(NodeId::EMPTY)
        } else {
            nodes.add_leaf(Leaf(tile))
        };
    }
    let mut quarters = Quarters::default();
    for (id, place) in quarters.iter_mut().zip(places_of_quarters(place)) {
        *id = node_of(nodes, block, level - 1, place)?;
    }
    nodes.join(quarters)
}
