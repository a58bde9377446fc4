//! Boards that are chosen to show up every known mistake, and to tell them apart.

use std::collections::HashSet;

use super::{
    assignment::{Assignment, Rules, area, cells, map_cells},
    omission::Omission,
    rule_fit::RuleFit,
    suspects::Suspects,
};
use crate::board::{Grid, Rule, Size, SizeError, probe::drawn, random::Random};

/// How many generations a program is asked for on the first board. Many sleep after each.
pub(crate) const PROBE_GENERATIONS: u64 = 4;

const TALL: &str = "11011 10001 00100 01100 00101 10110 01001 11101";
/// Its first step has a dead cell and a live one with each number of neighbours.
const SQUARE: &str = "00111111 00011101 10110100 00011100 01011100 01011100 01110010 11000011";
/// Dies out in two generations.
const DYING: &str = "000000 010000 001000 000100 000010 000000";

/// Wider than a line of 80 characters.
const LARGE: (u64, u64) = (30, 90);
const MAX_MORE_BOARDS: usize = 10;

/// How many cells to try, in all, in the search for a board of some size.
const SEARCH_BUDGET: u64 = 20_000;

/// A board to run a program on.
#[derive(Debug, Clone)]
pub(crate) struct Trial {
    pub(crate) assignment: Assignment,
    pub(crate) purpose: Purpose,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Cells,
    /// Its file's last line has no newline.
    LastNewline,
    /// It dies out.
    Extinction,
    SizeLimit,
}

impl Trial {
    pub(super) fn count(&self) -> u64 {
        self.assignment.generations.unwrap_or(PROBE_GENERATIONS)
    }

    pub(super) fn with_count(&self, count: u64) -> Self {
        let assignment = Assignment { generations: Some(count), ..self.assignment.clone() };
        Self { assignment, ..*self }
    }
}

pub(super) fn first_board(size: Option<Size>) -> Result<Grid, SizeError> {
    size.map_or_else(|| crate::board::probe::probe(None), |size| search(size, 0))
}

/// The boards for a program that was given none, of `size` if that is stated.
/// Each has its own count: odd, even or of two digits.
pub(crate) fn trials(rules: Rules, size: Option<Size>) -> Result<Vec<Trial>, SizeError> {
    let first = first_board(size)?;
    let [second, third, dying] = match size {
        None => [drawn(TALL)?, drawn(SQUARE)?, drawn(DYING)?],
        Some(size) => {
            let diagonal = map_cells(&first, |cell| cell.row == cell.col && cell.row < 4);
            [search(size, 1)?, search(size, 2)?, diagonal]
        }
    };
    let trial = |start: Grid, count: u64, purpose: Purpose| Trial {
        assignment: Assignment { start, rules, generations: Some(count) },
        purpose,
    };
    let more = cover_gaps([&first, &second, &third], &rules)?;
    let mut trials = vec![
        trial(first.clone(), PROBE_GENERATIONS, Purpose::Cells),
        trial(second, 3, Purpose::Cells),
        trial(third, 11, Purpose::Cells),
        trial(first, 2, Purpose::LastNewline),
        trial(dying, 5, Purpose::Extinction),
    ];
    trials.extend(more.into_iter().map(|board| trial(board, 2, Purpose::Cells)));
    if size.is_none() {
        let large = Random::new(0).soup(Size::new(LARGE.0, LARGE.1)?, 0.4)?;
        trials.push(trial(large, 2, Purpose::SizeLimit));
    }
    Ok(trials)
}

/// What the first step of a board can put to the test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Check {
    /// The [`Omission`] of this number.
    Neighbour(usize),
    /// A dead or a live cell with so many neighbours.
    Case(bool, u32),
}

fn checks_of(board: &Grid, rules: &Rules) -> HashSet<Check> {
    let blocks = cells(board).map(|cell| rules.neighbourhood(board, cell));
    let cases = blocks.map(|block| Check::Case(block.is_alive(), block.neighbours()));
    let shows =
        |&number: &usize| Omission::numbered(number).changed_cells(board, rules).next().is_some();
    cases.chain((0..Omission::COUNT).filter(shows).map(Check::Neighbour)).collect()
}

/// More boards of the first one's size, until each check that such a board can make is made.
fn cover_gaps(boards: [&Grid; 3], rules: &Rules) -> Result<Vec<Grid>, SizeError> {
    const DENSITIES: [f64; 6] = [0.4, 0.4, 0.3, 0.5, 0.8, 0.15];
    let mut made: HashSet<Check> =
        boards.iter().flat_map(|board| checks_of(board, rules)).collect();
    let mut random = Random::new(3);
    let mut candidates = Vec::new();
    let tries = (10 * SEARCH_BUDGET / area(boards[0])).min(600) as usize;
    for &density in DENSITIES.iter().cycle().take(tries) {
        let board = random.soup(boards[0].size(), density)?;
        candidates.push((checks_of(&board, rules), board));
    }
    let mut more = Vec::new();
    while more.len() < MAX_MORE_BOARDS {
        let best = candidates.iter().max_by_key(|(checks, _)| checks.difference(&made).count());
        let Some((checks, board)) = best.filter(|(checks, _)| !checks.is_subset(&made)) else {
            break;
        };
        made.extend(checks);
        more.push(board.clone());
    }
    Ok(more)
}

/// The best of some random boards. Any large one will do.
fn search(size: Size, seed: u64) -> Result<Grid, SizeError> {
    let mut random = Random::new(seed);
    let first = random.soup(size, 0.5)?;
    let tries = (SEARCH_BUDGET / area(&first)).min(200);
    let boards: Result<Vec<_>, _> = (0..tries).map(|_| random.soup(size, 0.5)).collect();
    Ok(boards?.into_iter().max_by_key(usefulness).unwrap_or(first))
}

/// How good a board is at showing mistakes. The first count matters most.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Usefulness {
    different_generations: usize,
    /// Of those that the mistakes make.
    different_first_steps: usize,
    cases_of_the_rule: usize,
}

fn usefulness(start: &Grid) -> Usefulness {
    let rules = Rules { rule: Rule::LIFE, wraps: false };
    let assignment = Assignment { start: start.clone(), rules, generations: None };
    let history = std::iter::successors(Some(start.clone()), |grid| Some(rules.step(grid)));
    let history: Vec<Grid> = history.take(PROBE_GENERATIONS as usize + 2).collect();
    let mut steps = history.windows(2).take(PROBE_GENERATIONS as usize);
    let fit =
        steps.try_fold(RuleFit::default(), |fit, pair| fit.with_step(&pair[0], &pair[1], &rules));
    let first_steps: HashSet<Grid> =
        Suspects::new(&assignment).first_steps().map(|(_, step)| step).collect();
    Usefulness {
        different_generations: history.iter().collect::<HashSet<&Grid>>().len(),
        different_first_steps: first_steps.len(),
        cases_of_the_rule: fit.map_or(0, |fit| fit.cases_seen()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_step_of_a_probe_tells_the_mistakes_apart() {
        for size in [None, Some("6x9"), Some("20x10"), Some("30x40")] {
            let start = first_board(size.map(|size| size.parse().unwrap())).unwrap();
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
                let boards = trials(rules, size).unwrap();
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
        assert_eq!(usefulness(&drawn(SQUARE).unwrap()).cases_of_the_rule, 18);
    }
}
