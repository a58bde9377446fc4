//! The store of squares. Each distinct square is kept once, so equal squares have equal ids.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::Leaf;
use super::table::{Entry, Full, Table, mix};

/// Names a square in the store: its number among the branches or, with the top bit, the leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of every size. Any other id has one size.
    pub(crate) const EMPTY: Self = Self(0);
    const LEAF_BIT: u32 = 1 << 31;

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

/// A square's quarters: north-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// A square larger than a leaf.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// What the middle of the square becomes in 2^`jump` generations, if `jump` is known.
    pub(super) future: Id,
    pub(super) jump: Option<u8>,
}

impl Branch {
    #[inline(always)]
    fn words(&self) -> [u64; 2] {
        bytemuck::cast(self.quarters.map(|id| id.0))
    }
}

impl Entry for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let [north, south] = self.words();
        mix(mix(north, south), 0)
    }

    #[inline(always)]
    fn same_key(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

/// Every square that has been made and not yet collected. A branch comes after its quarters.
pub(crate) struct Nodes {
    pub(super) leaves: Table<Leaf>,
    pub(super) branches: Table<Branch>,
    /// The bytes that the two tables may take together.
    pub(super) limit: u64,
}

impl Nodes {
    pub(super) fn new(limit: u64) -> Self {
        Self { leaves: Table::new(), branches: Table::new(), limit }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.leaves.bytes() + self.branches.bytes()
    }

    #[inline(always)]
    pub(crate) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries()[id.number()]
    }

    #[inline(always)]
    pub(crate) fn quarters(&self, id: Id) -> Quarters {
        self.branches.entries()[id.0 as usize].quarters
    }

    /// The id of the leaf with these cells.
    #[inline(always)]
    pub(crate) fn add_leaf(&mut self, leaf: Leaf) -> Result<Id, Full> {
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        let limit = || self.limit.saturating_sub(self.branches.bytes());
        self.leaves.intern(leaf, limit).map(|number| Id(number | Id::LEAF_BIT))
    }

    /// The id of the square with these quarters.
    #[inline(always)]
    pub(crate) fn join(&mut self, quarters: Quarters) -> Result<Id, Full> {
        let branch = Branch { quarters, ..Branch::default() };
        if branch.words() == [0, 0] {
            return Ok(Id::EMPTY);
        }
        let limit = || self.limit.saturating_sub(self.leaves.bytes());
        self.branches.intern(branch, limit).map(Id)
    }

    /// The square of `level` around the point where four squares of that level meet.
    pub(crate) fn centre(&mut self, around: Quarters, level: u32) -> Result<Id, Full> {
        if level == Leaf::LEVEL {
            return self.add_leaf(Leaf::centre(around.map(|id| self.leaf(id))));
        }
        let [nw, ne, sw, se] = around.map(|id| self.quarters(id));
        self.join([nw[3], ne[2], sw[1], se[0]])
    }

    /// What the middle of a branch becomes in 2^`jump` generations, if that is remembered.
    #[inline(always)]
    pub(crate) fn future(&self, id: Id, jump: u8) -> Option<Id> {
        let branch = &self.branches.entries()[id.0 as usize];
        (branch.jump == Some(jump)).then_some(branch.future)
    }

    #[inline(always)]
    pub(crate) fn remember_future(&mut self, id: Id, jump: u8, future: Id) {
        let branch = &mut self.branches.entries_mut()[id.0 as usize];
        (branch.jump, branch.future) = (Some(jump), future);
    }

    pub(super) fn forget_futures(&mut self) {
        self.branches.entries_mut().iter_mut().for_each(|branch| branch.jump = None);
    }
}

/// Notes on squares, so that a walk does the work for each distinct square once.
pub(super) type Memo<T> = HashMap<Id, T, BuildHasherDefault<QuickHasher>>;

/// Several times faster than the standard hasher on keys of a few numbers.
#[derive(Default)]
pub(super) struct QuickHasher(u64);

impl Hasher for QuickHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = mix(self.0, number);
    }

    fn finish(&self) -> u64 {
        mix(self.0, 0)
    }
}
