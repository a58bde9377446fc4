//! Hashes and compares boards. On the plane, a pattern that has only moved counts as the same.

use std::{collections::HashSet, convert::Infallible};

use crate::board::{Board, Edges, MacrocellLine, Point, Quadtree, World};

/// A way to hash a board. Matching boards must have equal hashes; others may too.
pub(super) type Fingerprint = fn(&Board) -> u64;

/// A hash of the cells that, on the plane, ignores where they are.
pub(super) fn fingerprint(board: &Board) -> u64 {
    match board.world() {
        World::Bounded { grid, .. } => hash_words(grid.words()),
        World::Plane(tree) => NodeList::of(tree).map_or(0, |nodes| hash_nodes(&nodes)),
    }
}

/// The shift that turns `earlier` into `later`, cell for cell, if there is one.
pub(super) fn displacement(earlier: &Board, later: &Board) -> Option<Point> {
    if earlier == later {
        return Some(Point::ORIGIN);
    }
    let (World::Plane(first), World::Plane(second)) = (earlier.world(), later.world()) else {
        return None;
    };
    let (from, to) = (first.bounds()?, second.bounds()?);
    let shift = Point::new(to.top.checked_sub(from.top)?, to.left.checked_sub(from.left)?);
    let is_same = (from.rows(), from.cols()) == (to.rows(), to.cols())
        && first.population() == second.population()
        && NodeList::of(first)?.matches_shifted(NodeList::of(second)?);
    is_same.then_some(shift)
}

/// The rows plus the columns that a pattern on the plane spans.
pub(super) fn extent(board: &Board) -> u64 {
    let bounds = (board.edges() == Edges::None).then(|| board.bounds()).flatten();
    bounds.map_or(0, |bounds| bounds.rows().saturating_add(bounds.cols()))
}

/// What it costs to hash or to step a plane. A board with edges has no nodes.
pub(super) fn distinct_nodes(board: &Board) -> usize {
    let World::Plane(tree) = board.world() else { return 0 };
    NodeList::of(tree).map_or(0, |nodes| nodes.lines.len())
}

// Hashes of grids and of the plane.
//
// The plane's is the sum of `ACROSS^col * DOWN^row` over its live cells, modulo a prime. So a
// node's hash follows from its quarters', and moving every cell only multiplies the sum.

const PRIME: u64 = (1 << 61) - 1;
/// Any large numbers would do. These are digits of pi.
const ACROSS: u64 = 0x043f_6a88_85a3_08d3;
const DOWN: u64 = 0x1319_8a2e_0370_7344;

/// Entry `k` is the factor for a move of 2^k cells.
const MOVES_ACROSS: [u64; 65] = repeated_squares(ACROSS);
const MOVES_DOWN: [u64; 65] = repeated_squares(DOWN);

/// The hash of each row of eight cells.
const ROWS: [u64; 256] = {
    let (mut rows, mut bits) = ([0; 256], 1);
    while bits < 256 {
        rows[bits] = multiply_add(rows[bits >> 1], ACROSS, bits as u64 & 1);
        bits += 1;
    }
    rows
};

fn hash_words(words: &[u64]) -> u64 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word ^ DOWN) * u128::from(ACROSS);
        product as u64 ^ (product >> 64) as u64
    };
    // Four chains at once keep the multiplier busy.
    let (fours, rest) = words.as_chunks::<4>();
    let chains = fours.iter().fold([0; 4], |chains: [u64; 4], four| {
        std::array::from_fn(|chain| mix(chains[chain], four[chain]))
    });
    chains.iter().chain(rest).copied().fold(0, mix)
}

fn hash_nodes(nodes: &NodeList) -> u64 {
    let mut hashes: Vec<u64> = Vec::with_capacity(nodes.lines.len());
    for line in &nodes.lines {
        hashes.push(match *line {
            MacrocellLine::Leaf(bits) => (bits.to_be_bytes().into_iter())
                .fold(0, |below, row| multiply_add(below, DOWN, ROWS[usize::from(row)])),
            MacrocellLine::Node { level, quarters } => {
                let [nw, ne, sw, se] = quarters.map(|line| hashes[line as usize]);
                let half = level as usize - 1;
                let join = |west, east| multiply_add(east, MOVES_ACROSS[half], west);
                multiply_add(join(sw, se), MOVES_DOWN[half], join(nw, ne))
            }
        });
    }
    let (row, col) = nodes.corner;
    let root = hashes.last().copied().unwrap_or(0);
    moved_back(moved_back(root, &MOVES_DOWN, row), &MOVES_ACROSS, col)
}

/// By Fermat's little theorem, a move of `PRIME - 1` cells changes nothing.
fn moved_back(hash: u64, moves: &[u64; 65], cells: i128) -> u64 {
    let forward = (-cells).rem_euclid(i128::from(PRIME - 1));
    let steps = (0..61).filter(|bit| forward >> bit & 1 == 1);
    steps.fold(hash, |hash, bit| multiply_add(hash, moves[bit], 0))
}

