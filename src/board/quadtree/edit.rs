//! Changes cells. Nodes are shared, so a change makes new nodes along the path from the root.

use super::{
    Leaf, Memo, NodeId, Nodes, PlacedLeaf, PlaneError, Quadtree, Root, Square, TableFull,
    check_coordinates, corner_of,
};
use crate::board::{Grid, Point, Rectangle};

/// Leaves go into the tree this many at a time, so that their list stays small.
const LEAVES_AT_A_TIME: usize = 1 << 14;

impl Quadtree {
    /// The plane that has the cells of `grid`, with its top left at `top`, `left`.
    pub(crate) fn from_grid(
        grid: &Grid,
        top: i64,
        left: i64,
        max_memory: u64,
    ) -> Result<Self, PlaneError> {
        let mut tree = Self::new(max_memory);
        let Some(live) = grid.bounds() else { return Ok(tree) };
        let cut = |square: Square, _| grid.leaf(square.top - top, square.left - left);
        tree.map_leaves(live.moved(Point::new(top, left)), &cut)?;
        Ok(tree)
    }

    pub(crate) fn set(&mut self, row: i64, col: i64, alive: bool) -> Result<(), PlaneError> {
        self.map_leaves(Point { row, col }.into(), &|square, mut leaf| {
            let (bits, bit) = (&mut leaf.0[(row - square.top) as usize], 1 << (col - square.left));
            *bits = if alive { *bits | bit } else { *bits & !bit };
            leaf
        })
    }

    /// Makes `leaves` the only live cells. After an error the cells are as they were.
    pub(crate) fn set_leaves(
        &mut self,
        leaves: impl Iterator<Item = PlacedLeaf>,
    ) -> Result<(), PlaneError> {
        let root = Root::EMPTY.with_leaves(&mut self.nodes, leaves);
        self.set_root(root.map_err(|TableFull| self.out_of_memory())?)
    }

    /// Brings to life a rectangle one row high, in time logarithmic in its length.
    pub(super) fn add_line(&mut self, line: Rectangle) -> Result<(), PlaneError> {
        self.edit(|nodes, root| {
            root.changed(nodes, line, |nodes, all| nodes.add_line(all, line, &mut Vec::new()))
        })
    }

    /// Passes each leaf that meets `area` through `change`.
    fn map_leaves(
        &mut self,
        area: Rectangle,
        change: &impl Fn(Square, Leaf) -> Leaf,
    ) -> Result<(), PlaneError> {
        check_coordinates(area)?;
        self.edit(|nodes, root| {
            root.changed(nodes, area, |nodes, all| nodes.map_leaves(all, area, change))
        })
    }

    /// Replaces the root. If memory runs out, collects the garbage and tries once more.
    pub(super) fn edit(
        &mut self,
        change: impl Fn(&mut Nodes, Root) -> Result<Root, TableFull>,
    ) -> Result<(), PlaneError> {
        let root = change(&mut self.nodes, self.root).or_else(|TableFull| {
            self.collect_garbage();
            change(&mut self.nodes, self.root).map_err(|TableFull| self.out_of_memory())
        })?;
        self.set_root(root)
    }
}

impl Root {
    /// This root with the live cells of `leaves` too. No two of them may have the same place.
    pub(super) fn with_leaves(
        mut self,
        nodes: &mut Nodes,
        leaves: impl Iterator<Item = PlacedLeaf>,
    ) -> Result<Self, TableFull> {
        let live = leaves.filter(|(_, leaf)| !leaf.is_empty());
        let mut live = live.map(|(place, leaf)| (corner_of(place), leaf));
        loop {
            let mut some: Vec<_> = live.by_ref().take(LEAVES_AT_A_TIME).collect();
            let Some(area) = Rectangle::around(some.iter().map(|&(corner, _)| corner)) else {
                return Ok(self);
            };
            self = self.changed(nodes, area, |nodes, all| nodes.insert_leaves(all, &mut some))?;
        }
    }

    /// What `change` makes of this root, once it has grown to cover `area`.
    fn changed(
        mut self,
        nodes: &mut Nodes,
        area: Rectangle,
        change: impl FnOnce(&mut Nodes, Square) -> Result<NodeId, TableFull>,
    ) -> Result<Self, TableFull> {
        while !self.square().rectangle().covers(area) {
            self = self.grown(nodes)?;
        }
        Self { id: change(nodes, self.square())?, ..self }.shrunk(nodes)
    }
}

impl Nodes {
    /// The square whose quarters are what `change` makes of this one's.
    fn change_quarters(
        &mut self,
        square: Square,
        mut change: impl FnMut(&mut Self, Square) -> Result<NodeId, TableFull>,
    ) -> Result<NodeId, TableFull> {
        let mut changed = [NodeId::EMPTY; 4];
        for (id, quarter) in changed.iter_mut().zip(square.quarters(self)) {
            *id = change(self, quarter)?;
        }
        self.join(changed)
    }

    fn map_leaves(
        &mut self,
        square: Square,
        area: Rectangle,
        change: &impl Fn(Square, Leaf) -> Leaf,
    ) -> Result<NodeId, TableFull> {
        match square.level {
            _ if !square.overlaps(area) => Ok(square.id),
            Leaf::LEVEL => self.add_leaf(change(square, *self.leaf(square.id))),
            _ => self.change_quarters(square, |nodes, part| nodes.map_leaves(part, area, change)),
        }
    }

    /// `crossed` has, by level, what became of the squares that the line crosses completely.
    fn add_line(
        &mut self,
        square: Square,
        line: Rectangle,
        crossed: &mut Vec<Memo<NodeId>>,
    ) -> Result<NodeId, TableFull> {
        let Rectangle { left, right, .. } = square.rectangle();
        if !square.overlaps(line) {
            return Ok(square.id);
        }
        if square.level == Leaf::LEVEL {
            let mut leaf = *self.leaf(square.id);
            let (before, after) = ((line.left - left).max(0), (right - line.right).max(0));
            leaf.0[(line.top - square.top) as usize] |= u16::MAX << before & u16::MAX >> after;
            return self.add_leaf(leaf);
        }
        let (level, is_crossed) = (square.level as usize, line.left <= left && right <= line.right);
        crossed.resize_with(crossed.len().max(level + 1), Memo::default);
        if let Some(&id) = crossed[level].get(&square.id).filter(|_| is_crossed) {
            return Ok(id);
        }
        let id = self.change_quarters(square, |nodes, part| nodes.add_line(part, line, crossed))?;
        if is_crossed {
            crossed[level].insert(square.id, id);
        }
        Ok(id)
    }

    /// Each of `leaves` comes with its top left cell, which is in `square`.
    fn insert_leaves(
        &mut self,
        square: Square,
        mut leaves: &mut [(Point, Leaf)],
    ) -> Result<NodeId, TableFull> {
        match leaves {
            [] => Ok(square.id),
            [(_, leaf)] if square.level == Leaf::LEVEL => {
                self.add_leaf(leaf.union(self.leaf(square.id)))
            }
            _ => {
                let quarter_of = |(cell, _): &(Point, Leaf)| square.quarter_of(cell.row, cell.col);
                leaves.sort_unstable_by_key(quarter_of);
                self.change_quarters(square, |nodes, part| {
                    let quarter = square.quarter_of(part.top, part.left);
                    let count = leaves.partition_point(|leaf| quarter_of(leaf) == quarter);
                    nodes.insert_leaves(part, leaves.split_off_mut(..count).unwrap_or_default())
                })
            }
        }
    }
}
