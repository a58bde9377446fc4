//! A growing string of bits, which holds a grid until its size is known.

use crate::formats::error::ErrorKind;

#[derive(Default)]
pub(super) struct Bits {
    words: Vec<u64>,
    len: u64,
}

impl Bits {
    pub(super) fn len(&self) -> u64 {
        self.len
    }

    /// Appends the low `count` bits of `bits`, whose other bits are zero.
    #[inline]
    pub(super) fn push(&mut self, bits: u64, count: u32) -> Result<(), ErrorKind> {
        let (index, shift) = ((self.len / 64) as usize, self.len % 64);
        if self.words.len() < index + 2 {
            self.words.try_reserve(64).map_err(|_| ErrorKind::OutOfMemory)?;
            self.words.extend([0; 64]);
        }
        let bits = u128::from(bits) << shift;
        self.words[index] |= bits as u64;
        self.words[index + 1] |= (bits >> 64) as u64;
        self.len += u64::from(count);
        Ok(())
    }

    /// Takes back the last `count` bits, which are zero.
    pub(super) fn drop_zeros(&mut self, count: u64) {
        self.len -= count;
    }

    /// The 64 bits from `start` on.
    pub(super) fn word_at(&self, start: u64) -> u64 {
        let word = |index: u64| u128::from(self.words.get(index as usize).copied().unwrap_or(0));
        ((word(start / 64 + 1) << 64 | word(start / 64)) >> (start % 64)) as u64
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = bool> {
        (0..self.len).map(|index| self.word_at(index) & 1 == 1)
    }
}
