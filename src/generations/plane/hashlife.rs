//! Gosper's HashLife.

use super::{Progress, leaves::LeafStepper};
use crate::board::{Full, Id, Leaf, Nodes, Quarters, Root, Rule};

const BATCH: usize = 256;

/// Why a jump was given up.
#[derive(Debug, Clone, Copy)]
pub(super) enum Halt {
    Full,
    Cancelled,
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

pub(super) struct HashLife<'a> {
    nodes: &'a mut Nodes,
    leaves: LeafStepper,
    progress: &'a Progress,
}

impl<'a> HashLife<'a> {
    pub(super) fn new(nodes: &'a mut Nodes, rule: Rule, progress: &'a Progress) -> Self {
        Self { nodes, leaves: LeafStepper::new(rule, fearless_simd::Level::new()), progress }
    }

    /// The plane 2^`jump` generations after `root`.
    pub(super) fn jump(&mut self, mut root: Root, jump: u32) -> Result<Root, Halt> {
        while root.level < jump + 1 {
            root = root.grown(self.nodes)?;
        }
        let Root { id, level } = root.grown(self.nodes)?.grown(self.nodes)?;
        let id = self.futures(vec![id], level, jump)?[0];
        Ok(Root { id, level: level - 1 }.shrunk(self.nodes)?)
    }

    /// The futures of some squares of one level.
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

    fn work_out(&mut self, squares: &[Id], level: u32, jump: u32) -> Result<(), Halt> {
        if self.progress.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let quarters = Vec::from_iter(squares.iter().map(|&id| self.nodes.quarters(id)));
        let futures = match level - 1 {
            Leaf::LEVEL => self.step_leaves(&quarters, jump)?,
            _ => self.step_branches(&quarters, level, jump)?,
        };
        squares.iter().zip(futures).for_each(|(&id, future)| self.nodes.remember_future(id, future));
        Ok(())
    }

    fn step_leaves(&mut self, squares: &[Quarters], jump: u32) -> Result<Vec<Id>, Full> {
        let leaf = |id| *self.nodes.leaf(id);
        let cells = Vec::from_iter(squares.iter().map(|&[a, b, c, d]| [leaf(a), leaf(b), leaf(c), leaf(d)]));
        let futures = self.leaves.futures(&cells, 1 << jump);
        self.nodes.add_leaves(&futures)
    }

    fn step_branches(&mut self, squares: &[Quarters], level: u32, jump: u32) -> Result<Vec<Id>, Halt> {
        let nine = self.nine_overlapping(squares)?;
        let nine = self.futures(nine, level - 1, jump)?;
        let four = Vec::from_iter(nine.as_chunks().0.iter().map(four_overlapping)).into_flattened();
        let quarters = if jump == level - 2 {
            let four = self.nodes.join_all(&four)?;
            self.futures(four, level - 1, jump)?
        } else {
            self.nodes.centres(&four, level - 2)?
        };
        Ok(self.nodes.join_all(quarters.as_chunks().0)?)
    }

    fn nine_overlapping(&mut self, squares: &[Quarters]) -> Result<Vec<Id>, Full> {
        let astride = |&[nw, ne, sw, se]: &Quarters| {
            let parts = |id| self.nodes.quarters(id);
            let [nw, ne, sw, se] = [parts(nw), parts(ne), parts(sw), parts(se)];
            [
                [nw[1], ne[0], nw[3], ne[2]],
                [nw[2], nw[3], sw[0], sw[1]],
                [nw[3], ne[2], sw[1], se[0]],
                [ne[2], ne[3], se[0], se[1]],
                [sw[1], se[0], sw[3], se[2]],
            ]
        };
        let five = Vec::from_iter(squares.iter().map(astride));
        let five = self.nodes.join_all(five.as_flattened())?;
        let nine = squares.iter().zip(five.as_chunks().0).map(
            |(&[nw, ne, sw, se], &[north, west, centre, east, south])| {
                [nw, north, ne, west, centre, east, sw, south, se]
            },
        );
        Ok(Vec::from_iter(nine).into_flattened())
    }
}

fn four_overlapping(&[nw, north, ne, west, centre, east, sw, south, se]: &[Id; 9]) -> [Quarters; 4] {
    [
        [nw, north, west, centre],
        [north, ne, centre, east],
        [west, centre, sw, south],
        [centre, east, south, se],
    ]
}
