//! Decodes 16 bytes of RLE at once with SIMD, if they hold only `b`, `o` and one-digit counts.
//!
//! In a dense pattern no processor can guess whether a count or a tag comes next, and each wrong
//! guess costs as much as reading many bytes. So every byte, with the one before it, is turned
//! into a code for the cells that it adds, a whole vector of bytes at once. A table then gives
//! the cells for two codes at a time.

use fearless_simd::{prelude::*, u8x16, u16x8};

pub(super) const LENGTH: usize = 16;

/// A code is a number of cells, with this bit if they are alive.
const ALIVE: u8 = 16;
/// The code for `$`, a count of two digits, or anything else that must be read byte by byte.
const SLOW_PATH: u8 = 31;
const CODES: usize = 32;

/// For two codes: the number of their cells in the low byte, and the cells' bits above it.
static PAIRS: [u32; CODES * CODES] = pairs();

/// The cells of the items in `text[1..]` as bits, and their number. `text[0]` may be the first
/// item's count. A number over 64 means that the block has to be read item by item.
#[inline(always)]
pub(super) fn decode<S: Simd>(simd: S, text: &[u8; LENGTH + 1]) -> (u64, u64) {
    let pairs: u16x8<S> = codes(simd, text).bitcast();
    let (low, high) = (pairs & 0xff, pairs >> 8);
    let (first, second) = if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
    let pairs = first | (second << CODES.ilog2());
    let (mut bits, mut count) = (0u64, 0);
    for pair in pairs.to_array().into_iter().rev() {
        let cells = PAIRS[usize::from(pair) % PAIRS.len()];
        // A wrapping shift uses only the low bits of its amount, which hold the number of cells.
        bits = bits.wrapping_shl(cells) | u64::from(cells >> 8);
        count += cells & 0xff;
    }
    (bits, count.into())
}

/// The value of a digit, and 0 for any other byte.
pub(super) fn digit(byte: u8) -> u64 {
    char::from(byte).to_digit(10).unwrap_or(0).into()
}

#[inline(always)]
fn codes<S: Simd>(simd: S, text: &[u8; LENGTH + 1]) -> u8x16<S> {
    let all = |code| u8x16::splat(simd, code);
    let before = u8x16::from_slice(simd, &text[..LENGTH]);
    let bytes = u8x16::from_slice(simd, &text[1..]);
    let (is_counted, is_count) = ((before - b'1').simd_lt(9), (bytes - b'1').simd_lt(9));
    let is_dead = bytes.simd_eq(b'b') | bytes.simd_eq(b'.');
    let is_live = bytes.simd_eq(b'o') | bytes.simd_eq(b'A');
    let adds_nothing = (is_count | bytes.simd_eq(b'\n')) & !is_counted;
    let count = is_counted.select(before - b'0', all(1));
    is_live
        .select(count | ALIVE, is_dead.select(count, adds_nothing.select(all(0), all(SLOW_PATH))))
}

const fn pairs() -> [u32; CODES * CODES] {
    /// More cells than a word holds, so the caller falls back to reading item by item.
    const TOO_MANY: u32 = 65;
    const fn run(code: usize) -> (u32, u32) {
        let count = (code % ALIVE as usize) as u32;
        (if code >= ALIVE as usize { (1 << count) - 1 } else { 0 }, count)
    }
    let mut table = [TOO_MANY; CODES * CODES];
    let mut index = 0;
    while index < table.len() {
        let ((first, first_count), (second, second_count)) =
            (run(index % CODES), run(index / CODES));
        if first_count < 10 && second_count < 10 {
            table[index] = (first | second << first_count) << 8 | (first_count + second_count);
        }
        index += 1;
    }
    table
}
