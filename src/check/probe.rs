//! Boards that are chosen to show up every known mistake, and to tell them apart.

use std::collections::HashSet;

use super::{
    assignment::{Assignment, Rules, area, map_cells},
    omission::Omission,
    suspects::{RuleFit, Suspects},
};
use crate::board::{Grid, Rule, Size, SizeError, probe::drawn, random::Random};

/// How many generations a program is asked for. Many sleep for a second after each.
pub(crate) const PROBE_GENERATIONS: u64 = 4;

const TALL: &str = "11011 10001 00100 01100 00101 10110 01001 11101";
/// Its first step has a dead cell and a live one with each number of neighbours.
const SQUARE: &str = "00111111 00011101 10110100 00011100 01011100 01011100 01110010 11000011";
/// Dies out in two generations.
const DYING: &str = "000000 010000 001000 000100 000010 000000";

/// Wider than a line of 80 characters.
const LARGE: (u64, u64) = (30, 90);
const MAX_BOARDS: usize = 12;

/// How many cells to try, in all, in the search for a board of some size.
const SEARCH_BUDGET: u64 = 20_000;

/// A board to run a program on.
#[derive(Debug, Clone)]
pub(crate) struct Trial {
    pub(crate) assignment: Assignment,
    /// Whether the file's last line ends in a newline.
    pub(crate) has_last_newline: bool,
    /// Whether it is the board that looks for a limit on the size.
    pub(crate) is_large: bool,
}

impl Trial {
    pub(super) fn with_generations(&self, count: u64) -> Self {
        Self {
            assignment: Assignment { generations: Some(count), ..self.assignment.clone() },
            ..*self
        }
    }
}

/// The first board to give a program.
pub(crate) fn probe(size: Option<Size>) -> Result<Grid, SizeError> {
    size.map_or_else(|| crate::board::probe::probe(None), |size| search(size, 0))
}

/// The boards for a program that was given none, with the rules and the count of `model`.
/// `model` has the board `probe`, and `size` is the size of that if one was chosen.
pub(crate) fn trials(model: &Assignment, size: Option<Size>) -> Result<Vec<Trial>, SizeError> {
    let [second, third, dying] = match size {
        None => [drawn(TALL)?, drawn(SQUARE)?, drawn(DYING)?],
        Some(size) => {
            let diagonal = map_cells(&model.start, |cell| cell.row == cell.col && cell.row < 4);
            [search(size, 1)?, search(size, 2)?, diagonal]
        }
    };
    let first = || model.start.clone();
    let boards = [(first(), true), (second, true), (third, true), (first(), false), (dying, true)];
    let mut boards = Vec::from(boards);
    cover_omissions(&mut boards, &model.rules)?;
    if size.is_none() {
        boards.push((Random::new(0).soup(Size::new(LARGE.0, LARGE.1)?, 0.4)?, true));
    }
    let trial = |(start, has_last_newline): (Grid, bool)| Trial {
        is_large: size.is_none() && start.size().cols() as u64 == LARGE.1,
        assignment: Assignment { start, ..*model },
        has_last_newline,
    };
    Ok(boards.into_iter().map(trial).collect())
}

/// Adds boards like the first, until the first step of one or another shows up each neighbour that
/// could be forgotten.
fn cover_omissions(boards: &mut Vec<(Grid, bool)>, rules: &Rules) -> Result<(), SizeError> {
    let shows =
        |board: &Grid, omission: &Omission| omission.changed_cells(board, rules).next().is_some();
    let mut hidden = Vec::from_iter(
        (0..Omission::COUNT).map(Omission::numbered).filter(|it| it.is_possible(rules)),
    );
    // Where the last newline is missing, another mistake may hide it.
    hidden.retain(|omission| {
        !boards.iter().any(|(board, has_newline)| *has_newline && shows(board, omission))
    });
    let (size, mut random) = (boards[0].0.size(), Random::new(3));
    let tries = (100 * SEARCH_BUDGET / area(&boards[0].0)).min(300);
    while !hidden.is_empty() && boards.len() < MAX_BOARDS {
        let candidates =
            (0..tries).map(|_| random.soup(size, 0.4)).collect::<Result<Vec<_>, _>>()?;
        let count = |board: &Grid| hidden.iter().filter(|omission| shows(board, omission)).count();
        let Some(best) = candidates.into_iter().max_by_key(count).filter(|best| count(best) > 0)
        else {
            break;
        };
        hidden.retain(|omission| !shows(&best, omission));
        boards.push((best, true));
    }
    Ok(())
}

