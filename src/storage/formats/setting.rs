//! A rule as pattern files write it, such as `LifeHistory:T30,20`: with its states and its grid.

use super::fault::{Fault, Place, ReadError};
use super::notes::Notes;
use super::source::trim;
use super::world::{Bounds, Overrides};
use crate::engine::board::{Board, Edges, Grid, Quadtree, Rectangle, Rule, Size};
use crate::text::printable;

/// A file's rule, not yet understood.
#[derive(Debug)]
pub(super) struct WrittenRule {
    pub(super) text: String,
    pub(super) place: Place,
}

/// Which of the numbered states in a file are alive.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum States {
    /// There are only 0 and 1.
    Two,
    /// The odd ones; the others only mark cells, as in `LifeHistory`.
    Odd,
    /// All but 0: the best that can be done for an unknown rule that the user has replaced.
    Any,
}

impl States {
    pub(super) fn is_alive(self, state: u64, notes: &mut Notes) -> Result<bool, Fault> {
        match (self, state) {
            (_, 0 | 1) => Ok(state == 1),
            (Self::Odd, 2..=5) => Ok(state % 2 == 1),
            (Self::Odd, 6) => Err(Fault::BoundaryState),
            (Self::Two | Self::Odd, _) => Err(Fault::State(state)),
            (Self::Any, _) => {
                notes.warn("the file has more than two states; all but state 0 were read as alive");
                Ok(true)
            }
        }
    }
}

/// How to read a pattern's cells, and where to put them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Setting {
    pub(super) rule: Rule,
    pub(super) states: States,
    /// The rule's grid, unless the user asks for one of another size.
    pub(super) bounds: Option<Bounds>,
}

impl Setting {
    /// Refuses a rule or a world that cannot be run, before any cell is read.
    pub(super) fn new(
        written: Option<&WrittenRule>,
        overrides: &Overrides,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        let Some(WrittenRule { text, place }) = written else {
            overrides.world(None)?;
            return Ok(Self { rule: Rule::LIFE, states: States::Two, bounds: None });
        };
        let (name, suffix) = text.split_once(':').map_or((&text[..], None), |(a, b)| (a, Some(b)));
        let (name, states) = without_history(trim(name));
        let (rule, states) = match (name.parse::<Rule>(), overrides.rule) {
            (Ok(own), rule) => (rule.unwrap_or(own), states),
            (Err(_), Some(rule)) => {
                (rule, if states == States::Odd { states } else { States::Any })
            }
            (Err(error), None) => return Err(place.blame(error.within(text))),
        };
        let own = suffix.map_or(Ok(None), |suffix| bounds(suffix, text, overrides, notes));
        let own = own.map_err(|fault| place.blame(fault))?;
        let bounds = own.filter(|own| overrides.size.is_none_or(|size| size == own.size));
        let world = overrides.world(bounds)?;
        if world.is_none() && rule.has_b0() && overrides.rule.is_none() {
            return Err(place.blame(Fault::FillsThePlane(printable(text).into())));
        }
        if own.is_some_and(|own| own.wraps) && overrides.size.is_some() && overrides.edges.is_none()
        {
            notes.warn("--size gave this torus dead edges; add --edges wrap to keep it a torus");
        }
        Ok(Self { rule, states, bounds })
    }

    /// The board for cells that were read onto the plane.
    pub(super) fn board(self, tree: Quadtree) -> Result<Board, Fault> {
        let plane = Board::plane(tree, self.rule);
        let Some(bounds @ Bounds { size, wraps }) = self.bounds else { return Ok(plane) };
        let (top, left) = bounds.corner();
        let window = Rectangle::at(top, left, size);
        if plane.bounds().is_some_and(|cells| cells.union(window) != window) {
            return Err(Fault::OutsideGrid(size));
        }
        let mut grid = Grid::new(size)?;
        plane.copy_window(top, left, &mut grid);
        Ok(Board::bounded(grid, wraps, self.rule))
    }
}

/// The board's rule and grid, as a pattern file writes them.
pub(super) fn spell(board: &Board) -> String {
    let Some(Bounds { size, wraps }) = Bounds::of(board) else { return board.rule().to_string() };
    format!("{}:{}{},{}", board.rule(), if wraps { 'T' } else { 'P' }, size.cols(), size.rows())
}

fn without_history(name: &str) -> (&str, States) {
    const HISTORY: &str = "history";
    match name.split_at_checked(name.len().saturating_sub(HISTORY.len())) {
        Some((rule, end)) if end.eq_ignore_ascii_case(HISTORY) => (rule, States::Odd),
        _ => (name, States::Two),
    }
}

/// The grid that `suffix` names. One that cannot be run is let go if the user sets a world or rule.
fn bounds(
    suffix: &str,
    written: &str,
    overrides: &Overrides,
    notes: &mut Notes,
) -> Result<Option<Bounds>, Fault> {
    let sets_world = overrides.size.is_some() || overrides.edges == Some(Edges::None);
    match grid_numbers(&suffix.replace(char::is_whitespace, "").to_uppercase()) {
        Ok((0, 0, _)) => Ok(None),
        Ok((rows, cols, wraps)) => match Size::new(rows, cols) {
            Err(_) if sets_world => Ok(None),
            size => Ok(Some(Bounds { size: size?, wraps })),
        },
        Err(_) if sets_world => Ok(None),
        Err(topology) if overrides.rule.is_some() => {
            notes.warn(&format!("the file names {topology}; it is on the infinite plane instead"));
            Ok(None)
        }
        Err(topology) => Err(Fault::Topology { written: printable(written).into(), topology }),
    }
}

/// The rows and columns of `Pw,h` or `Tw,h` and whether it wraps, or else what kind of grid it is.
fn grid_numbers(suffix: &str) -> Result<(u64, u64, bool), &'static str> {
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
