//! Golly's macrocell format: a quadtree, one node to a line, children first and the root last.
//!
//! A line is an 8×8 leaf in `.`, `*` and `$`, or `level nw ne sw se`, which refers to earlier
//! lines by their number from 1. Files with more than two states have no leaves, and go down to
//! level 1, whose quarters are states.

use std::io;

use super::{
    BoardFile,
    error::{ErrorKind, ReadError, WriteError},
    overrides::centred_corner,
    preamble::{CommentPrefixes, Metadata, Preamble},
    rule_spec::{self, States},
    source::{Source, is_space, trim},
    write::{Output, push_decimal, push_prefix},
};
use crate::board::{
    Board, Macrocell, MacrocellBuilder, MacrocellLine, PlaneError, Quadtree, World,
};

pub(super) const SIGNATURE: &str = "[M2]";
const LEAF_LEVEL: u32 = 3;

pub(super) fn read(source: &mut Source, preamble: &mut Preamble) -> Result<Board, ReadError> {
    source.skip_line()?;
    preamble.skip_to_content(source)?;
    let rule_spec = preamble.rule_spec()?;
    let mut tree = TreeReader {
        builder: MacrocellBuilder::new(preamble.overrides.max_memory),
        nodes: Vec::new(),
        is_referenced: Vec::new(),
        states: rule_spec.states,
        max_memory: preamble.overrides.max_memory,
    };
    let mut root_location = source.location();
    while preamble.skip_to_content(source)? {
        root_location = source.location();
        let parsed = if source.ahead().starts_with(['.', '*', '$']) {
            Node::Small { level: LEAF_LEVEL, bits: read_leaf(source)? }
        } else {
            let numbers = read_numbers(source)?;
            tree.node(numbers, &mut preamble.metadata).map_err(|kind| root_location.error(kind))?
        };
        tree.push(parsed)?;
        source.skip_line()?;
    }
    if tree.is_referenced.iter().rev().skip(1).any(|&is_referenced| !is_referenced) {
        preamble
            .metadata
            .warn("some nodes are not part of the last one, so the file may be cut short");
    }
    let board = tree.finish().and_then(|tree| rule_spec.board(tree));
    board.map_err(|kind| root_location.error(kind))
}

/// A bit for each live cell, at `8 * row + col`.
fn read_leaf(source: &Source) -> Result<u64, ReadError> {
    const EXPECTED: &str = "a leaf of at most 8 rows of 8 cells, in `.`, `*` and `$`";
    let line = trim(source.line());
    let (mut bits, mut row, mut col) = (0, 0, 0);
    for (offset, c) in line.char_indices() {
        match c {
            '$' if row < 8 => (row, col) = (row + 1, 0),
            '.' | '*' if row < 8 && col < 8 => {
                bits |= u64::from(c == '*') << (8 * row + col);
                col += 1;
            }
            _ => {
                return Err(source
                    .location_at(offset)
                    .error(ErrorKind::unexpected_char(c, EXPECTED)));
            }
        }
    }
    Ok(bits)
}

fn read_numbers(source: &Source) -> Result<(u32, [u64; 4]), ReadError> {
    let line = trim(source.line());
    let mut words = line.split(is_space).filter(|word| !word.is_empty());
    let mut numbers = || {
        let level = words.next()?.parse().ok().filter(|&level| level > 0)?;
        let mut quarter = || words.next()?.parse().ok();
        let quarters = [quarter()?, quarter()?, quarter()?, quarter()?];
        words.next().is_none().then_some((level, quarters))
    };
    numbers().ok_or_else(|| source.unexpected(line, "a leaf, or a node: `level nw ne sw se`"))
}

#[derive(Clone, Copy)]
enum Node {
    Empty,
    /// At most 8×8, with a bit for each live cell at `8 * row + col`.
    Small {
        level: u32,
        bits: u64,
    },
    Large(Macrocell),
}

/// Builds the quadtree from the nodes read so far.
struct TreeReader {
    builder: MacrocellBuilder,
    nodes: Vec<Node>,
    /// For each node, whether a later one refers to it.
    is_referenced: Vec<bool>,
    states: States,
    max_memory: u64,
}

