//! Chooses the computer's flips. A level says how far it looks ahead, and how many of the hundred
//! flips, chosen at random, it considers at all. The second makes the steps between levels even.

use super::rules::{CELLS, Outcome, Position, TURNS};

pub(crate) const TOP_LEVEL: u8 = 7;

/// For each level, the turns that it looks ahead and the flips that it considers.
/// The benchmark `ladder` plays each against the one below.
const LEVELS: [(u32, usize); TOP_LEVEL as usize] =
    [(1, 4), (1, 25), (2, 16), (2, 42), (3, 42), (3, 100), (4, 100)];

/// More than any difference in cells.
const WIN: i32 = 1000;
const BEYOND_ANY_VALUE: i32 = 2 * WIN;

/// The cell that `level`, from 1, flips. Of equally good ones it takes any.
pub(crate) fn choose_flip(
    position: Position,
    level: u8,
    random: &mut impl FnMut() -> u64,
) -> usize {
    let (depth, considered) = LEVELS[usize::from(level.clamp(1, TOP_LEVEL) - 1)];
    let mut cells: Vec<usize> = (0..CELLS).collect();
    cells.sort_by_cached_key(|_| random());
    cells.truncate(considered);
    cells.sort_by_cached_key(|&cell| value_now(position.after_turn(cell)));

    let (mut best_cell, mut best) = (cells[0], -BEYOND_ANY_VALUE);
    for cell in cells {
        let value = -search(position.after_turn(cell), depth - 1, -BEYOND_ANY_VALUE, -best);
        if value > best {
            (best_cell, best) = (cell, value);
        }
    }
    best_cell
}

/// What `position` is worth to the side to move, if both play their best for `depth` more turns.
///
/// This is alpha-beta: that side can already get `least` elsewhere, and the other side would not
/// allow more than `most`, so a value outside those need not be exact.
fn search(position: Position, depth: u32, mut least: i32, most: i32) -> i32 {
    if depth == 0 || position.outcome().is_some() {
        return value_now(position);
    }
    let mut cells: [usize; CELLS] = std::array::from_fn(|cell| cell);
    if depth > 1 {
        // Trying the best flips first lets most of the others be skipped.
        cells.sort_by_cached_key(|&cell| value_now(position.after_turn(cell)));
    }
    for cell in cells {
        least = least.max(-search(position.after_turn(cell), depth - 1, -most, -least));
        if least >= most {
            break;
        }
    }
    least
}

/// The lead in cells of the side to move. A win is worth more the sooner it comes.
fn value_now(position: Position) -> i32 {
    let side = position.side_to_move();
    let win = WIN + (TURNS - position.turns()) as i32;
    match position.outcome() {
        Some(Outcome::Won(winner)) if winner == side => win,
        Some(Outcome::Won(_)) => -win,
        _ => position.count(side) as i32 - position.count(side.other()) as i32,
    }
}
