//! Shows the generations on a terminal: in cells small enough that no row wraps, through a window
//! that follows a pattern on the plane, and with births and deaths in colour.

use std::{
    array,
    io::{self, Write},
};

use crate::{
    board::{Board, Grid, Point, Rectangle, Size},
    engine::Generations,
    formats::Heading,
    terminal::{self, Capabilities},
    text::{
        braille,
        number::{counted, grouped},
        shortened,
    },
};

/// Bold green, and red.
const BORN: &str = "\x1b[1;32mX\x1b[m";
const DIED: &str = "\x1b[31m-\x1b[m";
/// The rows that the heading, an empty line and a question take.
const LEAST_OTHER_ROWS: u64 = 3;
/// Those, a remark, its empty line and a second question.
const OTHER_ROWS: u64 = 6;
/// A board that is narrow enough is shown whole, and scrolls, up to this height.
const MAX_SCROLLING_ROWS: u64 = 1000;
/// So many live cells tell where a pattern's middle is.
const CELLS_SAMPLED: usize = 20_000;

/// How a cell is drawn, from the largest to the smallest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scale {
    /// `X` or `-`, and a space.
    Spaced,
    /// The same with no space, for a terminal that lacks the next two.
    Touching,
    /// Two cells to a character, in a border.
    HalfBlocks,
    /// Eight.
    Braille,
}

impl Scale {
    /// The rows and columns of cells that fit in so many of the screen.
    fn room(self, rows: u64, cols: u64) -> (u64, u64) {
        let (inner_rows, inner_cols) = (rows.saturating_sub(2), cols.saturating_sub(2));
        let (rows, cols) = match self {
            Self::Spaced => (rows, cols.div_ceil(2)),
            Self::Touching => (rows, cols),
            Self::HalfBlocks => (2 * inner_rows, inner_cols),
            Self::Braille => (4 * inner_rows, 2 * inner_cols),
        };
        (rows.max(1), cols.max(1))
    }
}

pub(super) struct Frames {
    /// What would be shown, given room. On the plane it moves and grows with the pattern.
    wanted: Rectangle,
    /// Whether the player chose the window's size.
    is_chosen: bool,
    scale: Scale,
    capabilities: Capabilities,
    /// The last frame's window, and its cells.
    previous: Option<(Rectangle, Grid)>,
}

impl Frames {
    pub(super) fn new(board: &Board, window: Option<Size>) -> Self {
        Self {
            wanted: board.default_window(window),
            is_chosen: window.is_some(),
            scale: Scale::Spaced,
            capabilities: Capabilities::detect(),
            previous: None,
        }
    }

    /// Displays a generation, and says whether it took more than half the screen.
    pub(super) fn display(&mut self, life: &Generations) -> io::Result<bool> {
        let (rows, cols) = terminal::screen_size().unwrap_or((24, 80));
        let board = life.board();
        let window = self.window(board, rows as u64, cols as u64);
        let mut cells = window.size().and_then(Grid::new).map_err(io::Error::other)?;
        board.copy_window(window.top, window.left, &mut cells);

        let heading = format!("{}{}", Heading(life.number()), self.note(board, window, &cells));
        let lines = self.lines(window, &cells);
        self.previous = Some((window, cells));
        let frame = format!("{}\n{}\n\n", shortened(&heading, cols), lines.join("\n"));
        io::stdout().write_all(frame.as_bytes())?;
        Ok(lines.len() > rows / 2)
    }

    /// Chooses the scale, and returns the cells to show on a screen of this size.
    fn window(&mut self, board: &Board, rows: u64, cols: u64) -> Rectangle {
        let is_plane = board.size().is_none();
        let live = is_plane.then(|| board.bounds()).flatten().map(|live| live.grown(1));
        let needed = live.filter(|_| !self.is_chosen).unwrap_or(self.wanted);
        let room = |scale: Scale| {
            let is_plain_game = scale == Scale::Spaced && !is_plane;
            let other_rows = if is_plain_game { LEAST_OTHER_ROWS } else { OTHER_ROWS };
            scale.room(rows.saturating_sub(other_rows).max(3), cols)
        };
        let fits = |(rows, cols)| needed.rows() <= rows && needed.cols() <= cols;
        let scales: &[Scale] = self.capabilities.pick(
            &[Scale::Spaced, Scale::HalfBlocks, Scale::Braille],
            &[Scale::Spaced, Scale::Touching],
        );
        // A pattern that shrinks again keeps its small cells, or they would flicker.
        let largest = if is_plane { self.scale } else { Scale::Spaced };
        let fitting = scales.iter().find(|&&scale| scale >= largest && fits(room(scale)));
        if fitting.is_none() && !is_plane && fits((MAX_SCROLLING_ROWS, room(Scale::Spaced).1)) {
            self.scale = Scale::Spaced;
            return self.wanted;
        }
        self.scale = *fitting.unwrap_or(&scales[scales.len() - 1]);

        let (max_rows, max_cols) = room(self.scale);
        let (rows, cols) = match self.scale {
            Scale::HalfBlocks | Scale::Braille if is_plane && !self.is_chosen => {
                (max_rows, max_cols)
            }
            _ => (self.wanted.rows().max(needed.rows()), self.wanted.cols().max(needed.cols())),
        };
        let size = Size::new(rows.min(max_rows), cols.min(max_cols));
        let window = size.map_or(self.wanted, |size| self.wanted.resized(size));
        let Some(live) = live else { return window };
        let window = follow(board, live, window);
        self.wanted = self
            .wanted
            .size()
            .ok()
            .filter(|_| self.is_chosen)
            .map_or(window, |chosen| window.resized(chosen));
        window
    }