const fn multiply_add(a: u64, b: u64, c: u64) -> u64 {
    let sum = a as u128 * b as u128 + c as u128;
    let folded = (sum as u64 & PRIME) + (sum >> 61) as u64;
    if folded >= PRIME { folded - PRIME } else { folded }
}

const fn repeated_squares(base: u64) -> [u64; 65] {
    let (mut nodes, mut index) = ([base; 65], 1);
    while index < nodes.len() {
        nodes[index] = multiply_add(nodes[index - 1], nodes[index - 1], 0);
        index += 1;
    }
    nodes
}

/// The index in the list of the empty node of any level.
const EMPTY: u64 = 0;

/// A plane's distinct nodes. Each comes after its quarters, and the last is the root.
struct NodeList {
    lines: Vec<MacrocellLine>,
    level: u32,
    /// The first live row and the first live column, counted within the last node.
    corner: (i128, i128),
}

impl NodeList {
    /// `None` if no cell is alive.
    fn of(tree: &Quadtree) -> Option<Self> {
        let bounds = tree.bounds()?;
        let mut lines = vec![MacrocellLine::Leaf(0)];
        let Ok(()) = tree.for_each_macrocell(|line| {
            lines.push(line);
            Ok::<(), Infallible>(())
        });
        let &MacrocellLine::Node { level, .. } = lines.last()? else { return None };
        // A macrocell's south-east quarter starts at row 1, column 0.
        let half = 1 << (level - 1);
        let corner = (i128::from(bounds.top) - 1 + half, i128::from(bounds.left) + half);
        Some(Self { lines, level, corner })
    }

    /// Whether `other`, moved so that the corners coincide, has the same cells within this root.
    fn matches_shifted(mut self, mut other: Self) -> bool {
        let level = self.level.max(other.level);
        let offset = (other.corner.0 - self.corner.0, other.corner.1 - self.corner.1);
        let mut around = [EMPTY; 4];
        around[2 * usize::from(offset.0 < 0) + usize::from(offset.1 < 0)] = other.root_at(level);
        let root = self.root_at(level);
        Overlay { own: &self, other: &other, offset, seen: HashSet::new() }
            .fits(root, around, level)
    }

    /// The root, padded to the south and east until it is of this level.
    fn root_at(&mut self, level: u32) -> u64 {
        for level in self.level + 1..=level {
            let quarters = [self.lines.len() as u64 - 1, EMPTY, EMPTY, EMPTY];
            self.lines.push(MacrocellLine::Node { level, quarters });
        }
        self.lines.len() as u64 - 1
    }

    fn quarters(&self, node: u64) -> [u64; 4] {
        match self.lines[node as usize] {
            MacrocellLine::Node { quarters, .. } => quarters,
            MacrocellLine::Leaf(_) => [EMPTY; 4],
        }
    }

    fn rows(&self, node: u64) -> [u8; 8] {
        match self.lines[node as usize] {
            MacrocellLine::Leaf(bits) => bits.to_le_bytes(),
            MacrocellLine::Node { .. } => [0; 8],
        }
    }
}

/// One plane laid over another, so that each of its nodes straddles four of the other's.
struct Overlay<'a> {
    own: &'a NodeList,
    other: &'a NodeList,
    offset: (i128, i128),
    /// Pairs already compared. They all matched, since the first mismatch ends the comparison.
    seen: HashSet<(u64, [u64; 4])>,
}

impl Overlay<'_> {
    fn fits(&mut self, node: u64, around: [u64; 4], level: u32) -> bool {
        if (node, around) == (EMPTY, [EMPTY; 4]) || !self.seen.insert((node, around)) {
            return true;
        }
        if level == 3 {
            return self.own.rows(node) == self.straddling_rows(around);
        }
        let parts = around.map(|node| self.other.quarters(node));
        let part = |row: usize, col: usize| parts[row / 2 * 2 + col / 2][row % 2 * 2 + col % 2];
        let half_of = |offset: i128| (offset >> (level - 1) & 1) as usize;
        let (top, left) = (half_of(self.offset.0), half_of(self.offset.1));
        self.own.quarters(node).into_iter().enumerate().all(|(corner, quarter)| {
            let (r, c) = (top + corner / 2, left + corner % 2);
            let around = [part(r, c), part(r, c + 1), part(r + 1, c), part(r + 1, c + 1)];
            self.fits(quarter, around, level - 1)
        })
    }

    fn straddling_rows(&self, around: [u64; 4]) -> [u8; 8] {
        let blocks = around.map(|node| self.other.rows(node));
        let (top, left) = ((self.offset.0 & 7) as usize, self.offset.1 & 7);
        std::array::from_fn(|row| {
            let (west, row) = ((top + row) / 8 * 2, (top + row) % 8);
            (u16::from_le_bytes([blocks[west][row], blocks[west + 1][row]]) >> left) as u8
        })
    }
}
