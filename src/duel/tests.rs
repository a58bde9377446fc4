use super::{computer::choose_flip, rules::CELLS, *};
use crate::board::random::Random;

/// Positions from the first turn to the last, reached by random flips.
fn positions(count: usize) -> Vec<Position> {
    let (mut random, mut positions) = (Random::new(1), Vec::new());
    while positions.len() < count {
        let mut position = Position::random_start(&mut || random.next());
        while position.outcome().is_none() {
            positions.push(position);
            position = position.after_turn(random.next() as usize % CELLS);
        }
    }
    positions
}

/// What the side to move can be sure of after `depth` turns, with every line of play tried.
fn minimax(position: Position, depth: u32) -> i32 {
    let side = position.side_to_move();
    let win = 5000 - position.turns() as i32;
    match position.outcome() {
        Some(Outcome::Won(winner)) => {
            if winner == side {
                win
            } else {
                -win
            }
        }
        None if depth > 0 => {
            (0..CELLS).map(|cell| -minimax(position.after_turn(cell), depth - 1)).max().unwrap()
        }
        _ => position.count(side) as i32 - position.count(side.other()) as i32,
    }
}

#[test]
fn the_top_level_flips_as_well_as_trying_everything_would() {
    let mut random = Random::new(2);
    // With three turns left, trying everything is a million positions.
    let endings = positions(600).into_iter().filter(|position| position.turns() == TURNS - 3);
    let endings: Vec<_> = endings.take(2).collect();
    assert_eq!(endings.len(), 2);
    for position in endings {
        let cell = choose_flip(position, TOP_LEVEL, &mut || random.next());
        assert_eq!(-minimax(position.after_turn(cell), 2), minimax(position, 3));
    }
}

#[test]
fn a_start_is_lively_and_the_same_for_both_sides() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let start = Position::random_start(&mut || random.next());
        let cells = start.rows("").concat();
        let turned: String = cells.chars().rev().collect();
        assert_eq!(cells, turned.replace('X', "o").replace('O', "X").replace('o', "O"));
        assert!(cells.matches('X').count() >= 10);
        assert_eq!(Position::parse_start(&cells), Some(start));
    }
}
