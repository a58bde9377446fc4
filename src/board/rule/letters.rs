//! Hensel's letters, which name each arrangement of neighbours up to rotation and reflection.

use std::sync::LazyLock;

use super::Neighbourhood;
use crate::board::Point;

/// One arrangement for each letter of one to four neighbours. The letters of five to seven are
/// those of three to one, with live and dead neighbours exchanged.
#[rustfmt::skip]
const EXAMPLES: [&[(char, u16)]; 4] = [
    &[('c', 0b100_000_000), ('e', 0b010_000_000)],
    &[
        ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b010_000_010),
        ('k', 0b100_001_000), ('n', 0b100_000_001),
    ],
    &[
        ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
        ('j', 0b110_001_000), ('k', 0b100_001_010), ('n', 0b110_000_100), ('q', 0b110_000_001),
        ('r', 0b110_000_010), ('y', 0b101_000_010),
    ],
    &[
        ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b110_000_110),
        ('j', 0b110_001_010), ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b110_100_001),
        ('r', 0b110_101_000), ('t', 0b111_000_010), ('w', 0b110_001_001), ('y', 0b110_000_101),
        ('z', 0b110_000_011),
    ],
];

const NEIGHBOURS: u16 = 0b111_101_111;

/// The letters for so many neighbours, in alphabetical order, each with an example that has a dead
/// cell in the middle. There are none for 0 and 8.
pub(super) fn letters(count: u32) -> impl Iterator<Item = (char, Neighbourhood)> {
    let (examples, exchanged) = match count as usize {
        count @ 1..=4 => (EXAMPLES[count - 1], 0),
        count @ 5..=7 => (EXAMPLES[7 - count], NEIGHBOURS),
        _ => (&[][..], 0),
    };
    examples.iter().map(move |&(letter, cells)| (letter, Neighbourhood(cells ^ exchanged)))
}

impl Neighbourhood {
    /// The `j` of `3j`. `None` for 0 or 8 neighbours, which have only one arrangement.
    pub(crate) fn letter(self) -> Option<char> {
        static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
            let mut table = [None; 512];
            for (letter, mut block) in (1..=7).flat_map(letters) {
                // Two reflections in turn go through all eight orientations.
                for _ in 0..4 {
                    for reflect in [transpose, mirror] {
                        block = block.transformed(reflect);
                        table[usize::from(block.0)] = Some(letter);
                    }
                }
            }
            table
        });
        LETTERS[usize::from(self.0 & NEIGHBOURS)]
    }
}

pub(super) fn transpose(Point { row, col }: Point) -> Point {
    Point::new(col, row)
}

pub(super) fn mirror(Point { row, col }: Point) -> Point {
    Point::new(row, -col)
}
