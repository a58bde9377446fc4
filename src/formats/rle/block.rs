//! Reads a block of ordinary items without a branch.
//!
//! In a dense pattern no processor can guess whether a count or a tag comes next, and each wrong
//! guess costs as much as reading many bytes. So every byte, with the one before it, is turned
//! into a code for the cells that it adds, in plain arithmetic that the compiler does on a whole
//! block at once. A table then gives the cells for two codes at a time.

pub(super) const LENGTH: usize = 16;

/// A code is a number of cells, with this bit if they are alive.
const ALIVE: u8 = 16;
/// The code for `$`, a count of two digits, or anything else that needs a closer look.
const UNUSUAL: u8 = 31;
const CODES: usize = 32;

/// For two codes: the number of their cells in the low byte, and the cells' bits above it.
static PAIRS: [u32; CODES * CODES] = pairs();

/// The cells of the items in `text[1..]` as bits, and their number. `text[0]` may be the first
/// item's count. A number over 64 means that the block has to be read item by item.
#[inline(never)] // Inlined, it runs out of registers and is a fifth slower.
pub(super) fn cells(text: &[u8; LENGTH + 1]) -> (u64, u64) {
    let (mut bits, mut count) = (0u64, 0);
    for pair in pair_codes(text).into_iter().rev() {
        let cells = PAIRS[usize::from(pair) % PAIRS.len()];
        // A shift heeds only the low bits of its amount, which are the number of cells.
        bits = bits.wrapping_shl(cells) | u64::from(cells >> 8);
        count += cells & 0xff;
    }
    (bits, count.into())
}

/// The value of a digit, and 0 for any other byte.
#[inline]
pub(super) fn digit(byte: u8) -> u8 {
    let value = byte.wrapping_sub(b'0');
    value & all_ones_if(value < 10)
}

#[inline(always)]
fn pair_codes(text: &[u8; LENGTH + 1]) -> [u16; LENGTH / 2] {
    let codes: [u8; LENGTH] = std::array::from_fn(|index| code(text[index], text[index + 1]));
    let pairs: [u16; LENGTH / 2] = bytemuck::cast(codes);
    pairs.map(u16::from_le).map(|pair| (pair & 0xff) + (pair >> 8) * CODES as u16)
}

#[inline]
fn code(before: u8, byte: u8) -> u8 {
    let is_dead = all_ones_if(byte == b'b') | all_ones_if(byte == b'.');
    let is_live = all_ones_if(byte == b'o') | all_ones_if(byte == b'A');
    let adds_nothing = all_ones_if(digit(before) == 0)
        & (all_ones_if(byte == b'\n') | all_ones_if(digit(byte) != 0));
    let is_tag = is_dead | is_live;
    digit(before).max(1) & is_tag | ALIVE & is_live | UNUSUAL & !(is_tag | adds_nothing)
}

#[inline]
fn all_ones_if(condition: bool) -> u8 {
    u8::from(condition).wrapping_neg()
}

const fn pairs() -> [u32; CODES * CODES] {
    /// More cells than a word holds, which spoils the block.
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
