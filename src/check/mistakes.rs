//! The mistakes that students make, each written out as a short program that makes it.
//!
//! To add one, write its stepper and add an entry to [`CAUSES`]. The order of the entries settles
//! which is named when an output fits several.

use super::{
    assignment::{Rules, cells, dimensions, is_alive, is_on_border, map_cells},
    omission::Omission,
};
use crate::board::{Grid, Neighbourhood, Point, Size};

/// A mistake that can be named.
#[derive(Debug)]
pub(crate) struct Cause {
    /// The word for it in reports, JSON and CSV. It is a promise: never change one.
    pub(crate) name: &'static str,
    /// Completes "the program behaves as if".
    pub(crate) behaviour: &'static str,
    pub(crate) fix: &'static str,
    pub(super) models: &'static [Model],
}

/// One way to make a mistake.
#[derive(Debug)]
pub(super) struct Model {
    /// A sentence on what sets it apart from the other models of its cause.
    pub(super) detail: &'static str,
    /// The board as the program reads it. `None` if the mistake cannot be made on this one.
    pub(super) read: fn(&Grid, &Rules) -> Option<Grid>,
    pub(super) step: fn(&Grid, &Rules) -> Grid,
    /// Whether each step starts from the last one's result, and not from the board again.
    pub(super) feeds_back: bool,
    /// A neighbour that `step` counts, and the program does not.
    pub(super) omission: Option<Omission>,
}

impl Model {
    /// The generation after `grid`, as the program makes it.
    pub(super) fn next(&self, grid: &Grid, rules: &Rules) -> Grid {
        let mut next = (self.step)(grid, rules);
        for cell in self.omission.iter().flat_map(|omission| omission.changed_cells(grid, rules)) {
            let (row, col) = (cell.row as usize, cell.col as usize);
            next.set(row, col, !next.get(row, col));
        }
        next
    }
}

const RIGHT: Model = Model {
    detail: "",
    read: |grid, _| Some(grid.clone()),
    step: |grid, rules| rules.advance(grid, 1),
    feeds_back: true,
    omission: None,
};

const fn stepping(detail: &'static str, step: fn(&Grid, &Rules) -> Grid) -> Model {
    Model { detail, step, ..RIGHT }
}

const fn reading(detail: &'static str, read: fn(&Grid, &Rules) -> Option<Grid>) -> Model {
    Model { detail, read, ..RIGHT }
}

pub(super) static CAUSES: [Cause; 14] = [
    Cause {
        name: "never-advances",
        behaviour: "the new grid were never fed back, so every frame is the same",
        fix: "After each step, make the new grid the current one: copy it, or swap the two.",
        models: &[Model { feeds_back: false, ..RIGHT }, stepping("", |grid, _| grid.clone())],
    },
    Cause {
        name: "in-place",
        behaviour: "it wrote each cell into the grid that it is still reading",
        fix: "Write the next generation into a second grid, and swap the two once every cell is \
              done. A copy of a list of rows must copy each row too.",
        models: &[stepping("", in_place)],
    },
    Cause {
        name: "counts-itself",
        behaviour: "a cell were its own neighbour",
        fix: "In the loop over the 3 by 3 block, skip the middle, where both offsets are 0.",
        models: &[stepping("", counts_itself)],
    },
    Cause {
        name: "wraps",
        behaviour: "the board wrapped round, with opposite edges joined",
        fix: "Count a neighbour only if its row and column are on the board, and do not use %. \
              If wrapping is intended, check with --edges wrap.",
        models: &[Model {
            read: |grid, rules| (!rules.wraps).then(|| grid.clone()),
            ..stepping("", other_edges)
        }],
    },
    Cause {
        name: "no-wrap",
        behaviour: "the board did not wrap round, and all beyond its edges were dead",
        fix: "Find a neighbour's row as (row + offset + rows) % rows, and its column likewise. \
              If dead edges are intended, check with --edges dead.",
        models: &[Model {
            read: |grid, rules| rules.wraps.then(|| grid.clone()),
            ..stepping("", other_edges)
        }],
    },
    Cause {
        name: "border-skipped",
        behaviour: "the outer ring of cells were never computed",
        fix: "Loop over every row and column, from 0 to the last, and test instead whether each \
              neighbour is on the board.",
        models: &[
            stepping("The ring ends up dead.", |grid, rules| skips_border(grid, rules, false)),
            stepping("The ring never changes.", |grid, rules| skips_border(grid, rules, true)),
        ],
    },
    Cause {
        name: "negative-index",
        behaviour: "row -1 and column -1 were the last row and column, as in Python",
        fix: "Test that a neighbour's row and column are 0 or more. Catching IndexError is not \
              enough, since grid[-1] raises none.",
        models: &[stepping("", negative_index)],
    },
    Cause {
        name: "side-leak",
        behaviour: "the grid were one flat array, so that a row's end sees the next row's start",
        fix: "Test that a neighbour's column is from 0 to columns - 1 before you use it.",
        models: &[
            stepping("", |grid, rules| side_leak(grid, rules, false)),
            stepping("", |grid, rules| side_leak(grid, rules, true)),
        ],
    },
    Cause {
        name: "zero-guard",
        behaviour: "neighbours in row 0 and column 0 were never counted",
        fix: "Where you test that a neighbour is on the board, write >= 0 in place of > 0.",
        models: &[stepping("", zero_guard)],
    },
    Cause {
        name: "missing-neighbour",
        behaviour: "one of the eight neighbours were never counted",
        fix: "Go through your eight offsets: one is absent, or has a test that always fails.",
        models: &OMITTING,
    },
    Cause {
        name: "lost-column",
        behaviour: "the last column were missing",
        fix: "Do not take the width as a line's length minus 1, since the file's last line may \
              have no newline. Strip the newline if it is there, then measure.",
        models: &[
            reading("", |grid, _| with_columns(grid, -1)),
            Model {
                read: |grid, _| Some(last_column_dead(grid)),
                ..stepping("", |grid, rules| last_column_dead(&rules.step(grid)))
            },
        ],
    },
    Cause {
        name: "extra-column",
        behaviour: "the newline at the end of each line were a column",
        fix: "Strip the newline from a line before you measure it or read its cells.",
        models: &[reading("", |grid, _| with_columns(grid, 1))],
    },
    Cause {
        name: "row-stride",
        behaviour: "it found a cell of a flat array at row * rows + column",
        fix: "Multiply the row by the number of columns, not of rows. A square board hides this.",
        models: &[
            reading("", |grid, _| Some(row_stride(grid, false))),
            reading("", |grid, _| Some(row_stride(grid, true))),
        ],
    },
    Cause {
        name: "swapped-size",
        behaviour: "rows and columns were exchanged",
        fix: "The rows come first, in the file's size and in grid[row][column]. Check each loop \
              and each test of the edges: a square board hides this mistake.",
        models: &[
            reading("It reads the cells into the wrong shape.", |grid, _| reshaped(grid)),
            reading("Each row has become a column.", |grid, _| transposed(grid)),
            reading("It cuts the board to the wrong shape.", |grid, _| cut_to_swapped_size(grid)),
            stepping("It tests each neighbour against the wrong limits.", swapped_limits),
        ],
    },
];

