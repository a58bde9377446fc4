//! Counts and names what is on a board.

pub(super) mod apgcode;
mod names;
mod wording;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, HashMap},
    rc::Rc,
};

use super::objects::{Inventory, Object, SearchLimits};
use crate::{
    board::{Board, Rule},
    engine::Progress,
};

/// What is on a board. It displays as a phrase, such as `8 blocks, a boat and a loaf`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Census {
    /// Each kind of object with its count, the commonest first.
    pub(crate) objects: Vec<(String, u64)>,
    /// The live cells that are part of no still life, oscillator or spaceship.
    pub(crate) changing: u128,
    /// The live cells that could not be sorted into objects.
    pub(crate) unnamed: u128,
    /// Whether those were left alone because there were so many.
    pub(crate) too_many: bool,
}

/// What is on any board, at any generation, within a fraction of a second. The board's `period`,
/// if it is known to have one, lets slower objects be named.
pub(crate) fn census(board: &Board, period: Option<u64>) -> Census {
    Census::of_board(board, SearchLimits::quick(period), &Progress::default())
}

impl Census {
    pub(super) fn unnamed(cells: u128) -> Self {
        Self { unnamed: cells, ..Self::default() }
    }

    pub(super) fn of_objects(objects: &[Object], rule: Rule) -> Self {
        // Objects of one shape share a cycle, so a name is worked out once for them all.
        let mut shapes = HashMap::new();
        for Object { cycle, .. } in objects {
            shapes.entry(Rc::as_ptr(cycle)).or_insert((cycle, 0)).1 += 1;
        }
        let mut counts = BTreeMap::new();
        for (cycle, count) in shapes.into_values() {
            *counts.entry(names::name(cycle, rule)).or_default() += count;
        }
        let mut objects: Vec<(String, u64)> = counts.into_iter().collect();
        objects.sort_by_key(|&(_, count)| Reverse(count));
        Self { objects, ..Self::default() }
    }

    /// Like [`census`], with a larger budget.
    pub(super) fn thorough(board: &Board, period: Option<u64>, progress: &Progress) -> Self {
        Self::of_board(board, SearchLimits::thorough(period), progress)
    }

    fn of_board(board: &Board, limits: SearchLimits, progress: &Progress) -> Self {
        let Some(inventory) = Inventory::of(board, limits, progress) else {
            let too_many = !board.rule().has_b0();
            return Self { too_many, ..Self::unnamed(board.population()) };
        };
        let census = Self::of_objects(&inventory.objects, board.rule());
        let others = board.population() - inventory.population();
        if inventory.is_thorough && limits.period.is_none() {
            Self { changing: others, ..census }
        } else {
            Self { unnamed: others, ..census }
        }
    }
}