    /// What the heading adds when some of the board is out of sight.
    fn note(&self, board: &Board, window: Rectangle, cells: &Grid) -> String {
        match board.size() {
            Some(size) if window != self.wanted => {
                format!(" (the middle {} of {size})", cells.size())
            }
            None if board.population() > cells.population().into() => {
                let (seen, all) =
                    (grouped(cells.population()), counted(board.population(), "cell"));
                format!(" ({seen} of {all} in view)")
            }
            _ => String::new(),
        }
    }

    fn lines(&self, window: Rectangle, cells: &Grid) -> Vec<String> {
        let (rows, cols) = (0..cells.size().rows(), 0..cells.size().cols());
        let gap = match self.scale {
            Scale::Spaced => " ",
            Scale::Touching => "",
            Scale::HalfBlocks => {
                return bordered(cells, (2, 1), |row, col| {
                    [[' ', '▄'], ['▀', '█']][usize::from(cells.get(row, col))]
                        [usize::from(cells.get(row + 1, col))]
                });
            }
            Scale::Braille => {
                return bordered(cells, (4, 2), |row, col| {
                    braille(array::from_fn(|dot| cells.get(row + dot / 2, col + dot % 2)))
                });
            }
        };
        let symbol = |row: usize, col: usize| {
            let cell = window.top_left() + Point::new(row as i64, col as i64);
            match (self.was_alive(cell), cells.get(row, col)) {
                (Some(false), true) => BORN,
                (Some(true), false) => DIED,
                (_, true) => "X",
                (_, false) => "-",
            }
        };
        rows.map(|row| Vec::from_iter(cols.clone().map(|col| symbol(row, col))).join(gap)).collect()
    }

    /// `None` if the last frame did not show the cell, or there is no colour to show a change in.
    fn was_alive(&self, cell: Point) -> Option<bool> {
        let (window, cells) = self.previous.as_ref().filter(|_| self.capabilities.colour)?;
        let Point { row, col } = cell - window.top_left();
        window.contains(cell).then(|| cells.get(row as usize, col as usize))
    }
}

/// Moves `window` only when it must, since a spaceship that stays in the middle seems to stand still.
fn follow(board: &Board, live: Rectangle, window: Rectangle) -> Rectangle {
    let centred_on = |area: Rectangle| window.size().map_or(window, |size| area.resized(size));
    if window.covers(live) {
        return window;
    } else if centred_on(live).covers(live) {
        return centred_on(live);
    }
    // The middle of the bounds may be empty space between gliders, so this goes by the cells.
    let cells = Vec::from_iter(board.live_points().take(CELLS_SAMPLED));
    let crowd = centred_on(cells[cells.len() / 2].into());
    let count = |area: Rectangle| {
        board.live_points_in(area, CELLS_SAMPLED).map_or(CELLS_SAMPLED, |cells| cells.len())
    };
    if count(crowd) > 2 * count(window) { crowd } else { window }
}

/// A border around `cells`, with a `character` for each block of so many rows and columns.
fn bordered(
    cells: &Grid,
    (height, width): (usize, usize),
    character: impl Fn(usize, usize) -> char,
) -> Vec<String> {
    let cols = (0..cells.size().cols()).step_by(width);
    let rule = "─".repeat(cols.len());
    let line =
        |row| format!("│{}│", String::from_iter(cols.clone().map(|col| character(row, col))));
    let lines = (0..cells.size().rows()).step_by(height).map(line);
    [format!("┌{rule}┐")].into_iter().chain(lines).chain([format!("└{rule}┘")]).collect()
}
