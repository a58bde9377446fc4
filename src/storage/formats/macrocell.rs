//! Golly's macrocell format: a quadtree, one square to a line, children first and the root last.
//!
//! A line is an 8×8 leaf in `.`, `*` and `$`, or `level nw ne sw se`, which refers to earlier
//! lines by their number from 1. Files with more than two states have no leaves, and go down to
//! level 1, whose quarters are states.

use std::io;

use super::fault::{Fault, ReadError, WriteError};
use super::notes::{Markers, Notes};
use super::output::{Output, push_decimal, push_first};
use super::preamble::Preamble;
use super::setting::{self, States};
use super::source::{Source, is_space, trim};
use super::world::Bounds;
use super::{BoardFile, Overrides};
use crate::engine::board::{
    Board, Macrocell, MacrocellBuilder, MacrocellLine, PlaneError, Quadtree, World,
};

pub(super) const SIGNATURE: &str = "[M2]";
const LEAF_LEVEL: u32 = 3;

pub(super) fn read(
    source: &mut Source,
    preamble: &mut Preamble,
    overrides: &Overrides,
) -> Result<Board, ReadError> {
    source.skip_line()?;
    preamble.skip_to_content(source)?;
    let setting = preamble.setting(overrides)?;
    let mut tree = Tree {
        builder: MacrocellBuilder::new(overrides.max_memory),
        squares: Vec::new(),
        is_part: Vec::new(),
        states: setting.states,
        max_memory: overrides.max_memory,
    };
    let mut root_place = source.place();
    while preamble.skip_to_content(source)? {
        root_place = source.place();
        let square = if source.ahead().starts_with(['.', '*', '$']) {
            Square::Small { level: LEAF_LEVEL, bits: read_leaf(source)? }
        } else {
            let numbers = read_numbers(source)?;
            tree.node(numbers, &mut preamble.notes).map_err(|fault| root_place.blame(fault))?
        };
        tree.push(square)?;
        source.skip_line()?;
    }
    if tree.is_part.iter().rev().skip(1).any(|&is_part| !is_part) {
        preamble
            .notes
            .warn("some nodes are not part of the last one, so the file may be cut short");
    }
    let board = tree.finish().and_then(|tree| setting.board(tree));
    board.map_err(|fault| root_place.blame(fault))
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
            _ => return Err(source.place_at(offset).blame(Fault::stray(c, EXPECTED))),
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
enum Square {
    Empty,
    /// At most 8×8, with a bit for each live cell at `8 * row + col`.
    Small {
        level: u32,
        bits: u64,
    },
    Large(Macrocell),
}

/// The squares of the lines read so far.
struct Tree {
    builder: MacrocellBuilder,
    squares: Vec<Square>,
    /// For each square, whether a later one is made of it.
    is_part: Vec<bool>,
    states: States,
    max_memory: u64,
}

impl Tree {
    fn push(&mut self, square: Square) -> Result<(), Fault> {
        let bytes = size_of_val(&self.squares[..]) as u64;
        if bytes > self.max_memory
            || self.squares.try_reserve(1).and(self.is_part.try_reserve(1)).is_err()
        {
            return Err(PlaneError::OutOfMemory { limit: self.max_memory }.into());
        }
        self.squares.push(square);
        self.is_part.push(false);
        Ok(())
    }

    fn node(
        &mut self,
        (level, numbers): (u32, [u64; 4]),
        notes: &mut Notes,
    ) -> Result<Square, Fault> {
        let mut quarters = [Square::Empty; 4];
        for (quarter, number) in quarters.iter_mut().zip(numbers) {
            *quarter = match level {
                1 => Square::Small { level: 0, bits: self.states.is_alive(number, notes)?.into() },
                _ => self.quarter(number, level)?,
            };
        }
        if level > LEAF_LEVEL {
            let quarters = quarters.map(|quarter| self.built(quarter));
            return Ok(Square::Large(self.builder.node(level, quarters)?));
        }
        let half = 1 << (level - 1);
        let placed = quarters.iter().zip([0, half, 8 * half, 9 * half]).map(|(quarter, shift)| {
            if let Square::Small { bits, .. } = quarter { bits << shift } else { 0 }
        });
        Ok(Square::Small { level, bits: placed.sum() })
    }

    /// The square of line `child`, as a quarter of one of `level`.
    fn quarter(&mut self, child: u64, level: u32) -> Result<Square, Fault> {
        let Some(index) = child.checked_sub(1) else { return Ok(Square::Empty) };
        let node = self.squares.len() + 1;
        let index = usize::try_from(index).ok().filter(|&index| index < self.squares.len());
        let index = index.ok_or(Fault::ForwardReference { node, child })?;
        self.is_part[index] = true;
        match self.squares[index] {
            square @ Square::Small { level: own, .. } if own == level - 1 => Ok(square),
            square @ Square::Large(large) if large.level() == level - 1 => Ok(square),
            _ => Err(Fault::WrongLevel { node, child, level }),
        }
    }

    /// A square smaller than a leaf goes in the middle of one.
    fn built(&mut self, square: Square) -> Macrocell {
        match square {
            Square::Empty => Macrocell::EMPTY,
            Square::Small { level, bits } => {
                self.builder.leaf(bits << (9 * (4 - (1 << level) / 2)))
            }
            Square::Large(large) => large,
        }
    }

    fn finish(mut self) -> Result<Quadtree, Fault> {
        let root = self.built(self.squares.last().copied().unwrap_or(Square::Empty));
        Ok(self.builder.finish(root)?)
    }
}

pub(super) fn write(out: &mut Output, file: &BoardFile) -> Result<(), WriteError> {
    let centred;
    let tree = match file.board.world() {
        World::Plane(tree) => tree,
        &World::Bounded { ref grid, wraps } => {
            let (top, left) = Bounds { size: grid.size(), wraps }.corner();
            centred = Quadtree::from_grid(grid, top, left, u64::MAX);
            centred.as_ref().map_err(|_| WriteError::OutOfMemory)?
        }
    };
    out.line(format_args!("{SIGNATURE} (life {})", env!("CARGO_PKG_VERSION")))?;
    out.line(format_args!("#R {}", setting::spell(&file.board)))?;
    Markers::RLE.write(out, file)?;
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
                push_first(text, &cells, 8 - row.leading_zeros() as usize);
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