/// A model for each neighbour at each place on the board.
const OMITTING: [Model; Omission::COUNT] = {
    let mut models = [RIGHT; Omission::COUNT];
    let mut index = 0;
    while index < models.len() {
        models[index].omission = Some(Omission::numbered(index));
        index += 1;
    }
    models
};

/// A cause that is not found by simulating it.
const fn unsimulated(name: &'static str, behaviour: &'static str, fix: &'static str) -> Cause {
    Cause { name, behaviour, fix, models: &[] }
}

pub(super) static WRONG_RULE: Cause = unsimulated(
    "wrong-rule",
    "it followed another rule",
    "Check the conditions that decide a cell's fate from its count of neighbours.",
);
pub(super) static OFF_BY_ONE: Cause = unsimulated(
    "off-by-one",
    "it printed before stepping, so that its generation k is really k - 1",
    "Print the starting board once, before the loop. In the loop, step first, then print.",
);
pub(super) static SIZE_LIMIT: Cause = unsimulated(
    "size-limit",
    "it were right on small boards only",
    "Look for an array, or a buffer for a line, of a fixed length. If your assignment allows a \
     limit, check with --size ROWSxCOLS.",
);
pub(super) static WRONG_COUNT: Cause = unsimulated(
    "wrong-count",
    "it had been asked for more generations",
    "Check how the argument is turned into a number, and the condition of the loop.",
);
pub(super) static RESTARTS: Cause = unsimulated(
    "restarts",
    "\"yes\" began again from the first board",
    "Read the board once, before the loop that asks, and keep the latest generation.",
);
pub(super) static WRONG_SYMBOLS: Cause = unsimulated(
    "wrong-symbols",
    "it drew other symbols than --symbols demands",
    "Print the first of those symbols for a dead cell, and the second for a live one.",
);
pub(super) static IGNORES_BOARD: Cause = unsimulated(
    "ignores-board",
    "it had a board of its own, and never read the one it was given",
    "Read the board from the file or the input, and take the size from there too.",
);
pub(super) static MEMORY: Cause = unsimulated(
    "memory",
    "it used memory that is not its own",
    "Check the indices and pointers there. Compiling with -g -fsanitize=address shows more.",
);

pub(super) static NO_EXTINCTION: Cause = unsimulated(
    "no-extinction",
    "it never noticed that every cell has died",
    "After each generation, count the live cells. If there are none, say so and end the game.",
);
pub(super) static NO_MORE: Cause = unsimulated(
    "no-more",
    "a game were over after its first generations",
    "Ask whether to show more. On yes, ask how many, and go on from the latest generation.",
);
pub(super) static NO_PLAYERS: Cause = unsimulated(
    "no-players",
    "it kept no list of everyone's name, date and generations",
    "Add each player to the end of a file, without emptying it, and print it all at the end.",
);

