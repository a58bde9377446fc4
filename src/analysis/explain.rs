//! Explains in a few words what happens to a cell in the next generation, and why.

use crate::{
    engine::board::{Board, Neighbourhood, Point},
    text::number::counted,
};

/// Such as `3 live neighbours: born`.
pub(crate) fn explain(board: &Board, cell: Point) -> String {
    let is_alive = |Point { row, col }| board.is_alive(row, col);
    let block = Neighbourhood::around(cell, |other| is_alive(board.boundary().wrap(other)));
    let count = block.neighbours();
    let survives = |count| board.rule().counts().is_some_and(|counts| counts.lives(true, count));
    let outcome = match (block.is_alive(), board.rule().lives(block)) {
        (false, true) => "born",
        (false, false) => "stays dead",
        (true, true) => "survives",
        (true, false) => match ((0..count).any(survives), (count..=8).any(survives)) {
            (false, true) => "dies of loneliness",
            (true, false) => "dies of overcrowding",
            _ => "dies",
        },
    };
    format!("{}: {outcome}", counted(count, "live neighbour"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, LIFE, World};

    #[test]
    fn the_explanation_agrees_with_the_oracle_on_every_cell_of_a_torus() {
        let rle = "x = 5, y = 4, rule = B3/S23:T5,4\n2obo$3o$4bo$o2b2o!";
        let board = Board::read(rle.as_bytes()).unwrap();
        let next = oracle::step(&board.live_cells().collect(), World::Torus(4, 5), LIFE);
        for cell in (0..4).flat_map(|row| (0..5).map(move |col| (row, col))) {
            let text = explain(&board, cell.into());
            assert_eq!(text.ends_with("born") || text.ends_with("survives"), next.contains(&cell));
        }
    }

    #[test]
    fn the_explanation_gives_the_reason() {
        let board = Board::read("x = 5, y = 3\n3o$3obo!".as_bytes()).unwrap();
        let text = |row, col| explain(&board, Point::new(row, col));
        assert_eq!(text(-1, 1), "3 live neighbours: born");
        assert_eq!(text(0, 0), "3 live neighbours: survives");
        assert_eq!(text(0, 1), "5 live neighbours: dies of overcrowding");
        assert_eq!(text(1, 4), "0 live neighbours: dies of loneliness");
        assert_eq!(text(-1, -1), "1 live neighbour: stays dead");
    }
}
