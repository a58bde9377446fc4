//! Golly's macrocell format: a quadtree, one node to a line, children first and the root last.
//!
//! A line is an 8×8 leaf in `.`, `*` and `$`, or `level nw ne sw se`, which refers to earlier
//! lines by their number from 1. Files with more than two states have no leaves, and go down to
//! level 1, whose quarters are states.

use std::io;

use super::{
    board_file::BoardFile,
    error::{ErrorKind, ReadError, WriteError, fault, unexpected},
    format::Format,
    header::Header,
    notes::Notes,
    output::{CommentPrefixes, Output, push_decimal, push_prefix},
    overrides::{Overrides, centred_corner},
    rule_spec::{self, States},
    scan::{first_line, is_space, trim},
};
use crate::board::{
    Board, Macrocell, MacrocellBuilder, MacrocellLine, PlaneError, Quadtree, World,
};

const SIGNATURE: &str = "[M2]";
const LEAF_LEVEL: u32 = 3;

pub(super) fn is_signature(line: &str) -> bool {
    line.starts_with(SIGNATURE)
}

pub(super) fn read(text: &str, overrides: &Overrides) -> Result<BoardFile, ReadError> {
    let mut header = Header::default();
    let (mut root, below_signature) = first_line(header.read_until(text, is_signature)?);
    let nodes = header.read_comments(below_signature)?;
    let rule_spec = header.rule_spec(overrides)?;
    let mut tree = TreeReader {
        builder: MacrocellBuilder::new(overrides.max_memory),
        nodes: Vec::new(),
        is_referenced: Vec::new(),
        states: rule_spec.states,
        max_memory: overrides.max_memory,
    };
    for line in nodes.lines().map(trim).filter(|line| !line.is_empty()) {
        if header.read_comment(line)? {
            continue;
        }
        let node = if line.starts_with(['.', '*', '$']) {
            Node::Small { level: LEAF_LEVEL, bits: read_leaf(line)? }
        } else {
            tree.node(read_numbers(line)?, &mut header.notes).map_err(|kind| fault(line, kind))?
        };
        tree.push(node)?;
        root = line;
    }
    if tree.is_referenced.iter().rev().skip(1).any(|&is_referenced| !is_referenced) {
        header.notes.warn("some nodes are not part of the last one, so the file may be cut short");
    }
    let board = tree.finish().and_then(|tree| rule_spec.board(tree));
    Ok(header.into_file(board.map_err(|kind| fault(root, kind))?, Format::Macrocell, overrides))
}

/// A bit for each live cell, at `8 * row + col`.
fn read_leaf(line: &str) -> Result<u64, ReadError> {
    const EXPECTED: &str = "a leaf of at most 8 rows of 8 cells, in `.`, `*` and `$`";
    let (mut bits, mut row, mut col) = (0, 0, 0);
    for (offset, c) in line.char_indices() {
        match c {
            '$' if row < 8 => (row, col) = (row + 1, 0),
            '.' | '*' if row < 8 && col < 8 => {
                bits |= u64::from(c == '*') << (8 * row + col);
                col += 1;
            }
            _ => return Err(unexpected(&line[offset..offset + c.len_utf8()], EXPECTED)),
        }
    }
    Ok(bits)
}

fn read_numbers(line: &str) -> Result<(u32, [u64; 4]), ReadError> {
    let mut words = line.split(is_space).filter(|word| !word.is_empty());
    let mut numbers = || {
        let level = words.next()?.parse().ok().filter(|&level| level > 0)?;
        let mut quarter = || words.next()?.parse().ok();
        let quarters = [quarter()?, quarter()?, quarter()?, quarter()?];
        words.next().is_none().then_some((level, quarters))
    };
    numbers().ok_or_else(|| unexpected(line, "a leaf, or a node: `level nw ne sw se`"))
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
        notes: &mut Notes,
    ) -> Result<Node, ErrorKind> {
        let mut quarters = [Node::Empty; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers) {
            *quarter = match level {
                1 => Node::Small { level: 0, bits: self.states.is_alive(number, notes)?.into() },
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
