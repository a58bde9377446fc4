//! The rules, written as plainly as they can be. Every engine is checked against this.

use std::collections::{BTreeMap, BTreeSet};

/// Live cells, as (row, column).
pub(crate) type Cells = BTreeSet<(i64, i64)>;

/// Where the cells live. Sizes are rows, then columns.
#[derive(Debug, Clone, Copy)]
pub(crate) enum World {
    Plane,
    Dead(i64, i64),
    Torus(i64, i64),
}

/// The neighbour counts for birth, and for survival.
pub(crate) type Rule<'a> = (&'a [u32], &'a [u32]);

pub(crate) const LIFE: Rule = (&[3], &[2, 3]);

/// The generation after `cells`.
pub(crate) fn step(cells: &Cells, world: World, (birth, survival): Rule) -> Cells {
    let mut neighbours: BTreeMap<(i64, i64), u32> = match world {
        World::Plane => cells.iter().map(|&cell| (cell, 0)).collect(),
        World::Dead(rows, cols) | World::Torus(rows, cols) => {
            (0..rows).flat_map(|row| (0..cols).map(move |col| ((row, col), 0))).collect()
        }
    };
    for &(row, col) in cells {
        for (down, across) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]
        {
            let (row, col) = (row + down, col + across);
            let neighbour = match world {
                World::Torus(rows, cols) => (row.rem_euclid(rows), col.rem_euclid(cols)),
                World::Dead(..) if !neighbours.contains_key(&(row, col)) => continue,
                World::Dead(..) | World::Plane => (row, col),
            };
            *neighbours.entry(neighbour).or_default() += 1;
        }
    }
    neighbours
        .retain(|cell, count| if cells.contains(cell) { survival } else { birth }.contains(count));
    neighbours.into_keys().collect()
}

/// The generation `count` after `cells`.
pub(crate) fn run(cells: &Cells, world: World, rule: Rule, count: u64) -> Cells {
    (0..count).fold(cells.clone(), |cells, _| step(&cells, world, rule))
}

/// The generation `count` after `cells` under any rule: `lives` is given a cell's 3×3 block, in
/// reading order, and says whether the cell in the middle is alive next.
pub(crate) fn run_any_rule(
    cells: &Cells,
    world: World,
    lives: impl Fn([bool; 9]) -> bool,
    count: u64,
) -> Cells {
    let block = |(row, col): (i64, i64)| {
        [0, 1, 2, 3, 4, 5, 6, 7, 8].map(|index| (row + index / 3 - 1, col + index % 3 - 1))
    };
    (0..count).fold(cells.clone(), |cells, _| {
        let is_alive = |(row, col): (i64, i64)| match world {
            World::Torus(rows, cols) => {
                cells.contains(&(row.rem_euclid(rows), col.rem_euclid(cols)))
            }
            World::Dead(..) | World::Plane => cells.contains(&(row, col)),
        };
        let candidates: Cells = match world {
            World::Plane => cells.iter().flat_map(|&cell| block(cell)).collect(),
            World::Dead(rows, cols) | World::Torus(rows, cols) => {
                (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))).collect()
            }
        };
        candidates.into_iter().filter(|&cell| lives(block(cell).map(is_alive))).collect()
    })
}

/// The live cells of a picture with one character for each cell, and a line or a `/` for each row.
pub(crate) fn cells(picture: &str) -> Cells {
    let rows = (0..).zip(picture.split(['\n', '/']));
    let cells =
        rows.flat_map(|(row, line)| (0..).zip(line.chars()).map(move |(col, c)| (row, col, c)));
    cells.filter(|&(.., c)| "1XO*".contains(c)).map(|(row, col, _)| (row, col)).collect()
}
