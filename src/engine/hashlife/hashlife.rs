//! Gosper's HashLife: the future of each distinct square is worked out once, and remembered.
//!
//! Nothing travels more than a cell a generation, so a square of side 4n decides its middle, of
//! side 2n, for the next n generations. That middle is the square's *future*. It is made from the
//! futures of smaller squares, in two stages of n/2 generations each:
//!
//! ```text
//!     a b c d                                              Each letter is n cells across.
//!     e f g h   nine squares   r s t   four squares
//!     i j k l   ----------->   u v w   ----------->   A B  r is the future of a b e f,
//!     m n o p                  x y z                  C D  and A is that of r s u v.
//! ```
//!
//! For a shorter jump the first stage takes all of it, and the second only cuts out the middles.
//!
//! The time goes in waiting for memory, so every function here takes many squares of one level,
//! and finishes each step for all of them before the next. Their waits then overlap.

use super::{Cost, Progress, leaves::LeafStepper};
use crate::engine::board::{Full, Id, Leaf, Nodes, Quarters, Root};

/// The squares worked out together. What they touch should fit the second-level cache.
const BATCH: usize = 256;
/// Working out one square, apart from the smaller ones that it needs.
const SQUARE_COST: Cost = 400;

/// Why a jump was given up.
#[derive(Debug, Clone, Copy)]
pub(super) enum Halt {
    Full,
    OverBudget,
    Cancelled,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// One jump in the making. A jump of `n` is 2^n generations.
pub(super) struct HashLife<'a> {
    nodes: &'a mut Nodes,
    leaves: LeafStepper,
    budget: Cost,
    spent: Cost,
    progress: &'a Progress,
}

impl<'a> HashLife<'a> {
    pub(super) fn new(
        nodes: &'a mut Nodes,
        leaves: LeafStepper,
        budget: Cost,
        progress: &'a Progress,
    ) -> Self {
        Self { nodes, leaves, budget, spent: 0, progress }
    }

    pub(super) fn spent(&self) -> Cost {
        self.spent
    }

    /// The plane 2^`jump` generations after `root`.
    pub(super) fn jump(&mut self, mut root: Root, jump: u32) -> Result<Root, Halt> {
        // The future must hold the present root, and a margin as wide as the jump is long.
        let level = root.level.max(jump + 1) + 2;
        while root.level < level {
            root = root.grown(self.nodes)?;
        }
        let id = self.futures(vec![root.id], level, jump)?[0];
        Ok(Root { id, level: level - 1 }.shrunk(self.nodes)?)
    }

    /// The future of each square, `jump` ahead or as far as squares of this level can see.
    fn futures(&mut self, mut squares: Vec<Id>, level: u32, jump: u32) -> Result<Vec<Id>, Halt> {
        let jump = jump.min(level - 2);
        let unknown = self.nodes.claim_unknown(&squares, jump);
        for (index, batch) in unknown.chunks(BATCH).enumerate() {
            self.work_out(batch, level, jump).inspect_err(|_| {
                unknown[index * BATCH..].iter().for_each(|&id| self.nodes.forget_future(id));
            })?;
        }
        squares.iter_mut().for_each(|id| *id = self.nodes.future(*id));
        Ok(squares)
    }

    fn work_out(&mut self, ids: &[Id], level: u32, jump: u32) -> Result<(), Halt> {
        self.pay_for(ids.len())?;
        let squares = Vec::from_iter(ids.iter().map(|&id| self.nodes.quarters(id)));
        let futures = match level - 1 {
            Leaf::LEVEL => self.step_leaves(&squares, jump)?,
            _ => self.step_branches(&squares, level, jump)?,
        };
        ids.iter().zip(futures).for_each(|(&id, future)| self.nodes.remember_future(id, future));
        Ok(())
    }

    fn pay_for(&mut self, squares: usize) -> Result<(), Halt> {
        self.spent += squares as Cost * SQUARE_COST;
        if self.progress.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        if self.spent > self.budget { Err(Halt::OverBudget) } else { Ok(()) }
    }

    fn step_leaves(&mut self, squares: &[Quarters], jump: u32) -> Result<Vec<Id>, Full> {
        let cells = Vec::from_iter(squares.iter().map(|&square| self.nodes.four_leaves(square)));
        self.nodes.add_leaves(&self.leaves.futures(&cells, 1 << jump))
    }

    fn step_branches(
        &mut self,
        squares: &[Quarters],
        level: u32,
        jump: u32,
    ) -> Result<Vec<Id>, Halt> {
        let nines = self.nine_in_each(squares)?;
        let nines = self.futures(nines, level - 1, jump)?;
        let fours = Vec::from_iter(nines.as_chunks().0.iter().map(four_in)).into_flattened();
        let quarters = if jump == level - 2 {
            let fours = self.nodes.join_all(&fours)?;
            self.futures(fours, level - 1, jump)?
        } else {
            self.nodes.middles(&fours, level - 2)?
        };
        Ok(self.nodes.join_all(quarters.as_chunks().0)?)
    }

    /// The nine overlapping squares of half the side in each square, in reading order.
    fn nine_in_each(&mut self, squares: &[Quarters]) -> Result<Vec<Id>, Full> {
        let fives = squares.iter().map(|&square| five_astride(self.nodes.sixteenths(square)));
        let fives = self.nodes.join_all(Vec::from_iter(fives).as_flattened())?;
        let nines = squares.iter().zip(fives.as_chunks().0).map(
            |(&[nw, ne, sw, se], &[north, west, middle, east, south])| {
                [nw, north, ne, west, middle, east, sw, south, se]
            },
        );
        Ok(Vec::from_iter(nines).into_flattened())
    }
}

/// Of the nine squares, the five that are not simply quarters. The letters are the diagram's.
fn five_astride([nw, ne, sw, se]: [Quarters; 4]) -> [Quarters; 5] {
    let ([_, b, e, f], [c, _, g, h], [i, j, _, n], [k, l, o, _]) = (nw, ne, sw, se);
    [[b, c, f, g], [e, f, i, j], [f, g, j, k], [g, h, k, l], [j, k, n, o]]
}

fn four_in(&[r, s, t, u, v, w, x, y, z]: &[Id; 9]) -> [Quarters; 4] {
    [[r, s, u, v], [s, t, v, w], [u, v, x, y], [v, w, y, z]]
}
