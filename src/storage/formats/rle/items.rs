//! Reads the items that follow the header: a block at once where it can, else one by one.

use fearless_simd::{Level, Simd, dispatch};

use super::block;
use super::pen::Pen;
use crate::storage::formats::fault::{Fault, ReadError};
use crate::storage::formats::notes::Notes;
use crate::storage::formats::setting::States;
use crate::storage::formats::source::{Source, is_space};

/// The plane is this many cells across.
const LARGEST_COUNT: u64 = (1 << 63) + 1;

/// Draws the items up to `!`.
pub(super) fn read(
    source: &mut Source,
    pen: &mut Pen,
    states: States,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let mut reader = Reader { pen, states, notes, count: 0 };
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
    /// The digits since the last tag, or 0 if there are none.
    count: u64,
}

impl Reader<'_> {
    /// A fault comes back with its offset in `text`.
    fn read(&mut self, text: &str) -> Result<Stop, (usize, Fault)> {
        let (level, mut start) = (Level::new(), 0);
        while start < text.len() {
            start = dispatch!(level, simd => self.read_blocks(simd, text.as_bytes(), start))?;
            let end = text.ceil_char_boundary(start + block::LENGTH);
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

    /// Reads from `start` up to the first block with something unusual in it, and returns its start.
    #[inline(always)]
    fn read_blocks(
        &mut self,
        simd: impl Simd,
        text: &[u8],
        mut start: usize,
    ) -> Result<usize, (usize, Fault)> {
        let block_at = |start: usize| text.get(start.checked_sub(1)?..)?.first_chunk();
        // A block sees only the last digit of the count in hand.
        if block_at(start).is_none_or(|block| block::digit(block[0]) != self.count) {
            return Ok(start);
        }
        while let Some(block) = block_at(start)
            && let (bits, count @ ..=64) = block::cells(simd, block)
            && self.pen.try_draw_bits(bits, count).map_err(|fault| (start, fault))?
        {
            start += block::LENGTH;
        }
        self.count = block::digit(text[start - 1]);
        Ok(start)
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
        self.count = self.count.saturating_mul(10).saturating_add(digit);
        match self.count {
            0 => self.notes.warn("a 0 at the start of a count was ignored, as Golly ignores it"),
            1..=LARGEST_COUNT => {}
            _ => return Err(Fault::CountTooLarge),
        }
        Ok(())
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }
}
