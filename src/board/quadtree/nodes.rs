//! The store of nodes. Each distinct node is kept once (hash consing), so equal nodes share an id.

use std::mem;

use rustc_hash::FxHashMap;

use super::{
    Leaf,
    table::{Entry, IndexSet, TableFull, mix},
};

/// Identifies a node: its index among the branches or, if the top bit is set, among the leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    /// The empty node, at every level. Any other id belongs to one level.
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF_BIT: u32 = 1 << 31;

    fn of_leaf(number: u32) -> Self {
        if number == 0 { Self::EMPTY } else { Self(number | Self::LEAF_BIT) }
    }

    pub(crate) fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF_BIT != 0
    }

    pub(super) fn number(self) -> usize {
        (self.0 & !Self::LEAF_BIT) as usize
    }

    /// The id of the same kind with another number.
    pub(super) fn renumbered(self, number: u32) -> Self {
        Self(self.0 & Self::LEAF_BIT | number)
    }
}

/// A node's quarters: north-west, north-east, south-west, south-east.
pub(crate) type Quarters = [NodeId; 4];

/// A node larger than a leaf.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// What the middle of the node becomes in 2^`jump` generations.
    pub(super) result: NodeId,
    pub(super) jump: Jump,
}

/// The logarithm of the generations between a node and its result, if it has one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Jump(u32);

impl Jump {
    pub(super) const NONE: Self = Self(u32::MAX);
}

impl Default for Jump {
    fn default() -> Self {
        Self::NONE
    }
}

fn halves(quarters: &Quarters) -> [u64; 2] {
    bytemuck::cast(quarters.map(|id| id.0))
}

impl Entry for Branch {
    type Key = Quarters;

    fn new(&quarters: &Quarters) -> Self {
        Self { quarters, ..Self::default() }
    }

    fn key(&self) -> &Quarters {
        &self.quarters
    }

    fn has_key(&self, key: &Quarters) -> bool {
        let ([north, south], [key_north, key_south]) = (halves(&self.quarters), halves(key));
        (north ^ key_north) | (south ^ key_south) == 0
    }

    fn hash(key: &Quarters) -> u64 {
        let [north, south] = halves(key);
        mix(north, south)
    }
}

/// Every node that has been made and not yet collected. A branch comes after its quarters.
pub(crate) struct Nodes {
    pub(super) leaves: IndexSet<Leaf>,
    pub(super) branches: IndexSet<Branch>,
    /// The bytes that the two tables may take together.
    pub(super) limit: u64,
}

impl Nodes {
    pub(super) fn new(limit: u64) -> Self {
        Self { leaves: IndexSet::new(), branches: IndexSet::new(), limit }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.branches.bytes()
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, id: NodeId) -> &Leaf {
        &self.leaves.entries()[id.number()]
    }

    #[inline(always)]
    pub(crate) fn quarters(&self, id: NodeId) -> Quarters {
        self.branches.entries()[id.0 as usize].quarters
    }

    #[inline(always)]
    pub(crate) fn four_leaves(&self, [nw, ne, sw, se]: Quarters) -> [Leaf; 4] {
        [*self.leaf(nw), *self.leaf(ne), *self.leaf(sw), *self.leaf(se)]
    }