impl TreeReader {
    fn push(&mut self, parsed: Node) -> Result<(), ErrorKind> {
        let bytes = size_of_val(&self.nodes[..]) as u64;
        if bytes > self.max_memory
            || self.nodes.try_reserve(1).and(self.is_referenced.try_reserve(1)).is_err()
        {
            return Err(PlaneError::OutOfMemory { limit: self.max_memory }.into());
        }
        self.nodes.push(parsed);
        self.is_referenced.push(false);
        Ok(())
    }

    fn node(
        &mut self,
        (level, numbers): (u32, [u64; 4]),
        metadata: &mut Metadata,
    ) -> Result<Node, ErrorKind> {
        let mut quarters = [Node::Empty; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers) {
            *quarter = match level {
                1 => Node::Small { level: 0, bits: self.states.is_alive(number, metadata)?.into() },
                _ => self.quarter(number, level)?,
            };
        }
        if level > LEAF_LEVEL {
            let quarters = quarters.map(|quarter| self.build(quarter));
            return Ok(Node::Large(self.builder.node(level, quarters)?));
        }
        let half = 1 << (level - 1);
        let placed = quarters.iter().zip([0, half, 8 * half, 9 * half]).map(|(quarter, shift)| {
            if let Node::Small { bits, .. } = quarter { bits << shift } else { 0 }
        });
        Ok(Node::Small { level, bits: placed.sum() })
    }

    /// Looks up node number `child`, and checks that it can be a quarter of a node of `level`.
    fn quarter(&mut self, child: u64, level: u32) -> Result<Node, ErrorKind> {
        let Some(index) = child.checked_sub(1) else { return Ok(Node::Empty) };
        let node = self.nodes.len() + 1;
        let index = usize::try_from(index).ok().filter(|&index| index < self.nodes.len());
        let index = index.ok_or(ErrorKind::ForwardReference { node, child })?;
        self.is_referenced[index] = true;
        match self.nodes[index] {
            parsed @ Node::Small { level: own, .. } if own == level - 1 => Ok(parsed),
            parsed @ Node::Large(large) if large.level() == level - 1 => Ok(parsed),
            _ => Err(ErrorKind::WrongLevel { node, child, level }),
        }
    }

    /// Adds a node to the quadtree. One that is smaller than a leaf is centred in a leaf.
    fn build(&mut self, parsed: Node) -> Macrocell {
        match parsed {
            Node::Empty => Macrocell::EMPTY,
            Node::Small { level, bits } => self.builder.leaf(bits << (9 * (4 - (1 << level) / 2))),
            Node::Large(large) => large,
        }
    }

    fn finish(mut self) -> Result<Quadtree, ErrorKind> {
        let root = self.build(self.nodes.last().copied().unwrap_or(Node::Empty));
        Ok(self.builder.finish(root)?)
    }
}

pub(super) fn write(
    out: &mut Output,
    file: &BoardFile<impl AsRef<Board>>,
) -> Result<(), WriteError> {
    let centred;
    let tree = match file.board.as_ref().world() {
        World::Plane(tree) => tree,
        World::Bounded { grid, .. } => {
            let corner = centred_corner(grid.size());
            centred = Quadtree::from_grid(grid, corner.row, corner.col, u64::MAX);
            centred.as_ref().map_err(|_| WriteError::OutOfMemory)?
        }
    };
    out.line(format_args!("{SIGNATURE} (life {})", env!("CARGO_PKG_VERSION")))?;
    out.line(format_args!("#R {}", rule_spec::format_rule(file.board.as_ref())))?;
    if file.generation > 0 {
        out.line(format_args!("#G {}", file.generation))?;
    }
    CommentPrefixes::RLE.write(out, file)?;
    Ok(tree.for_each_macrocell(|line| -> io::Result<()> {
        push_line(out.buffer()?, line);
        Ok(())
    })?)
}

fn push_line(text: &mut Vec<u8>, line: MacrocellLine) {
    match line {
        MacrocellLine::Leaf(bits) => {
            let rows = 8 - bits.leading_zeros() as usize / 8;
            for row in &bits.to_le_bytes()[..rows] {
                let cells =
                    std::array::from_fn::<_, 8, _>(|col| b".*"[usize::from(row >> col & 1)]);
                push_prefix(text, &cells, 8 - row.leading_zeros() as usize);
                text.push(b'$');
            }
        }
        MacrocellLine::Node { level, quarters } => {
            push_decimal(text, level.into());
            for quarter in quarters {
                text.push(b' ');
                push_decimal(text, quarter);
            }
        }
    }
    text.push(b'\n');
}
