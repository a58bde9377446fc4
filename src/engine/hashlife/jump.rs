//! Gosper's HashLife algorithm: the result of each distinct node is computed once, and cached.
//!
//! Nothing travels more than a cell a generation, so a node of side 4n decides its middle, of side
//! 2n, for the next n generations. That middle is the node's *result*. It is made from the results
//! of smaller nodes, in two stages of n/2 generations each:
//!
//! ```text
//!     a b c d                                              Each letter is n cells across.
//!     e f g h    nine nodes    r s t    four nodes
//!     i j k l   ----------->   u v w   ----------->   A B  r is the result of a b e f,
//!     m n o p                  x y z                  C D  and A is that of r s u v.
//! ```
//!
//! For a shorter jump the first stage takes all of it, and the second only cuts out the middles.
//!
//! Most of the time is spent on cache misses, so every function here takes many nodes of one level,
//! and finishes each step for all of them before the next. The misses then overlap.

use super::{Progress, leaf_stepper::LeafStepper};
use crate::{
    board::{Leaf, NodeId, Nodes, Quarters, Root, TableFull},
    engine::Cost,
};

/// How many nodes are computed together. What they touch should fit the second-level cache.
const BATCH: usize = 256;
/// The cost of one node's result, not counting the smaller results that it needs.
const NODE_COST: Cost = 300;

/// Why a jump was given up.
#[derive(Debug, Clone, Copy)]
pub(super) enum JumpError {
    OutOfMemory,
    OverBudget,
    Cancelled,
}

impl From<TableFull> for JumpError {
    fn from(_: TableFull) -> Self {
        Self::OutOfMemory
    }
}

/// The state of one jump. A jump of `n` is 2^n generations.
pub(super) struct HashLife<'a> {
    nodes: &'a mut Nodes,
    leaves: LeafStepper<'a>,
    budget: Cost,
    pub(super) spent: Cost,
    progress: &'a Progress,
}

impl<'a> HashLife<'a> {
    pub(super) fn new(
        nodes: &'a mut Nodes,
        leaves: LeafStepper<'a>,
        budget: Cost,
        progress: &'a Progress,
    ) -> Self {
        Self { nodes, leaves, budget, spent: 0, progress }
    }

    /// The plane 2^`jump` generations after `root`.
    pub(super) fn jump(&mut self, mut root: Root, jump: u32) -> Result<Root, JumpError> {
        // The result must hold the present root, and a margin as wide as the jump is long.
        let level = root.level.max(jump + 1) + 2;
        while root.level < level {
            root = root.grown(self.nodes)?;
        }
        let id = self.results(vec![root.id], level, jump)?[0];
        Ok(Root { id, level: level - 1 }.shrunk(self.nodes)?)
    }

    /// Each node's result after 2^`jump` generations, or the most that a node of this level allows.
    fn results(
        &mut self,
        mut ids: Vec<NodeId>,
        level: u32,
        jump: u32,
    ) -> Result<Vec<NodeId>, JumpError> {
        let jump = jump.min(level - 2);
        let uncached = self.nodes.claim_uncached(&ids, jump);
        for (index, batch) in uncached.chunks(BATCH).enumerate() {
            self.compute_results(batch, level, jump).inspect_err(|_| {
                uncached[index * BATCH..].iter().for_each(|&id| self.nodes.clear_result(id));
            })?;
        }
        ids.iter_mut().for_each(|id| *id = self.nodes.result(*id));
        Ok(ids)
    }

    fn compute_results(&mut self, ids: &[NodeId], level: u32, jump: u32) -> Result<(), JumpError> {
        let cost = if level - 1 == Leaf::LEVEL { self.leaves.cost() } else { NODE_COST };
        self.charge(ids.len() as Cost * cost)?;
        let batch: Vec<_> = ids.iter().map(|&id| self.nodes.quarters(id)).collect();
        let results = match level - 1 {
            Leaf::LEVEL => self.step_leaves(&batch, jump)?,
            _ => self.step_branches(&batch, level, jump)?,
        };
        ids.iter().zip(results).for_each(|(&id, result)| self.nodes.set_result(id, result));
        Ok(())
    }

    fn charge(&mut self, cost: Cost) -> Result<(), JumpError> {
        self.spent += cost;
        if self.progress.is_cancelled() {
            return Err(JumpError::Cancelled);
        }
        if self.spent > self.budget { Err(JumpError::OverBudget) } else { Ok(()) }
    }

    fn step_leaves(&mut self, batch: &[Quarters], jump: u32) -> Result<Vec<NodeId>, TableFull> {
        let cells: Vec<_> = batch.iter().map(|&node| self.nodes.four_leaves(node)).collect();
        self.nodes.add_leaves(&self.leaves.results(&cells, 1 << jump))
    }

    fn step_branches(
        &mut self,
        batch: &[Quarters],
        level: u32,
        jump: u32,
    ) -> Result<Vec<NodeId>, JumpError> {
        let nines = self.nine_subnodes(batch)?;
        let nines = self.results(nines, level - 1, jump)?;
        let fours =
            nines.as_chunks().0.iter().map(four_subnodes).collect::<Vec<_>>().into_flattened();
        let quarters = if jump == level - 2 {
            let fours = self.nodes.join_all(&fours)?;
            self.results(fours, level - 1, jump)?
        } else {
            self.nodes.middles(&fours, level - 2)?
        };
        Ok(self.nodes.join_all(quarters.as_chunks().0)?)
    }

    /// The nine overlapping nodes of half the side in each node, in reading order.
    fn nine_subnodes(&mut self, batch: &[Quarters]) -> Result<Vec<NodeId>, TableFull> {
        let fives = batch.iter().map(|&node| five_overlapping(self.nodes.sixteenths(node)));
        let fives = self.nodes.join_all(Vec::from_iter(fives).as_flattened())?;
        let nines = batch.iter().zip(fives.as_chunks().0).map(
            |(&[nw, ne, sw, se], &[north, west, middle, east, south])| {
                [nw, north, ne, west, middle, east, sw, south, se]
            },
        );
        Ok(Vec::from_iter(nines).into_flattened())
    }
}

/// Of the nine nodes, the five that are not simply quarters. The letters are the diagram's.
fn five_overlapping([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 5] {
    let ([_, b, e, f], [c, _, g, h], [i, j, _, n], [k, l, o, _]) = (nw, ne, sw, se);
    [[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]
}

fn four_subnodes(&[r, s, t, u, v, w, x, y, z]: &[NodeId; 9]) -> [Quarters; 4] {
    [[r, s, u, v], [s, t, v, w], [u, v, x, y], [v, w, y, z]]
}
