//! The store of squares. Each distinct square is kept once, so equal squares have equal ids.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::mem;

use super::Leaf;
use super::table::{Entry, Full, Table, mix};

/// Names a square in the store: its number among the branches or, with the top bit, the leaves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(u32);

impl Id {
    /// The empty square of every size. Any other id has one size.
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

/// A square's quarters: north-west, north-east, south-west, south-east.
pub(crate) type Quarters = [Id; 4];

/// A square larger than a leaf.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) quarters: Quarters,
    /// What the middle of the square becomes in 2^`jump` generations.
    pub(super) future: Id,
    pub(super) jump: Jump,
}

/// The logarithm of the generations between a square and its future, if it has one.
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
    pub(super) fn add_leaf(&mut self, leaf: Leaf) -> Result<Id, Full> {
        self.leaves.intern(&leaf, self.limit_for_leaves()).map(Id::of_leaf)
    }

    pub(crate) fn add_leaves(&mut self, leaves: &[Leaf]) -> Result<Vec<Id>, Full> {
        let numbers = self.leaves.intern_all(leaves, self.limit_for_leaves())?;
        Ok(numbers.into_iter().map(Id::of_leaf).collect())
    }

    /// The id of the square with these quarters.
    pub(super) fn join(&mut self, quarters: Quarters) -> Result<Id, Full> {
        self.branches.intern(&quarters, self.limit_for_branches()).map(Id)
    }

    pub(crate) fn join_all(&mut self, squares: &[Quarters]) -> Result<Vec<Id>, Full> {
        let numbers = self.branches.intern_all(squares, self.limit_for_branches())?;
        Ok(numbers.into_iter().map(Id).collect())
    }

    fn limit_for_leaves(&self) -> u64 {
        self.limit.saturating_sub(self.branches.bytes())
    }

    fn limit_for_branches(&self) -> u64 {
        self.limit.saturating_sub(self.leaves.bytes())
    }

    /// The middle of each square, whose quarters are of `level` as the middle is.
    pub(crate) fn middles(&mut self, squares: &[Quarters], level: u32) -> Result<Vec<Id>, Full> {
        if level == Leaf::LEVEL {
            let middle = |&square| Leaf::middle(&self.four_leaves(square));
            return self.add_leaves(&Vec::from_iter(squares.iter().map(middle)));
        }
        let middle = |&square| {
            let [nw, ne, sw, se] = self.sixteenths(square);
            [nw[3], ne[2], sw[1], se[0]]
        };
        self.join_all(&Vec::from_iter(squares.iter().map(middle)))
    }

    /// The distinct branches among `ids` whose future in 2^`jump` generations is not known.
    ///
    /// From now on they count as known: the caller must remember or forget the future of each.
    pub(crate) fn claim_unknown(&mut self, ids: &[Id], jump: u32) -> Vec<Id> {
        let (branches, mut unknown, mut count) = (self.branches.entries_mut(), ids.to_vec(), 0);
        branches[0].jump = Jump(jump);
        for &id in ids {
            let before = mem::replace(&mut branches[id.0 as usize].jump, Jump(jump));
            // Always writing, and only sometimes keeping, spares a branch that cannot be predicted.
            unknown[count] = id;
            count += usize::from(before != Jump(jump));
        }
        unknown.truncate(count);
        unknown
    }

    /// What was last remembered as the future of a branch's middle.
    #[inline]
    pub(crate) fn future(&self, id: Id) -> Id {
        self.branches.entries()[id.0 as usize].future
    }

    #[inline]
    pub(crate) fn remember_future(&mut self, id: Id, future: Id) {
        self.branches.entries_mut()[id.0 as usize].future = future;
    }

    pub(crate) fn forget_future(&mut self, id: Id) {
        self.branches.entries_mut()[id.0 as usize].jump = Jump::NONE;
    }

    pub(super) fn forget_futures(&mut self) {
        self.branches.entries_mut().iter_mut().for_each(|branch| branch.jump = Jump::NONE);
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
