//! A neighbour that a program forgets to count: everywhere, or at one corner or edge, or inside.

use std::fmt;

use super::assignment::{Rules, dimensions};
use crate::board::{Grid, Neighbourhood, Point};

/// The nine parts of a board, row by row.
const PLACES: [&str; 9] = [
    "in the top left corner",
    "along the top edge",
    "in the top right corner",
    "along the left edge",
    "in the middle, away from the edges",
    "along the right edge",
    "in the bottom left corner",
    "along the bottom edge",
    "in the bottom right corner",
];
const NEIGHBOURS: [(Point, &str); 8] = [
    (Point::new(-1, -1), "above and to the left"),
    (Point::new(-1, 0), "above"),
    (Point::new(-1, 1), "above and to the right"),
    (Point::new(0, -1), "to the left"),
    (Point::new(0, 1), "to the right"),
    (Point::new(1, -1), "below and to the left"),
    (Point::new(1, 0), "below"),
    (Point::new(1, 1), "below and to the right"),
];

#[derive(Debug, Clone, Copy)]
pub(super) struct Omission {
    /// An index into [`PLACES`], or `None` for the whole board.
    pub(super) place: Option<usize>,
    /// An index into [`NEIGHBOURS`].
    neighbour: usize,
}

impl Omission {
    pub(super) const COUNT: usize = (PLACES.len() + 1) * NEIGHBOURS.len();

    /// Those of the whole board come first.
    pub(super) const fn numbered(number: usize) -> Self {
        Self {
            place: (number / NEIGHBOURS.len()).checked_sub(1),
            neighbour: number % NEIGHBOURS.len(),
        }
    }

    /// Whether the neighbour exists. Beyond a dead edge there is nothing to forget.
    pub(super) fn is_possible(self, rules: &Rules) -> bool {
        let offset = NEIGHBOURS[self.neighbour].0;
        let is_inside = |third: usize, offset: i64| (0..3).contains(&(third as i64 + offset));
        rules.wraps
            || self.place.is_none_or(|place| {
                is_inside(place / 3, offset.row) && is_inside(place % 3, offset.col)
            })
    }

    /// The cells whose fate in the next step it changes.
    pub(super) fn changed_cells(self, grid: &Grid, rules: &Rules) -> impl Iterator<Item = Point> {
        let (rows, cols) = dimensions(grid);
        let span = |third: Option<usize>, length: i64| match third {
            None => 0..length,
            Some(0) => 0..1,
            Some(1) => 1..length - 1,
            Some(_) => length - 1..length,
        };
        let cols = span(self.place.map(|place| place % 3), cols);
        let cells = span(self.place.map(|place| place / 3), rows)
            .flat_map(move |row| cols.clone().map(move |col| Point { row, col }));
        cells.filter(move |&cell| {
            let missed = cell + NEIGHBOURS[self.neighbour].0;
            let without = || {
                Neighbourhood::around(cell, |other| other != missed && rules.is_alive(grid, other))
            };
            rules.is_alive(grid, missed)
                && rules.rule.lives(without()) != rules.rule.lives(rules.neighbourhood(grid, cell))
        })
    }
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place =
            self.place.map_or(String::new(), |place| format!(", and only {}", PLACES[place]));
        write!(f, "It is the one {}{place}.", NEIGHBOURS[self.neighbour].1)
    }
}