/// The next generation, where a cell finds out about each neighbour from `sees(cell, neighbour)`.
fn step_seeing(grid: &Grid, rules: &Rules, sees: impl Fn(Point, Point) -> bool) -> Grid {
    map_cells(grid, |cell| {
        rules.rule.lives(Neighbourhood::around(cell, |other| match other == cell {
            true => is_alive(grid, cell.row, cell.col),
            false => sees(cell, other),
        }))
    })
}

fn in_place(grid: &Grid, rules: &Rules) -> Grid {
    let mut grid = grid.clone();
    for cell in cells(&grid) {
        let lives = rules.rule.lives(rules.neighbourhood(&grid, cell));
        grid.set(cell.row as usize, cell.col as usize, lives);
    }
    grid
}

fn counts_itself(grid: &Grid, rules: &Rules) -> Grid {
    map_cells(grid, |cell| {
        let block = rules.neighbourhood(grid, cell);
        let count = block.neighbours() + u32::from(block.is_alive());
        rules.rule.counts().is_some_and(|counts| counts.lives(block.is_alive(), count))
    })
}

fn other_edges(grid: &Grid, rules: &Rules) -> Grid {
    Rules { wraps: !rules.wraps, ..*rules }.step(grid)
}

fn skips_border(grid: &Grid, rules: &Rules, is_copied: bool) -> Grid {
    map_cells(grid, |cell| match is_on_border(grid, cell) {
        true => is_copied && is_alive(grid, cell.row, cell.col),
        false => rules.rule.lives(rules.neighbourhood(grid, cell)),
    })
}

fn negative_index(grid: &Grid, rules: &Rules) -> Grid {
    let (rows, cols) = dimensions(grid);
    step_seeing(grid, rules, |_, Point { row, col }| {
        is_alive(grid, if row < 0 { rows - 1 } else { row }, if col < 0 { cols - 1 } else { col })
    })
}

fn side_leak(grid: &Grid, rules: &Rules, tests_the_row: bool) -> Grid {
    let (rows, cols) = dimensions(grid);
    step_seeing(grid, rules, |_, Point { row, col }| {
        let index = row * cols + col;
        let is_counted = if tests_the_row { (0..rows).contains(&row) } else { true };
        is_counted && index >= 0 && is_alive(grid, index / cols, index % cols)
    })
}

fn zero_guard(grid: &Grid, rules: &Rules) -> Grid {
    step_seeing(grid, rules, |_, Point { row, col }| row > 0 && col > 0 && is_alive(grid, row, col))
}

fn swapped_limits(grid: &Grid, rules: &Rules) -> Grid {
    let (rows, cols) = dimensions(grid);
    // A square board never rules this one out, so it must not slow down a long output.
    if rows == cols {
        return Rules { wraps: false, ..*rules }.advance(grid, 1);
    }
    step_seeing(grid, rules, |_, other| {
        other.row < cols && other.col < rows && is_alive(grid, other.row, other.col)
    })
}

fn with_columns(grid: &Grid, more: i64) -> Option<Grid> {
    let (rows, cols) = dimensions(grid);
    new_grid(rows, cols + more, |cell| is_alive(grid, cell.row, cell.col))
}

fn last_column_dead(grid: &Grid) -> Grid {
    let (_, cols) = dimensions(grid);
    map_cells(grid, |Point { row, col }| col < cols - 1 && is_alive(grid, row, col))
}

/// If the cells are also stored that way, rows overlap, and a later one overwrites an earlier.
fn row_stride(grid: &Grid, is_stored_so: bool) -> Grid {
    let (rows, cols) = dimensions(grid);
    map_cells(grid, |Point { row, col }| {
        let index = row * rows + col;
        match is_stored_so {
            true => {
                let last_row = (index / rows).min(rows - 1);
                let row = if index - last_row * rows < cols { last_row } else { row };
                is_alive(grid, row, index - row * rows)
            }
            false => is_alive(grid, index / cols, index % cols),
        }
    })
}

fn reshaped(grid: &Grid) -> Option<Grid> {
    let (rows, cols) = dimensions(grid);
    new_grid(cols, rows, |Point { row, col }| {
        let index = row * rows + col;
        is_alive(grid, index / cols, index % cols)
    })
}

fn transposed(grid: &Grid) -> Option<Grid> {
    let (rows, cols) = dimensions(grid);
    new_grid(cols, rows, |cell| is_alive(grid, cell.col, cell.row))
}

fn cut_to_swapped_size(grid: &Grid) -> Option<Grid> {
    let (rows, cols) = dimensions(grid);
    new_grid(cols, rows, |cell| is_alive(grid, cell.row, cell.col))
}

fn new_grid(rows: i64, cols: i64, lives: impl Fn(Point) -> bool) -> Option<Grid> {
    let empty = Size::new(rows as u64, cols as u64).and_then(Grid::new).ok()?;
    Some(map_cells(&empty, lives))
}
