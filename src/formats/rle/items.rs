//! Reads the items that follow the header.
//!
//! In a dense pattern no processor can guess whether a count or a tag comes next, and each wrong
//! guess costs as much as reading several bytes. So a block of bytes is first tried without
//! branches: each byte, with the digit before it, looks up the cells that it adds. Only a block
//! with something unusual in it, such as `$` or a longer count, is read a character at a time.

use super::pen::Pen;
use crate::formats::fault::{Fault, ReadError};
use crate::formats::notes::Notes;
use crate::formats::setting::States;
use crate::formats::source::{Source, is_space};

const BLOCK: usize = 16;
/// The plane is this many cells across.
const LARGEST_COUNT: u64 = (1 << 63) + 1;

/// What a byte adds after a one-digit count, or after none (0): a number of cells in the low
/// byte, and above it their bits.
static STEPS: [[u32; 256]; 10] = steps();
/// More cells than a word holds, which spoils the block.
const UNUSUAL: u32 = 65;
/// The value of each digit, and 0 for any other byte.
static DIGITS: [u8; 256] = digits();

const fn steps() -> [[u32; 256]; 10] {
    let mut table = [[UNUSUAL; 256]; 10];
    let mut digit = 0;
    while digit < 10 {
        let cells = if digit == 0 { 1 } else { digit as u32 };
        let live = ((1 << cells) - 1) << 8 | cells;
        (table[digit][b'b' as usize], table[digit][b'.' as usize]) = (cells, cells);
        (table[digit][b'o' as usize], table[digit][b'A' as usize]) = (live, live);
        table[0][if digit == 0 { b'\n' as usize } else { b'0' as usize + digit }] = 0;
        digit += 1;
    }
    table
}

const fn digits() -> [u8; 256] {
    let mut table = [0; 256];
    let mut digit = 0;
    while digit < 10 {
        table[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    table
}

/// Draws the items up to `!`.
pub(super) fn read(
    source: &mut Source,
    pen: &mut Pen,
    states: States,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let mut reader = Reader { pen, states, notes, count: None };
    while !source.has_ended() {
        let stop = reader.read(source.ahead());
        match stop.map_err(|(offset, fault)| source.place_at(offset).blame(fault))? {
            Stop::End => return Ok(()),
            Stop::Comment { offset } => source.advance(offset).and_then(|()| source.skip_line())?,
            Stop::OutOfText => source.advance(source.ahead().len())?,
        }
    }
    notes.warn("the pattern does not end in `!`, so the file may be cut short");
    Ok(())
}

enum Stop {
    End,
    Comment { offset: usize },
    OutOfText,
}

struct Reader<'a> {
    pen: &'a mut Pen,
    states: States,
    notes: &'a mut Notes,
    /// The digits since the last tag.
    count: Option<u64>,
}

impl Reader<'_> {
    /// A fault comes back with its offset in `text`.
    fn read(&mut self, text: &str) -> Result<Stop, (usize, Fault)> {
        let mut start = 0;
        while start < text.len() {
            if let Some(block) = text.as_bytes()[start..].first_chunk()
                && self.try_block(block).map_err(|fault| (start, fault))?
            {
                start += BLOCK;
                continue;
            }
            let end = text.ceil_char_boundary(start + BLOCK);
            for (offset, c) in text[start..end].char_indices() {
                match c {
                    '!' => return Ok(Stop::End),
                    '#' => return Ok(Stop::Comment { offset: start + offset }),
                    _ => self.read_character(c).map_err(|fault| (start + offset, fault))?,
                }
            }
            start = end;
        }
        Ok(Stop::OutOfText)
    }

    /// Reads the block, unless there is something unusual in it.
    #[inline]
    fn try_block(&mut self, block: &[u8; BLOCK]) -> Result<bool, Fault> {
        let mut digit = match self.count {
            None => 0,
            Some(digit @ 1..=9) => digit as usize,
            Some(_) => return Ok(false),
        };
        let (mut bits, mut cells) = (0u64, 0);
        for &byte in block {
            let step = STEPS[digit.min(9)][usize::from(byte)];
            bits |= u64::from(step >> 8).wrapping_shl(cells);
            cells += step & 0xff;
            digit = DIGITS[usize::from(byte)].into();
        }
        let is_drawn = cells <= 64 && self.pen.try_draw_bits(bits, cells.into())?;
        if is_drawn {
            self.count = (digit != 0).then_some(digit as u64);
        }
        Ok(is_drawn)
    }

    #[inline]
    fn read_character(&mut self, c: char) -> Result<(), Fault> {
        let alive = match c {
            '0'..='9' => return self.add_digit(u64::from(c) - u64::from('0')),
            'b' | '.' => false,
            'o' | 'A' => true,
            '$' => {
                let rows = self.take_count();
                self.pen.move_down(rows);
                return Ok(());
            }
            // These lead the tags of states above 24.
            'p'..='y' if self.states == States::Any => {
                return self.states.is_alive(25, self.notes).map(drop);
            }
            'x' | 'y' | 'z' => true,
            'B'..='X' if self.states != States::Two => {
                self.states.is_alive(u64::from(c) - u64::from('A') + 1, self.notes)?
            }
            _ if is_space(c) => return Ok(()),
            _ => return Err(Fault::stray(c, "a count, `b` (dead), `o` (alive), `$` or `!`")),
        };
        let count = self.take_count();
        self.pen.draw_run(alive, count)
    }

    fn add_digit(&mut self, digit: u64) -> Result<(), Fault> {
        let count = self.count.unwrap_or(0).saturating_mul(10).saturating_add(digit);
        self.count = Some(count);
        if count <= LARGEST_COUNT { Ok(()) } else { Err(Fault::CountTooLarge) }
    }

    fn take_count(&mut self) -> u64 {
        if self.count == Some(0) {
            self.notes.warn("a count of 0 was read as 1, as Golly reads it");
        }
        self.count.take().unwrap_or(1).max(1)
    }
}