/// The best of some random boards. Any large one will do.
fn search(size: Size, seed: u64) -> Result<Grid, SizeError> {
    let mut random = Random::new(seed);
    let first = random.soup(size, 0.5)?;
    let tries = (SEARCH_BUDGET / area(&first)).min(200);
    let boards: Result<Vec<_>, _> = (0..tries).map(|_| random.soup(size, 0.5)).collect();
    Ok(boards?.into_iter().max_by_key(merit).unwrap_or(first))
}

/// Whether the board keeps changing, how many different first steps the mistakes make of it, and
/// how many cases of the rule come up.
fn merit(start: &Grid) -> (usize, usize, usize) {
    let rules = Rules { rule: Rule::LIFE, wraps: false };
    let assignment = Assignment { start: start.clone(), rules, generations: None };
    let history = std::iter::successors(Some(start.clone()), |grid| Some(rules.step(grid)));
    let history: Vec<_> = history.take(PROBE_GENERATIONS as usize + 2).collect();
    let fit = (history.windows(2).take(PROBE_GENERATIONS as usize))
        .try_fold(RuleFit::default(), |fit, pair| fit.with_step(&pair[0], &pair[1], &rules));
    let steps: HashSet<_> = Suspects::new(&assignment).first_steps().map(|(_, s)| s).collect();
    let changes = history.iter().collect::<HashSet<_>>().len();
    (changes, steps.len(), fit.map_or(0, |fit| fit.cases_seen()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_step_of_a_probe_tells_the_mistakes_apart() {
        for size in [None, Some("6x9"), Some("20x10"), Some("30x40")] {
            let start = probe(size.map(|size| size.parse().unwrap())).unwrap();
            let rules = Rules { rule: Rule::LIFE, wraps: false };
            let assignment = Assignment { start, rules, generations: None };
            let mut steps: Vec<_> = Suspects::new(&assignment).first_steps().collect();
            // Rows that are stored too far apart do no harm on a tall board.
            steps.retain(|(cause, step)| {
                cause.name != "row-stride" || *step != assignment.generation(1)
            });
            for (cause, step) in &steps {
                let is_twin = |(other, same): &(&super::super::mistakes::Cause, Grid)| {
                    same == step && other.name != cause.name
                };
                assert!(!steps.iter().any(is_twin), "{} at {size:?}", cause.name);
                // Only a second step can show that the first was not fed back.
                assert!(*step != assignment.generation(1) || cause.name == "never-advances");
            }
        }
    }

    /// Steps `grid` as a program would that forgets one neighbour in one ninth of the board.
    fn forgetful_step(grid: &Grid, rules: &Rules, place: (i64, i64), offset: (i64, i64)) -> Grid {
        let (rows, cols) = (grid.size().rows() as i64, grid.size().cols() as i64);
        let third = |at: i64, length: i64| i64::from(at > 0) + i64::from(at == length - 1);
        map_cells(grid, |cell| {
            let is_there = (third(cell.row, rows), third(cell.col, cols)) == place;
            let missed = is_there
                && rules.is_alive(grid, cell + crate::board::Point::new(offset.0, offset.1));
            let block = rules.neighbourhood(grid, cell);
            let count = block.neighbours() - u32::from(missed);
            count == 3 || count == 2 && block.is_alive()
        })
    }

    #[test]
    fn the_boards_expose_every_neighbour_of_every_corner_and_edge() {
        let nine = |from: i64| (0..9).map(move |n| (from + n / 3, from + n % 3));
        for size in [None, Some("5x5".parse().unwrap()), Some("20x40".parse().unwrap())] {
            let mut programs = 0;
            for wraps in [false, true] {
                let rules = Rules { rule: Rule::LIFE, wraps };
                let model = Assignment { start: probe(size).unwrap(), rules, generations: None };
                let boards = trials(&model, size).unwrap();
                for (place, offset) in nine(0).flat_map(|place| nine(-1).map(move |it| (place, it)))
                {
                    let is_inside = [place.0 + offset.0, place.1 + offset.1]
                        .iter()
                        .all(|it| (0..3).contains(it));
                    if offset != (0, 0) && (wraps || is_inside) {
                        programs += 1;
                        let mut starts = boards.iter().map(|trial| &trial.assignment.start);
                        let is_caught = starts.any(|start| {
                            forgetful_step(start, &rules, place, offset) != rules.step(start)
                        });
                        assert!(is_caught, "{place:?} {offset:?} {wraps} {size:?}");
                    }
                }
            }
            assert_eq!(programs, 112);
        }
    }

    #[test]
    fn the_square_board_meets_every_case_of_the_rule() {
        assert_eq!(merit(&drawn(SQUARE).unwrap()).2, 18);
    }
}
