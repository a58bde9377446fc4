//! Shows the generations on a terminal: in cells small enough that no row wraps, through a window
//! that follows a pattern on the plane, and with births and deaths in colour.

use std::{array, io};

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
        let rows = rows.max(3);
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

#[derive(Debug)]
pub(super) struct Frames {
    /// What would be shown, given room. On the plane it moves and grows with the pattern.
    wanted: Rectangle,
    /// The window's size, if the player chose it.
    chosen: Option<Size>,
    scale: Scale,
    capabilities: Capabilities,
    /// The last frame's window, and its cells.
    previous: Option<(Rectangle, Grid)>,
    /// Whether that frame took more than half the screen.
    pub(super) is_tall: bool,
}

impl Frames {
    pub(super) fn new(board: &Board, window: Option<Size>) -> Self {
        Self {
            wanted: board.default_window(window),
            chosen: window,
            scale: Scale::Spaced,
            capabilities: Capabilities::detect(),
            previous: None,
            is_tall: false,
        }
    }

    /// The text of a generation, with its heading.
    pub(super) fn draw(&mut self, life: &Generations) -> io::Result<String> {
        let (rows, cols) = terminal::screen_size().unwrap_or((24, 80));
        let board = life.board();
        let window = self.window(board, rows as u64, cols as u64);
        let mut cells = window.size().and_then(Grid::new).map_err(io::Error::other)?;
        board.copy_window(window.top, window.left, &mut cells);

        let heading = format!("{}{}", Heading(life.number()), self.note(board, window, &cells));
        let lines = self.lines(window, &cells);
        self.previous = Some((window, cells));
        self.is_tall = lines.len() > rows / 2;
        Ok(format!("{}\n{}\n\n", shortened(&heading, cols), lines.join("\n")))
    }

    /// Chooses the scale, and returns the cells to show on a screen of this size.
    fn window(&mut self, board: &Board, rows: u64, cols: u64) -> Rectangle {
        match board.size() {
            Some(_) => self.window_on_grid(rows, cols),
            None => self.window_on_plane(board, rows, cols),
        }
    }

    fn window_on_grid(&mut self, rows: u64, cols: u64) -> Rectangle {
        let room = |scale: Scale| match scale {
            Scale::Spaced => scale.room(rows.saturating_sub(LEAST_OTHER_ROWS), cols),
            _ => scale.room(rows.saturating_sub(OTHER_ROWS), cols),
        };
        let fitting = self.scales().iter().find(|&&scale| fits(self.wanted, room(scale)));
        if fitting.is_none() && fits(self.wanted, Scale::Spaced.room(MAX_SCROLLING_ROWS, cols)) {
            self.scale = Scale::Spaced;
            return self.wanted;
        }
        self.scale = fitting.copied().unwrap_or(self.smallest_scale());
        cropped(self.wanted, room(self.scale))
    }

    fn window_on_plane(&mut self, board: &Board, rows: u64, cols: u64) -> Rectangle {
        let room = |scale: Scale| scale.room(rows.saturating_sub(OTHER_ROWS), cols);
        let live = board.bounds().map(|live| live.grown(1));
        let needed = live.filter(|_| self.chosen.is_none()).unwrap_or(self.wanted);
        // A pattern that shrinks again keeps its small cells, or they would flicker.
        let mut scales = self.scales().iter().filter(|&&scale| scale >= self.scale);
        let fitting = scales.find(|&&scale| fits(needed, room(scale)));
        self.scale = fitting.copied().unwrap_or(self.smallest_scale());

        let (max_rows, max_cols) = room(self.scale);
        let fills_the_screen = self.scale >= Scale::HalfBlocks && self.chosen.is_none();
        let size = if fills_the_screen {
            Size::new(max_rows, max_cols)
        } else {
            let rows = self.wanted.rows().max(needed.rows());
            let cols = self.wanted.cols().max(needed.cols());
            Size::new(rows.min(max_rows), cols.min(max_cols))
        };
        let window = size.map_or(self.wanted, |size| self.wanted.resized(size));
        let Some(live) = live else { return window };
        let window = follow(board, live, window);
        self.wanted = self.chosen.map_or(window, |chosen| window.resized(chosen));
        window
    }

    /// Those that this terminal can draw, the largest first.
    fn scales(&self) -> &'static [Scale] {
        self.capabilities.pick(
            &[Scale::Spaced, Scale::HalfBlocks, Scale::Braille],
            &[Scale::Spaced, Scale::Touching],
        )
    }

    fn smallest_scale(&self) -> Scale {
        self.capabilities.pick(Scale::Braille, Scale::Touching)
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
        rows.map(|row| cols.clone().map(|col| symbol(row, col)).collect::<Vec<_>>().join(gap))
            .collect()
    }

    /// `None` if the last frame did not show the cell, or there is no colour to show a change in.
    fn was_alive(&self, cell: Point) -> Option<bool> {
        let (window, cells) = self.previous.as_ref().filter(|_| self.capabilities.colour)?;
        let Point { row, col } = cell - window.top_left();
        window.contains(cell).then(|| cells.get(row as usize, col as usize))
    }
}

fn fits(cells: Rectangle, (rows, cols): (u64, u64)) -> bool {
    cells.rows() <= rows && cells.cols() <= cols
}

/// As much of the middle of `cells` as fits in so many rows and columns.
fn cropped(cells: Rectangle, (rows, cols): (u64, u64)) -> Rectangle {
    let size = Size::new(cells.rows().min(rows), cells.cols().min(cols));
    size.map_or(cells, |size| cells.resized(size))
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
    let cells: Vec<_> = board.live_points().take(CELLS_SAMPLED).collect();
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
        |row| format!("│{}│", cols.clone().map(|col| character(row, col)).collect::<String>());
    let lines = (0..cells.size().rows()).step_by(height).map(line);
    [format!("┌{rule}┐")].into_iter().chain(lines).chain([format!("└{rule}┘")]).collect()
}
