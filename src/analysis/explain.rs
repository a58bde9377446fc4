//! Explains in a few words what happens to a cell in the next generation, and why.

use crate::{
    board::{Board, Counts, Neighbourhood, Notation, Point, Shape},
    text::number::counted,
};

/// Such as `3 live neighbours: born`, or `3 live neighbours (3j): born` if their places matter.
pub(crate) fn explain(board: &Board, cell: Point) -> String {
    let is_alive = |Point { row, col }| board.is_alive(row, col);
    let block = Neighbourhood::around(cell, |other| is_alive(board.boundary().wrap(other)));
    let notation = board.rule().notation();
    let outcome = match (block.is_alive(), board.rule().lives(block), notation) {
        (false, true, _) => "born",
        (false, false, _) => "stays dead",
        (true, true, _) => "survives",
        (true, false, Notation::Totalistic(shape, counts)) => {
            death(counts, block.within(shape).neighbours())
        }
        (true, false, _) => "dies",
    };
    format!("{}: {outcome}", neighbours(block, notation))
}

fn death(counts: Counts, count: u32) -> &'static str {
    let survives = |count| counts.lives(true, count);
    match ((0..count).any(survives), (count..=8).any(survives)) {
        (false, true) => "dies of loneliness",
        (true, false) => "dies of overcrowding",
        _ => "dies",
    }
}

/// As much about the neighbours as the rule looks at.
fn neighbours(block: Neighbourhood, notation: Notation) -> String {
    const DIRECTIONS: [&str; 9] = ["NW", "N", "NE", "W", "", "E", "SW", "S", "SE"];
    let live = |shape| counted(block.within(shape).neighbours(), "live neighbour");
    match (notation, block.letter()) {
        (Notation::Isotropic, Some(letter)) => {
            format!("{} ({}{letter})", live(Shape::Moore), block.neighbours())
        }
        (Notation::Isotropic | Notation::Totalistic(Shape::Moore, _), _) => live(Shape::Moore),
        (Notation::Totalistic(shape, _), _) => format!("{} of {}", live(shape), shape.neighbours()),
        (Notation::Map(shape), _) if block.within(shape).neighbours() == 0 => live(shape),
        (Notation::Map(shape), _) => {
            let places = DIRECTIONS.into_iter().zip(block.within(shape).cells());
            let places = places.filter(|&(name, alive)| alive && !name.is_empty());
            format!("Alive at {}", places.map(|(name, _)| name).collect::<Vec<_>>().join(" "))
        }
    }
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

    #[test]
    fn the_explanation_names_what_the_rule_looks_at() {
        for (rule, expected) in [
            ("B3-j/S23", "3 live neighbours (3j): stays dead"),
            ("B3j/S", "3 live neighbours (3j): born"),
            ("B2/S34H", "2 live neighbours of 6: born"),
            ("B3/S23V", "2 live neighbours of 4: stays dead"),
            ("MAPAAD//w", "Alive at N W: born"),
        ] {
            let board = Board::read(format!("rule = {rule}\nb2o$o!").as_bytes()).unwrap();
            assert_eq!(explain(&board, Point::new(1, 1)), expected);
        }
    }
}
