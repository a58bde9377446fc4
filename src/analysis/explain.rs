//! What happens to a cell next, and why, in a few words.

use crate::engine::board::{Board, Edges};

type Place = (i64, i64);

/// Such as `3 live neighbours: born`.
pub(crate) fn explain(board: &Board, (row, col): Place) -> String {
    let (alive, count) = (board.is_alive(row, col), live_neighbours(board, (row, col)));
    let survives = |count| board.rule().lives(true, count);
    let outcome = match (alive, board.rule().lives(alive, count)) {
        (false, true) => "born",
        (false, false) => "stays dead",
        (true, true) => "survives",
        (true, false) => match ((0..count).any(survives), (count..=8).any(survives)) {
            (false, true) => "dies of loneliness",
            (true, false) => "dies of overcrowding",
            _ => "dies",
        },
    };
    format!("{count} live neighbour{}: {outcome}", if count == 1 { "" } else { "s" })
}

fn live_neighbours(board: &Board, (row, col): Place) -> u32 {
    const AROUND: [Place; 8] =
        [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
    let is_alive = |(down, across): Place| {
        let (row, col) = wrapped(board, (row.saturating_add(down), col.saturating_add(across)));
        u32::from(board.is_alive(row, col))
    };
    AROUND.into_iter().map(is_alive).sum()
}

/// On a torus, the cell that lies this far along. Elsewhere, the cell itself.
pub(crate) fn wrapped(board: &Board, (row, col): Place) -> Place {
    match board.size().filter(|_| board.edges() == Edges::Wrap) {
        Some(size) => (row.rem_euclid(size.rows() as i64), col.rem_euclid(size.cols() as i64)),
        None => (row, col),
    }
}
