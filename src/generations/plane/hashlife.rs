//! Gosper's HashLife.

use super::{Progress, leaves::LeafStepper};
use crate::board::{Full, Id, Leaf, Nodes, Quarters, Root, Rule};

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
        let id = self.future(self.nodes.quarters(id), level, jump)?;
        Ok(Root { id, level: level - 1 }.shrunk(self.nodes)?)
    }

    fn future(&mut self, quarters: Quarters, level: u32, jump: u32) -> Result<Id, Halt> {
        let id = self.nodes.join(quarters)?;
        if id.is_empty() {
            return Ok(id);
        }
        let jump = jump.min(level - 2);
        if let Some(future) = self.nodes.future(id, jump as u8) {
            return Ok(future);
        }
        let future = self.work_out(quarters, level, jump)?;
        self.nodes.remember_future(id, jump as u8, future);
        Ok(future)
    }

    fn work_out(&mut self, quarters: Quarters, level: u32, jump: u32) -> Result<Id, Halt> {
        if level == Leaf::LEVEL + 1 {
            let leaf = self.leaves.future(quarters.map(|id| self.nodes.leaf(id)), 1 << jump);
            return Ok(self.nodes.add_leaf(leaf)?);
        }
        if self.progress.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let parts = quarters.map(|id| self.nodes.quarters(id));
        let part = |row: usize, col: usize| parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
        let mut nine = [[Id::EMPTY; 3]; 3];
        for (r, c) in (0..9).map(|n| (n / 3, n % 3)) {
            let around = [part(r, c), part(r, c + 1), part(r + 1, c), part(r + 1, c + 1)];
            nine[r][c] = self.future(around, level - 1, jump)?;
        }
        let mut four = [Id::EMPTY; 4];
        for (r, c) in (0..4).map(|n| (n / 2, n % 2)) {
            let around = [nine[r][c], nine[r][c + 1], nine[r + 1][c], nine[r + 1][c + 1]];
            four[2 * r + c] = if jump == level - 2 {
                self.future(around, level - 1, jump)?
            } else {
                self.nodes.centre(around, level - 2)?
            };
        }
        Ok(self.nodes.join(four)?)
    }
}