    /// The quarters of each quarter.
    #[inline(always)]
    pub(crate) fn sixteenths(&self, [nw, ne, sw, se]: Quarters) -> [Quarters; 4] {
        [self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se)]
    }

    /// The id of the leaf with these cells.
    pub(crate) fn add_leaf(&mut self, leaf: Leaf) -> Result<NodeId, TableFull> {
        self.leaves.intern(&leaf, self.limit_for_leaves()).map(NodeId::of_leaf)
    }

    pub(crate) fn add_leaves(&mut self, leaves: &[Leaf]) -> Result<Vec<NodeId>, TableFull> {
        let numbers = self.leaves.intern_all(leaves, self.limit_for_leaves())?;
        Ok(numbers.into_iter().map(NodeId::of_leaf).collect())
    }

    /// The id of the node with these quarters.
    pub(crate) fn join(&mut self, quarters: Quarters) -> Result<NodeId, TableFull> {
        self.branches.intern(&quarters, self.limit_for_branches()).map(NodeId)
    }

    pub(crate) fn join_all(&mut self, nodes: &[Quarters]) -> Result<Vec<NodeId>, TableFull> {
        let numbers = self.branches.intern_all(nodes, self.limit_for_branches())?;
        Ok(numbers.into_iter().map(NodeId).collect())
    }

    fn limit_for_leaves(&self) -> u64 {
        self.limit.saturating_sub(self.branches.bytes())
    }

    fn limit_for_branches(&self) -> u64 {
        self.limit.saturating_sub(self.leaves.bytes())
    }

    /// The middle of each node, whose quarters are of `level` as the middle is.
    pub(crate) fn middles(
        &mut self,
        nodes: &[Quarters],
        level: u32,
    ) -> Result<Vec<NodeId>, TableFull> {
        if level == Leaf::LEVEL {
            let middle = |&node| Leaf::middle(&self.four_leaves(node));
            return self.add_leaves(&nodes.iter().map(middle).collect::<Vec<_>>());
        }
        let middle = |&node| {
            let [nw, ne, sw, se] = self.sixteenths(node);
            [nw[3], ne[2], sw[1], se[0]]
        };
        self.join_all(&nodes.iter().map(middle).collect::<Vec<_>>())
    }

    /// The distinct branches among `ids` whose result in 2^`jump` generations is not known.
    ///
    /// They are marked as known at once, so the caller must set or clear the result of each.
    pub(crate) fn claim_uncached(&mut self, ids: &[NodeId], jump: u32) -> Vec<NodeId> {
        let (branches, mut uncached) = (self.branches.entries_mut(), Vec::with_capacity(ids.len()));
        branches[0].jump = Jump(jump);
        for ids in ids.chunks(64) {
            // A bit for each avoids a branch that the CPU cannot predict, so the fetches overlap.
            let is_unknown = |id: &NodeId| u64::from(branches[id.0 as usize].jump != Jump(jump));
            let mut unknown = ids.iter().rev().fold(0, |bits, id| bits << 1 | is_unknown(id));
            while unknown != 0 {
                let id = ids[unknown.trailing_zeros() as usize];
                if mem::replace(&mut branches[id.0 as usize].jump, Jump(jump)) != Jump(jump) {
                    uncached.push(id);
                }
                unknown &= unknown - 1;
            }
        }
        uncached
    }

    /// A branch's cached result.
    #[inline]
    pub(crate) fn result(&self, id: NodeId) -> NodeId {
        self.branches.entries()[id.0 as usize].result
    }

    #[inline]
    pub(crate) fn set_result(&mut self, id: NodeId, result: NodeId) {
        self.branches.entries_mut()[id.0 as usize].result = result;
    }

    pub(crate) fn clear_result(&mut self, id: NodeId) {
        self.branches.entries_mut()[id.0 as usize].jump = Jump::NONE;
    }

    pub(super) fn clear_results(&mut self) {
        self.branches.entries_mut().iter_mut().for_each(|branch| branch.jump = Jump::NONE);
    }
}

/// A value for each node, so that a walk does the work for each distinct node once.
pub(super) type Memo<T> = FxHashMap<NodeId, T>;

/// A number for each leaf and each branch: 0 for garbage, and otherwise first a mark and then the
/// node's new number.
struct Marks<'a> {
    leaves: &'a mut [u32],
    branches: &'a mut [u32],
}

impl Marks<'_> {
    fn of(&mut self, id: NodeId) -> &mut u32 {
        let marks = if id.is_leaf() { &mut self.leaves } else { &mut self.branches };
        &mut marks[id.number()]
    }

    /// The node's new id, unless it is garbage.
    fn moved(&mut self, id: NodeId) -> Option<NodeId> {
        let number = *self.of(id);
        (number != 0 || id.is_empty()).then(|| id.renumbered(number))
    }
}

impl Nodes {
    /// Frees every node that is not part of `root`, and returns the root's new id.
    ///
    /// It marks what the root needs, and moves that to the front. A branch comes after its quarters,
    /// so marking is one sweep from the back, with no stack.
    pub(super) fn collect(&mut self, root: NodeId) -> NodeId {
        let (leaves, leaf_marks) = self.leaves.entries_and_scratch();
        let (branches, branch_marks) = self.branches.entries_and_scratch();
        let mut marks = Marks { leaves: leaf_marks, branches: branch_marks };

        *marks.of(root) = 1;
        for (number, branch) in branches.iter().enumerate().rev() {
            if marks.branches[number] != 0 {
                branch.quarters.iter().for_each(|&quarter| *marks.of(quarter) = 1);
            }
        }

        let leaf_count = compact(leaves, marks.leaves);
        let branch_count = compact(branches, marks.branches);
        for branch in &mut branches[..branch_count] {
            branch.quarters = branch.quarters.map(|id| id.renumbered(*marks.of(id)));
            match marks.moved(branch.result) {
                Some(result) => branch.result = result,
                None => (branch.result, branch.jump) = (NodeId::EMPTY, Jump::NONE),
            }
        }

        let root = root.renumbered(*marks.of(root));
        self.leaves.truncate(leaf_count);
        self.branches.truncate(branch_count);
        root
    }
}

/// Moves the marked entries to the front, notes where each went, and counts them. Entry 0 stays.
fn compact<T: Copy>(entries: &mut [T], marks: &mut [u32]) -> usize {
    marks[0] = 0;
    let mut count = 1;
    for (number, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
        entries[count] = entries[number];
        *mark = count as u32;
        count += 1;
    }
    count
}
