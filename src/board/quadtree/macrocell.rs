//! The tree as a macrocell file has it: 8×8 leaves, then nodes of four quarters, the root last.
//!
//! The file's root and the tree's have the same centre, so nothing moves on the way in or out.

use std::collections::HashMap;

use super::{Leaf, Memo, NodeId, Nodes, PlaneError, Quadtree, Root, TableFull};

const BLOCK_LEVEL: u32 = 3;
/// Remembering every 8×8 block of a huge soup would take several times the memory of the tree.
const MAX_REMEMBERED_BLOCKS: usize = 1 << 20;

/// A square that a [`MacrocellBuilder`] has made.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Macrocell {
    level: u32,
    /// The cells at level 3.
    block: u64,
    /// The cells at any higher level.
    id: NodeId,
}

impl Macrocell {
    /// The empty square, which fits at any level.
    pub(crate) const EMPTY: Self = Self { level: 0, block: 0, id: NodeId::EMPTY };

    /// The square is 2^level cells across. [`EMPTY`](Self::EMPTY) has level 0.
    pub(crate) fn level(self) -> u32 {
        self.level
    }
}

/// Builds a plane from its squares, smallest first.
pub(crate) struct MacrocellBuilder {
    tree: Quadtree,
}

impl MacrocellBuilder {
    pub(crate) fn new(max_memory: u64) -> Self {
        Self { tree: Quadtree::new(max_memory) }
    }

    /// The 8×8 square, of level 3, that has a live cell for each set bit `8 * row + col`.
    pub(crate) fn leaf(&mut self, bits: u64) -> Macrocell {
        Macrocell { level: BLOCK_LEVEL, block: bits, id: NodeId::EMPTY }
    }

    /// The square with these quarters: north-west, north-east, south-west, south-east.
    pub(crate) fn node(
        &mut self,
        level: u32,
        quarters: [Macrocell; 4],
    ) -> Result<Macrocell, PlaneError> {
        let fits = |quarter: &Macrocell| [0, level - 1].contains(&quarter.level);
        if level < Leaf::LEVEL || !quarters.iter().all(fits) {
            return Err(PlaneError::MismatchedLevels);
        }
        let nodes = &mut self.tree.nodes;
        let id = match level {
            Leaf::LEVEL => nodes.add_leaf(Leaf::from_blocks(quarters.map(|part| part.block))),
            _ => nodes.join(quarters.map(|part| part.id)),
        };
        Ok(Macrocell { level, block: 0, id: id.map_err(|TableFull| self.tree.out_of_memory())? })
    }

    /// The plane on which the south-east quarter of `root` has its top left at row 1, column 0.
    pub(crate) fn finish(mut self, root: Macrocell) -> Result<Quadtree, PlaneError> {
        let nodes = &mut self.tree.nodes;
        let root = match root.level {
            BLOCK_LEVEL => around(nodes, Leaf::from_blocks([root.block, 0, 0, 0]), 8),
            Leaf::LEVEL => around(nodes, *nodes.leaf(root.id), 16),
            level => Root { id: root.id, level }.shrunk(nodes),
        };
        self.tree.set_root(root.map_err(|TableFull| self.tree.out_of_memory())?)?;
        Ok(self.tree)
    }
}

/// The smallest root, with the top left `side` rows and columns of `leaf` in its middle.
fn around(nodes: &mut Nodes, leaf: Leaf, side: usize) -> Result<Root, TableFull> {
    let mut quarters = [Leaf::default(); 4];
    let margin = 16 - side / 2;
    for (row, bits) in (margin..).zip(&leaf.0[..side]) {
        let bits = u32::from(*bits) << margin;
        quarters[row / 16 * 2].0[row % 16] = bits as u16;
        quarters[row / 16 * 2 + 1].0[row % 16] = (bits >> 16) as u16;
    }
    let [nw, ne, sw, se] = quarters.map(|leaf| nodes.add_leaf(leaf));
    Ok(Root { id: nodes.join([nw?, ne?, sw?, se?])?, ..Root::EMPTY })
}

/// A line of a macrocell file. Lines count from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MacrocellLine {
    /// 8×8 cells, with a live one for each set bit `8 * row + col`.
    Leaf(u64),
    /// The numbers of the earlier lines that are its quarters, with 0 for an empty one.
    Node { level: u32, quarters: [u64; 4] },
}

impl Quadtree {
    /// Hands `write` each distinct square that has a live cell, after its quarters. Past a
    /// million distinct leaves, a leaf may come twice.
    pub(crate) fn for_each_macrocell<E>(
        &self,
        write: impl FnMut(MacrocellLine) -> Result<(), E>,
    ) -> Result<(), E> {
        let (blocks, squares) = (HashMap::new(), Memo::default());
        let mut walk = Walk { nodes: &self.nodes, write, lines: 0, blocks, squares };
        walk.square(self.root.id, self.root.level).map(drop)
    }
}

/// Each of its methods returns the number of a line, having written it if it is new.
struct Walk<'a, W> {
    nodes: &'a Nodes,
    write: W,
    lines: u64,
    blocks: HashMap<u64, u64>,
    squares: Memo<u64>,
}

impl<E, W: FnMut(MacrocellLine) -> Result<(), E>> Walk<'_, W> {
    fn square(&mut self, id: NodeId, level: u32) -> Result<u64, E> {
        if let Some(line) = id.is_empty().then_some(0).or_else(|| self.squares.get(&id).copied()) {
            return Ok(line);
        }
        let mut quarters = [0; 4];
        for (corner, line) in quarters.iter_mut().enumerate() {
            *line = match level {
                Leaf::LEVEL => self.block(self.nodes.leaf(id).blocks()[corner])?,
                _ => self.square(self.nodes.quarters(id)[corner], level - 1)?,
            };
        }
        let line = self.line(MacrocellLine::Node { level, quarters })?;
        self.squares.insert(id, line);
        Ok(line)
    }

    fn block(&mut self, bits: u64) -> Result<u64, E> {
        if let Some(line) = (bits == 0).then_some(0).or_else(|| self.blocks.get(&bits).copied()) {
            return Ok(line);
        }
        let line = self.line(MacrocellLine::Leaf(bits))?;
        if self.blocks.len() < MAX_REMEMBERED_BLOCKS {
            self.blocks.insert(bits, line);
        }
        Ok(line)
    }

    fn line(&mut self, line: MacrocellLine) -> Result<u64, E> {
        (self.write)(line)?;
        self.lines += 1;
        Ok(self.lines)
    }
}
