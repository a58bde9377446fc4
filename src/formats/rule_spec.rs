//! Parses and writes the rule of a pattern file, such as `LifeHistory:T30,20`. Besides births and
//! survivals, it says which cell states are used, and its suffix gives the board's edges.

use super::{
    error::{ErrorKind, ReadError, fault},
    notes::Notes,
    overrides::{Overrides, centred_corner},
    scan::trim,
};
use crate::{
    board::{Board, Boundary, Edges, Grid, Point, Quadtree, Rectangle, Rule, Size},
    text::printable,
};

/// Which of the numbered states in a file are alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum States {
    /// There are only 0 and 1.
    Two,
    /// The odd ones; the others only mark cells, as in `LifeHistory`.
    Odd,
    /// All but 0. This is a guess, for when `--rule` replaces a rule that is not known.
    Any,
}

impl States {
    pub(super) fn is_alive(self, state: u64, notes: &mut Notes) -> Result<bool, ErrorKind> {
        match (self, state) {
            (_, 0 | 1) => Ok(state == 1),
            (Self::Odd, 2..=5) => Ok(state % 2 == 1),
            (Self::Odd, 6) => Err(ErrorKind::BoundaryState),
            (Self::Two | Self::Odd, _) => Err(ErrorKind::State(state)),
            (Self::Any, _) => {
                notes.warn("the file has more than two states; all but state 0 were read as alive");
                Ok(true)
            }
        }
    }
}

/// A file's rule, parsed and combined with the user's overrides.
#[derive(Debug, Clone, Copy)]
pub(super) struct RuleSpec {
    pub(super) rule: Rule,
    pub(super) states: States,
    /// From the rule's suffix. It is the plane if the user asks for a different size.
    pub(super) boundary: Boundary,
}

impl RuleSpec {
    /// Refuses a rule or a boundary that cannot be run, before any cell is read.
    pub(super) fn new(
        written: Option<&str>,
        overrides: &Overrides,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        let Some(text) = written else {
            overrides.boundary(Boundary::Plane)?;
            return Ok(Self { rule: Rule::LIFE, states: States::Two, boundary: Boundary::Plane });
        };
        let (name, suffix) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
        let (name, states) = strip_history_suffix(trim(name));
        let (rule, states) = match (name.parse::<Rule>(), overrides.rule) {
            (Ok(own), rule) => (rule.unwrap_or(own), states),
            (Err(_), Some(rule)) if states == States::Odd => (rule, states),
            (Err(_), Some(rule)) => (rule, States::Any),
            (Err(error), None) => return Err(fault(text, error.within(text))),
        };
        let own = suffix.map_or(Ok(Boundary::Plane), |it| boundary(it, text, overrides, notes));
        let own = own.map_err(|kind| fault(text, kind))?;
        let is_resized = overrides.size.is_some() && overrides.size != own.size();
        let boundary = if is_resized { Boundary::Plane } else { own };
        if overrides.boundary(boundary)?.check_rule(rule).is_err() && overrides.rule.is_none() {
            return Err(fault(text, ErrorKind::B0OnPlane(printable(text).into())));
        }
        if own.edges() == Edges::Wrap && overrides.size.is_some() && overrides.edges.is_none() {
            notes.warn("--size gave this torus dead edges; add --edges wrap to keep it a torus");
        }
        Ok(Self { rule, states, boundary })
    }

    /// Makes the board from cells that were read onto the plane, moving them to a grid if need be.
    pub(super) fn board(self, tree: Quadtree) -> Result<Board, ErrorKind> {
        let plane = Board::plane(tree, self.rule);
        let Some(size) = self.boundary.size() else { return Ok(plane) };
        let Point { row: top, col: left } = centred_corner(size);
        let window = Rectangle::at(top, left, size);
        if plane.bounds().is_some_and(|cells| cells.union(window) != window) {
            return Err(ErrorKind::OutsideGrid(size));
        }
        let mut grid = Grid::new(size)?;
        plane.copy_window(top, left, &mut grid);
        Ok(Board::bounded(grid, self.boundary.edges() == Edges::Wrap, self.rule))
    }
}

/// The board's rule and grid, as a pattern file writes them.
pub(super) fn format_rule(board: &Board) -> String {
    let Some(size) = board.size() else { return board.rule().to_string() };
    let letter = if board.edges() == Edges::Wrap { 'T' } else { 'P' };
    format!("{}:{letter}{},{}", board.rule(), size.cols(), size.rows())
}

fn strip_history_suffix(name: &str) -> (&str, States) {
    const HISTORY: &str = "history";
    match name.split_at_checked(name.len().saturating_sub(HISTORY.len())) {
        Some((rule, end)) if end.eq_ignore_ascii_case(HISTORY) => (rule, States::Odd),
        _ => (name, States::Two),
    }
}

/// The boundary that `suffix` names. An unsupported one is ignored if the user overrides the size,
/// edges or rule.
fn boundary(
    suffix: &str,
    written: &str,
    overrides: &Overrides,
    notes: &mut Notes,
) -> Result<Boundary, ErrorKind> {
    let boundary_is_overridden = overrides.size.is_some() || overrides.edges == Some(Edges::None);
    match parse_grid_suffix(&suffix.replace(char::is_whitespace, "").to_uppercase()) {
        Ok((0, 0, _)) => Ok(Boundary::Plane),
        Ok((rows, cols, wraps)) => match Size::new(rows, cols) {
            Err(_) if boundary_is_overridden => Ok(Boundary::Plane),
            size => Ok(if wraps { Boundary::Torus(size?) } else { Boundary::Dead(size?) }),
        },
        Err(_) if boundary_is_overridden => Ok(Boundary::Plane),
        Err(topology) if overrides.rule.is_some() => {
            notes.warn(&format!("the file names {topology}; it is on the infinite plane instead"));
            Ok(Boundary::Plane)
        }
        Err(topology) => Err(ErrorKind::Topology { written: printable(written).into(), topology }),
    }
}

/// The rows and columns of `Pw,h` or `Tw,h` and whether it wraps, or else what kind of grid it is.
fn parse_grid_suffix(suffix: &str) -> Result<(u64, u64, bool), &'static str> {
    const UNKNOWN: &str = "an unknown grid";
    let (letter, numbers) = suffix.split_at_checked(1).ok_or(UNKNOWN)?;
    let wraps = match letter {
        "P" | "T" if numbers.contains(['+', '-']) => return Err("a shifted grid"),
        "P" | "T" => letter == "T",
        "K" => return Err("a Klein bottle"),
        "C" => return Err("a cross-surface"),
        "S" => return Err("a sphere"),
        _ => return Err(UNKNOWN),
    };
    let number = |digits: &str| {
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| digits.parse().unwrap_or(u64::MAX)).ok_or(UNKNOWN)
    };
    let (width, height) = numbers.split_once(',').unwrap_or((numbers, numbers));
    match (number(height)?, number(width)?) {
        (0, 1..) | (1.., 0) => Err("a half-infinite grid"),
        (rows, cols) => Ok((rows, cols, wraps)),
    }
}
