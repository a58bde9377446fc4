//! The rules of a duel. Each side's cells are one `u128`, with cell `row`, `col` at bit
//! `10 * row + col`, so that the computer can try millions of turns a second.

use std::cmp::Ordering;

pub(crate) const SIDE: usize = 10;
pub(crate) const CELLS: usize = SIDE * SIDE;
pub(crate) const TURNS: u32 = 30;

const BOARD: u128 = (1 << CELLS) - 1;
/// Bits 0, 10, 20 and so on.
const FIRST_COLUMN: u128 = BOARD / ((1 << SIDE) - 1);

/// How many cells each side sows, and how many it must keep through the first idle turns.
const SOWN: u32 = 18;
const MIN_CELLS_AT_START: u32 = 10;
const IDLE_TURNS_TRIED: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    X,
    O,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Won(Side),
    Drawn,
}

/// The board, and how many turns have been taken.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Position {
    x: u128,
    o: u128,
    turns: u32,
}

impl Side {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    pub(crate) fn letter(self) -> char {
        match self {
            Self::X => 'X',
            Self::O => 'O',
        }
    }
}

impl Position {
    /// A start that is the same for both sides after a half turn of the board, and is not dying out.
    pub(crate) fn random_start(random: &mut impl FnMut() -> u64) -> Self {
        loop {
            let mut x = 0u128;
            while x.count_ones() < SOWN {
                let (row, col) = (random() as usize % SIDE, random() as usize % (SIDE / 2));
                x |= 1 << (SIDE * row + col);
            }
            let start = Self { x, o: half_turned(x), turns: 0 }.next_generation().next_generation();
            let idle = std::iter::successors(Some(start), |it| Some(it.next_generation()));
            if idle.take(IDLE_TURNS_TRIED + 1).all(|it| it.count(Side::X) >= MIN_CELLS_AT_START) {
                return start;
            }
        }
    }

    /// Reads the rows of a start, with anything between them. `None` unless it is a fair one.
    pub(crate) fn parse_start(text: &str) -> Option<Self> {
        let cells: Vec<char> = text.chars().filter(|c| "XO-".contains(*c)).collect();
        if cells.len() != CELLS {
            return None;
        }
        let bits =
            |letter: char| cells.iter().rfold(0, |bits, &c| bits << 1 | u128::from(c == letter));
        let (x, o) = (bits('X'), bits('O'));
        (x != 0 && o == half_turned(x)).then_some(Self { x, o, turns: 0 })
    }

    /// The rows in `X`, `O` and `-`, with `gap` between the cells.
    pub(crate) fn rows(self, gap: &str) -> Vec<String> {
        let letter = |cell: usize| self.owner(cell).map_or('-', Side::letter).to_string();
        let letters: Vec<String> = (0..CELLS).map(letter).collect();
        letters.chunks(SIDE).map(|row| row.join(gap)).collect()
    }

    pub(crate) fn owner(self, cell: usize) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.cells(side) >> cell & 1 == 1)
    }

    pub(crate) fn count(self, side: Side) -> u32 {
        self.cells(side).count_ones()
    }

    pub(crate) fn turns(self) -> u32 {
        self.turns
    }

    pub(crate) fn side_to_move(self) -> Side {
        if self.turns.is_multiple_of(2) { Side::X } else { Side::O }
    }

    /// One whole turn: a flip, and then a generation.
    pub(crate) fn after_turn(self, cell: usize) -> Self {
        Self { turns: self.turns + 1, ..self.flipped(cell).next_generation() }
    }

    /// A live cell of either side dies, and an empty one goes to the side whose turn it is.
    pub(crate) fn flipped(self, cell: usize) -> Self {
        let bit = 1 << cell;
        if (self.x | self.o) & bit != 0 {
            return Self { x: self.x & !bit, o: self.o & !bit, ..self };
        }
        match self.side_to_move() {
            Side::X => Self { x: self.x | bit, ..self },
            Side::O => Self { o: self.o | bit, ..self },
        }
    }

    pub(crate) fn next_generation(self) -> Self {
        let alive = self.x | self.o;
        let [_, two_or_more, three_or_more, four_or_more] = neighbours_at_least(alive);
        let survivors = alive & two_or_more & !four_or_more;
        let newborn = !alive & three_or_more & !four_or_more & BOARD;
        let [_, has_two_x_parents, ..] = neighbours_at_least(self.x);
        let x = self.x & survivors | newborn & has_two_x_parents;
        Self { x, o: (survivors | newborn) & !x, ..self }
    }

    /// `None` while the duel goes on.
    pub(crate) fn outcome(self) -> Option<Outcome> {
        if self.x != 0 && self.o != 0 && self.turns < TURNS {
            return None;
        }
        Some(match self.count(Side::X).cmp(&self.count(Side::O)) {
            Ordering::Greater => Outcome::Won(Side::X),
            Ordering::Less => Outcome::Won(Side::O),
            Ordering::Equal => Outcome::Drawn,
        })
    }

    fn cells(self, side: Side) -> u128 {
        match side {
            Side::X => self.x,
            Side::O => self.o,
        }
    }
}

/// The places that have at least 1, 2, 3 and 4 of `cells` as neighbours.
fn neighbours_at_least(cells: u128) -> [u128; 4] {
    let (east, west) = (cells << 1 & !FIRST_COLUMN & BOARD, (cells & !FIRST_COLUMN) >> 1);
    let up_and_down = [east, cells, west].map(|row| [row << SIDE, row >> SIDE]);
    let [mut one, mut two, mut three, mut four] = [0; 4];
    for &neighbour in up_and_down.as_flattened().iter().chain(&[east, west]) {
        four |= three & neighbour;
        three |= two & neighbour;
        two |= one & neighbour;
        one |= neighbour;
    }
    [one, two, three, four]
}

fn half_turned(cells: u128) -> u128 {
    cells.reverse_bits() >> (u128::BITS as usize - CELLS)
}
