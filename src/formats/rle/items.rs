//! Reads the items that follow the header: 16 bytes at a time where possible, else one by one.

use fearless_simd::{Level, Simd, dispatch};

use super::{block, builder::BoardBuilder};
use crate::formats::{
    error::{ErrorKind, ReadError, fault, quoted},
    notes::Notes,
    rule_spec::States,
    scan::{first_line, is_space},
};

/// The plane is this many cells across.
const MAX_COUNT: u64 = (1 << 63) + 1;

/// Reads the items up to `!` into `builder`, and returns what follows it.
pub(super) fn read<'a>(
    mut text: &'a str,
    builder: &mut BoardBuilder,
    states: States,
    notes: &mut Notes,
) -> Result<&'a str, ReadError> {
    let mut reader = Reader { builder, states, notes, count: 0 };
    loop {
        let place = |offset: usize| &text[text.floor_char_boundary(offset)..];
        match reader.read(text).map_err(|(offset, kind)| fault(place(offset), kind))? {
            Stop::End { offset } => return Ok(&text[offset + 1..]),
            Stop::Comment { offset } => {
                let (line, rest) = first_line(&text[offset + 1..]);
                let marked = line.strip_prefix(['C', 'c']).filter(|rest| rest.starts_with(' '));
                reader.notes.add_comment(marked.unwrap_or(line));
                text = rest;
            }
            Stop::OutOfText => {
                notes.warn("the pattern does not end in `!`, so the file may be cut short");
                return Ok("");
            }
        }
    }
}

enum Stop {
    End { offset: usize },
    Comment { offset: usize },
    OutOfText,
}

struct Reader<'a> {
    builder: &'a mut BoardBuilder,
    states: States,
    notes: &'a mut Notes,
    /// The digits since the last tag, or 0 if there are none.
    count: u64,
}

impl Reader<'_> {
    /// An error is returned together with its offset in `text`.
    fn read(&mut self, text: &str) -> Result<Stop, (usize, ErrorKind)> {
        let (level, mut start) = (Level::new(), 0);
        while start < text.len() {
            start = dispatch!(level, simd => self.read_blocks(simd, text.as_bytes(), start))?;
            let end = text.ceil_char_boundary(start + block::LENGTH);
            for (offset, c) in text[start..end].char_indices() {
                match c {
                    '!' => return Ok(Stop::End { offset: start + offset }),
                    '#' => return Ok(Stop::Comment { offset: start + offset }),
                    _ => self.read_character(c).map_err(|kind| (start + offset, kind))?,
                }
            }
            start = end;
        }
        Ok(Stop::OutOfText)
    }

    /// Decodes blocks from `start` until one needs the slow path, and returns where that one
    /// starts.
    #[inline(always)]
    fn read_blocks(
        &mut self,
        simd: impl Simd,
        text: &[u8],
        mut start: usize,
    ) -> Result<usize, (usize, ErrorKind)> {
        let block_at = |start: usize| text.get(start.checked_sub(1)?..)?.first_chunk();
        // A block looks back one byte, so it cannot follow a count of several digits.
        if block_at(start).is_none_or(|block| block::digit(block[0]) != self.count) {
            return Ok(start);
        }
        while let Some(block) = block_at(start)
            && let (bits, count @ ..=64) = block::decode(simd, block)
            && self.builder.try_add_bits(bits, count).map_err(|kind| (start, kind))?
        {
            start += block::LENGTH;
        }
        self.count = block::digit(text[start - 1]);
        Ok(start)
    }

    #[inline]
    fn read_character(&mut self, c: char) -> Result<(), ErrorKind> {
        let alive = match c {
            '0'..='9' => return self.add_digit(u64::from(c) - u64::from('0')),
            'b' | '.' => false,
            'o' | 'A' => true,
            '$' => {
                let rows = self.take_count();
                self.builder.move_down(rows);
                return Ok(());
            }
            // States above 24 have two-letter tags, which start with one of these.
            'p'..='y' if self.states == States::Any => {
                return self.states.is_alive(25, self.notes).map(drop);
            }
            'x' | 'y' | 'z' => true,
            'B'..='X' if self.states != States::Two => {
                self.states.is_alive(u64::from(c) - u64::from('A') + 1, self.notes)?
            }
            _ if is_space(c) => return Ok(()),
            _ => {
                let expected = "a count, `b` (dead), `o` (alive), `$` or `!`";
                return Err(ErrorKind::Unexpected { found: quoted(&c.to_string()), expected });
            }
        };
        let count = self.take_count();
        self.builder.add_run(alive, count)
    }

    fn add_digit(&mut self, digit: u64) -> Result<(), ErrorKind> {
        self.count = self.count.saturating_mul(10).saturating_add(digit);
        match self.count {
            0 => self.notes.warn("a 0 at the start of a count was ignored, as Golly ignores it"),
            1..=MAX_COUNT => {}
            _ => return Err(ErrorKind::CountTooLarge),
        }
        Ok(())
    }

    fn take_count(&mut self) -> u64 {
        std::mem::take(&mut self.count).max(1)
    }
}
