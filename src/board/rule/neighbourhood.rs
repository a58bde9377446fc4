//! A cell and its eight neighbours, which is all that a rule looks at.

use std::sync::LazyLock;

use crate::board::Point;

/// Which cells of a 3×3 block are alive.
///
/// The bits are in reading order from the highest, as in Golly's `MAP` notation:
///
/// ```text
///     8 7 6
///     5 4 3
///     2 1 0
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Neighbourhood(pub(crate) u16);

impl Neighbourhood {
    pub(crate) const COUNT: u16 = 1 << 9;
    pub(crate) const CENTRE: u16 = 0b000_010_000;

    /// The block that has `centre` in the middle.
    pub(crate) fn around(centre: Point, mut is_alive: impl FnMut(Point) -> bool) -> Self {
        Self(centre.neighbourhood().fold(0, |bits, cell| bits << 1 | u16::from(is_alive(cell))))
    }

    /// The block with these cells alive, in reading order.
    pub(crate) fn of(cells: [bool; 9]) -> Self {
        Self(cells.iter().fold(0, |bits, &alive| bits << 1 | u16::from(alive)))
    }

    /// Which cells are alive, in reading order.
    pub(crate) fn cells(self) -> [bool; 9] {
        std::array::from_fn(|index| self.0 >> (8 - index) & 1 == 1)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT).map(Self)
    }

    /// Whether the cell in the middle is alive.
    pub(crate) const fn is_alive(self) -> bool {
        self.0 & Self::CENTRE != 0
    }

    /// How many of the eight cells around the middle are alive.
    pub(crate) const fn neighbours(self) -> u32 {
        (self.0 & !Self::CENTRE).count_ones()
    }

    /// The block with every cell outside `shape` dead.
    pub(crate) const fn within(self, shape: Shape) -> Self {
        Self(self.0 & shape.full_block().0)
    }

    /// The block after one of the square's rotations or reflections about the origin.
    pub(super) fn transformed(self, transform: impl Fn(Point) -> Point) -> Self {
        Self::around(Point::ORIGIN, |cell| {
            let Point { row, col } = transform(cell);
            self.0 >> (4 - 3 * row - col) & 1 == 1
        })
    }
}

/// Which of the eight cells around the middle count as its neighbours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    /// The four that share a side with it.
    VonNeumann,
    /// All but the north-east and the south-west, which makes the square grid a hexagonal one.
    Hexagonal,
    /// All eight.
    Moore,
}

impl Shape {
    /// Each has all the cells of the one before.
    pub(super) const ALL: [Self; 3] = [Self::VonNeumann, Self::Hexagonal, Self::Moore];

    /// The block in which the cell in the middle and all its neighbours are alive.
    const fn full_block(self) -> Neighbourhood {
        Neighbourhood(match self {
            Self::VonNeumann => 0b010_111_010,
            Self::Hexagonal => 0b110_111_011,
            Self::Moore => 0b111_111_111,
        })
    }

    pub(crate) const fn neighbours(self) -> u32 {
        self.full_block().neighbours()
    }

    /// What follows the counts in a rule.
    pub(super) const fn suffix(self) -> &'static str {
        match self {
            Self::VonNeumann => "V",
            Self::Hexagonal => "H",
            Self::Moore => "",
        }
    }

    /// The blocks that have live cells only within this shape, in the order of a `MAP` rule's bits.
    pub(super) fn blocks(self) -> impl Iterator<Item = Neighbourhood> {
        // Each cell's bit, from the one that counts least. Golly's hexagonal rows go upwards.
        let bits: &[u16] = match self {
            Self::VonNeumann => &[1, 3, 4, 5, 7],
            Self::Hexagonal => &[7, 8, 3, 4, 5, 0, 1],
            Self::Moore => &[0, 1, 2, 3, 4, 5, 6, 7, 8],
        };
        (0..1 << bits.len()).map(move |index: u16| {
            Neighbourhood((0..).zip(bits).map(|(digit, bit)| (index >> digit & 1) << bit).sum())
        })
    }
}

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
