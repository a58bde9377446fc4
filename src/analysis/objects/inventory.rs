//! The objects on any board at any generation, settled or not, within a bound on the work.

use std::{collections::BTreeSet, rc::Rc};

use super::{
    Cycle, Habitat, Object,
    cells::{Cell, bounds_of, holds},
    effort::Effort,
    grouping::Grouping,
    laboratory::Laboratory,
    meeting::{FOR_EVER, SOON},
};
use crate::engine::{
    Progress,
    board::{Board, Rectangle},
};

/// How far past its seams a torus is unrolled, at most.
const UNROLLED: u64 = 64;

/// How hard to look for objects.
#[derive(Debug, Clone, Copy)]
pub(in crate::analysis) struct Search {
    pub(super) most_cells: u128,
    effort: u64,
    /// The period of the whole board, if it is known to have one.
    pub(in crate::analysis) period: Option<u64>,
}

impl Search {
    /// For someone who is waiting at a prompt.
    pub(in crate::analysis) const QUICK: Self =
        Self { most_cells: 1 << 18, effort: 1 << 25, period: None };
    pub(in crate::analysis) const THOROUGH: Self =
        Self { most_cells: 1 << 21, effort: 1 << 28, period: None };

    fn longest_period(self) -> u64 {
        self.period.map_or(64, |period| period.min(4096))
    }
}

/// The objects that were found on a board.
pub(in crate::analysis) struct Inventory {
    pub(in crate::analysis) objects: Vec<Object>,
    /// Whether every other cell was tried, and found to be part of none.
    pub(in crate::analysis) is_thorough: bool,
}

impl Inventory {
    /// `None` if there are too many cells, or if empty space comes alive and so parts nothing.
    pub(in crate::analysis) fn of(
        board: &Board,
        search: Search,
        progress: &Progress,
    ) -> Option<Self> {
        if board.population() > search.most_cells || board.rule().has_b0() {
            return None;
        }
        let cells: Vec<Cell> = board.live_cells().collect();
        let laboratory =
            |habitat| Laboratory::new(board.rule(), habitat, Effort::new(search.effort, progress));
        match Habitat::of(board) {
            Habitat::Torus(all) => on_a_torus(cells, all, laboratory(Habitat::Open), search),
            habitat => on_the_flat(&cells, laboratory(habitat), search),
        }
    }

    pub(in crate::analysis) fn population(&self) -> u128 {
        self.objects.iter().map(|object| object.cycle.phases[0].len() as u128).sum()
    }
}

fn on_the_flat(cells: &[Cell], laboratory: Laboratory, search: Search) -> Option<Inventory> {
    // On a board that repeats, a ship that will meet something is a part of an oscillator.
    let times = if search.period.is_some() { FOR_EVER } else { SOON };
    let mut grouping = Grouping::new(cells, laboratory, search.longest_period()).ok()?;
    let is_thorough = grouping.find_objects(bounds_of(cells), &times).ok()?;
    let mut inventory = Inventory { objects: grouping.undisturbed_objects(), is_thorough };
    if search.period.is_some()
        && inventory.population() < cells.len() as u128
        && let Ok(Some(objects)) = grouping.laboratory.identify(cells, search.longest_period())
    {
        inventory.objects = objects;
    }
    Some(inventory)
}

/// Unrolls the torus past its seams, and counts the objects that start on the board itself.
fn on_a_torus(
    cells: Vec<Cell>,
    all: Rectangle,
    laboratory: Laboratory,
    search: Search,
) -> Option<Inventory> {
    let margin = UNROLLED.min(4 * all.longer_side());
    let unrolled = unroll(&cells, all, margin, search)?;
    let mut grouping = Grouping::new(&unrolled, laboratory, search.longest_period()).ok()?;
    let is_thorough = grouping.find_objects(all.grown(margin / 2), &SOON).ok()?;

    let mut others: BTreeSet<Cell> = cells.into_iter().collect();
    let mut objects = grouping.undisturbed_objects();
    objects.retain(|object| {
        let wrap =
            |(row, col): Cell| (row.rem_euclid(all.bottom + 1), col.rem_euclid(all.right + 1));
        let own: BTreeSet<Cell> = object.cells_at(0).map(wrap).collect();
        let counts = object.cells_at(0).next().is_some_and(|first| holds(all, first))
            && own.len() == object.cycle.phases[0].len()
            && own.is_subset(&others);
        counts && own.iter().all(|cell| others.remove(cell))
    });

    // What is left may reach all the way round, and hold itself up.
    let others: Vec<Cell> = others.into_iter().collect();
    let Laboratory { rule, effort, .. } = &mut grouping.laboratory;
    if !others.is_empty()
        && let Ok(Some(cycle)) =
            Cycle::find(&others, *rule, Habitat::Torus(all), search.longest_period(), effort)
    {
        objects.push(Object { cycle: Rc::new(cycle), origin: (0, 0) });
    }
    Some(Inventory { objects, is_thorough })
}

/// `None` if that makes too many cells, as it can of a thin torus.
fn unroll(cells: &[Cell], all: Rectangle, margin: u64, search: Search) -> Option<Vec<Cell>> {
    let copies = |at: i64, last: i64| {
        let (length, margin) = (last + 1, margin as i64);
        ((at + margin) % length - margin..=last + margin).step_by(length as usize)
    };
    let unrolled = cells.iter().flat_map(|&(row, col)| {
        copies(row, all.bottom)
            .flat_map(move |row| copies(col, all.right).map(move |col| (row, col)))
    });
    let most = 2 * search.most_cells as usize;
    let mut unrolled: Vec<Cell> = unrolled.take(most).collect();
    unrolled.sort_unstable();
    (unrolled.len() < most).then_some(unrolled)
}
