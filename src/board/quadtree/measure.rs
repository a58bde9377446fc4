//! Population, bounds and equality, in time proportional to the distinct nodes, not the cells.

use super::{Leaf, NodeId, Nodes, Quadtree, Square, nodes::Memo};
use crate::board::Rectangle;

/// Smaller nodes are so many, and so quickly walked, that memoising them would be slower.
const MIN_MEMO_LEVEL: u32 = 7;

impl Quadtree {
    pub(crate) fn population(&self) -> u128 {
        let count = || self.nodes.population(self.root.id, self.root.level, &mut Memo::default());
        *self.population.get_or_init(count)
    }

    /// How many squares of this level have live cells, if the root is that large.
    pub(crate) fn count_squares(&self, level: u32) -> u64 {
        self.nodes.count_squares(self.root.id, self.root.level, level, &mut Memo::default())
    }

    /// The smallest rectangle that holds every live cell.
    pub(crate) fn bounds(&self) -> Option<Rectangle> {
        self.nodes.bounds(self.root.square())
    }
}

/// A side of a node.
#[derive(Clone, Copy)]
enum Side {
    North,
    South,
    West,
    East,
}

impl Side {
    /// The two quarters along this side, and the other two.
    fn near_and_far(self) -> [[usize; 2]; 2] {
        match self {
            Self::North => [[0, 1], [2, 3]],
            Self::South => [[2, 3], [0, 1]],
            Self::West => [[0, 2], [1, 3]],
            Self::East => [[1, 3], [0, 2]],
        }
    }

    fn margin(self, leaf: &Leaf) -> u32 {
        match self {
            Self::North => leaf.live_rows().trailing_zeros(),
            Self::South => leaf.live_rows().leading_zeros(),
            Self::West => leaf.live_cols().trailing_zeros(),
            Self::East => leaf.live_cols().leading_zeros(),
        }
    }
}

impl Nodes {
    fn population(&self, id: NodeId, level: u32, memo: &mut Memo<u128>) -> u128 {
        let count = |memo: &mut _| {
            self.quarters(id).iter().map(|&id| self.population(id, level - 1, memo)).sum()
        };
        match level {
            _ if id.is_empty() => 0,
            Leaf::LEVEL => self.leaf(id).population().into(),
            _ => memoised(memo, id, level, count),
        }
    }

    fn count_squares(&self, id: NodeId, level: u32, wanted: u32, memo: &mut Memo<u64>) -> u64 {
        if id.is_empty() || level <= wanted {
            return u64::from(!id.is_empty());
        }
        memoised(memo, id, level, |memo| {
            let counts =
                self.quarters(id).map(|id| self.count_squares(id, level - 1, wanted, memo));
            counts.into_iter().fold(0, u64::saturating_add)
        })
    }

    pub(super) fn bounds(&self, square: Square) -> Option<Rectangle> {
        let margin = |side| self.margin(square, side);
        let (top, left) = (margin(Side::North)?, margin(Side::West)?);
        let last = u64::MAX >> (64 - square.level);
        Some(Rectangle {
            top: square.top.saturating_add_unsigned(top),
            left: square.left.saturating_add_unsigned(left),
            bottom: square.top.saturating_add_unsigned(last - margin(Side::South)?),
            right: square.left.saturating_add_unsigned(last - margin(Side::East)?),
        })
    }

    /// How many dead rows or columns lie along one side, unless all are dead.
    ///
    /// Goes down level by level, keeping only the distinct nodes that are nearest that side.
    fn margin(&self, square: Square, side: Side) -> Option<u64> {
        if square.id.is_empty() {
            return None;
        }
        let [near, far] = side.near_and_far();
        let (mut nearest, mut next, mut margin) = (vec![square.id], Vec::new(), 0);
        for level in (Leaf::LEVEL..square.level).rev() {
            let live_quarters = |corners: [usize; 2]| {
                let of = move |&id| corners.map(|corner| self.quarters(id)[corner]);
                nearest.iter().flat_map(of).filter(|id| !id.is_empty())
            };
            next.clear();
            next.extend(live_quarters(near));
            if next.is_empty() {
                margin += 1 << level;
                next.extend(live_quarters(far));
            }
            next.sort_unstable();
            next.dedup();
            std::mem::swap(&mut nearest, &mut next);
        }
        nearest.iter().map(|&id| margin + u64::from(side.margin(self.leaf(id)))).min()
    }

    /// Whether two nodes of one level, each in its own store, have the same cells.
    fn same(&self, id: NodeId, other: &Self, other_id: NodeId, matches: &mut Memo<NodeId>) -> bool {
        if id.is_empty() || other_id.is_empty() {
            return id == other_id;
        }
        if id.is_leaf() {
            return self.leaf(id) == other.leaf(other_id);
        }
        // A store holds each node once, so a node has only one equal in the other. It is safe to
        // record the pair before checking it, since any mismatch ends the whole comparison.
        if let Some(matched) = matches.insert(id, other_id) {
            return matched == other_id;
        }
        let mut pairs = self.quarters(id).into_iter().zip(other.quarters(other_id));
        pairs.all(|(id, other_id)| self.same(id, other, other_id, matches))
    }
}

/// What `work` gives for a node, looked up if it has been worked out before.
pub(super) fn memoised<T: Copy>(
    memo: &mut Memo<T>,
    id: NodeId,
    level: u32,
    work: impl FnOnce(&mut Memo<T>) -> T,
) -> T {
    if level < MIN_MEMO_LEVEL {
        return work(memo);
    }
    memo.get(&id).copied().unwrap_or_else(|| {
        let value = work(memo);
        memo.insert(id, value);
        value
    })
}

impl PartialEq for Quadtree {
    fn eq(&self, other: &Self) -> bool {
        self.root.level == other.root.level
            && self.nodes.same(self.root.id, &other.nodes, other.root.id, &mut Memo::default())
    }
}

impl Eq for Quadtree {}
