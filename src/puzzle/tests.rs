use super::*;
use crate::{
    board::random::Random,
    oracle::{self, LIFE, World},
    text::date::Date,
};

/// The score by the definition, remembering every generation.
fn oracle_score(puzzle: &Puzzle, flips: Flips) -> Option<u32> {
    let world = World::Dead(puzzle.size.rows() as i64, puzzle.size.cols() as i64);
    let flipped = flips.iter().map(|cell| (cell.row as i64, cell.col as i64)).collect();
    let mut cells = &oracle::cells(&puzzle.rows(&Flips::default(), 0).join("/")) ^ &flipped;
    let mut seen = Vec::new();
    while !seen.contains(&cells) {
        if puzzle.goal == Goal::Snuff && cells.is_empty() {
            return Some(seen.len() as u32);
        }
        let next = oracle::step(&cells, world, LIFE);
        seen.push(std::mem::replace(&mut cells, next));
    }
    (puzzle.goal == Goal::Outlast).then_some(seen.len() as u32)
}

fn days() -> impl Iterator<Item = Date> {
    (1..=12)
        .flat_map(|month| (1..=28).map(move |day| format!("2027-{month}-{day}").parse().unwrap()))
}

#[test]
fn the_score_is_the_oracles_on_random_boards_of_every_size() {
    let mut random = Random::new(7);
    for (rows, cols, goal) in
        (0..512).map(|n| (n % 8 + 1, n / 8 % 8 + 1, [Goal::Snuff, Goal::Outlast][n as usize / 256]))
    {
        let size = Size::new(rows, cols).unwrap();
        let start = Bitboard(random.next() & Bitboard::all(size).0);
        let puzzle = Puzzle { size, start, goal, ..course()[0].clone() };
        let mut flips = Flips::default();
        flips
            .toggle(&puzzle, (random.next() % rows + 1).into(), (random.next() % cols + 1).into())
            .unwrap();
        assert_eq!(
            puzzle.score(&flips).score,
            oracle_score(&puzzle, flips),
            "{:?}",
            puzzle.rows(&Flips::default(), 0)
        );
    }
}

#[test]
fn every_stated_par_is_the_best_of_all_ways_to_flip_and_needs_a_flip() {
    for puzzle in course() {
        let solution = puzzle.solve();
        assert_eq!(solution.score, puzzle.known_par(), "{}", puzzle.name);
        assert_eq!(
            oracle_score(puzzle, solution.answers[0]),
            puzzle.known_par(),
            "{}",
            puzzle.name
        );
        assert_ne!(oracle_score(puzzle, Flips::default()), puzzle.known_par(), "{}", puzzle.name);
    }
}

#[test]
fn the_solver_finds_every_best_answer() {
    let size = Size::new(2, 3).unwrap();
    let puzzle = Puzzle {
        size,
        start: Bitboard(0b11_0000_0101),
        max_flips: 3,
        goal: Goal::Outlast,
        ..course()[0].clone()
    };
    let subsets = (0..64)
        .map(|bits| Flips(Bitboard(bits & 7 | (bits >> 3) << 8)))
        .filter(|flips| flips.len() <= 3);
    let scores: Vec<_> = subsets.map(|flips| oracle_score(&puzzle, flips)).collect();
    let best = *scores.iter().max().unwrap();
    let solution = puzzle.solve();
    assert_eq!(
        (solution.score, solution.answers.len()),
        (best, scores.iter().filter(|&&score| score == best).count())
    );
}

#[test]
fn following_the_hints_leads_to_par() {
    for puzzle in course().iter().filter(|puzzle| puzzle.max_flips < 3) {
        let mut flips = Flips::default();
        while let [Cell { row, col }] = puzzle.hint(flips, 3).cells[..] {
            flips.toggle(puzzle, row as i128 + 1, col as i128 + 1).unwrap();
        }
        assert_eq!(oracle_score(puzzle, flips), puzzle.known_par(), "{}", puzzle.name);
    }
}

#[test]
fn each_hint_says_more_than_the_last_and_the_first_two_name_no_cell() {
    for puzzle in course().iter().filter(|puzzle| puzzle.max_flips < 3) {
        let [first, second, third, fourth] =
            [1, 2, 3, 4].map(|n| puzzle.hint(Flips::default(), n).cells);
        assert!(
            first.len() > second.len() && second.len() > 1 && third.len() == 1,
            "{}",
            puzzle.name
        );
        assert!(second.iter().all(|cell| first.contains(cell)) && second.contains(&third[0]));
        let flips = Flips(fourth.into_iter().collect());
        assert_eq!(oracle_score(puzzle, flips), puzzle.known_par(), "{}", puzzle.name);
    }
}

#[test]
fn every_daily_can_be_solved_and_is_worth_a_flip() {
    let mut boards = std::collections::HashSet::new();
    for puzzle in days().map(daily) {
        let untouched = puzzle.score(&Flips::default()).score;
        assert!(puzzle.goal.rank(puzzle.solve().score, untouched).is_lt(), "{}", puzzle.name);
        assert!(boards.insert(puzzle.rows(&Flips::default(), 0)));
    }
}
