//! Shows one generation of a board as text.

use std::io::{self, Write};

use crate::{
    board::{Board, Grid, Rectangle, Size, SizeError},
    engine::Generations,
    formats::{Alphabet, write_rows},
};

/// A large board is written a strip of about this many cells at a time.
const STRIP_CELLS: usize = 1 << 16;

/// The part of a board that is shown. It limits what is seen, not what happens.
///
/// It also holds the buffers for display, so that showing a generation allocates nothing.
#[derive(Debug)]
pub struct Viewport {
    window: Rectangle,
    strip: Grid,
    text: Vec<u8>,
}

impl Viewport {
    /// All of a board with edges; on the plane, the pattern and 10 more cells on each side.
    /// With a `size`, that many rows and columns around the same centre.
    pub fn new(board: &Board, size: Option<Size>) -> Result<Self, SizeError> {
        Self::from_window(board.default_window(size))
    }

    pub(crate) fn from_window(window: Rectangle) -> Result<Self, SizeError> {
        let size = window.size()?;
        let strip_rows = (STRIP_CELLS / size.cols()).clamp(1, size.rows());
        let strip = Grid::new(Size::new(strip_rows as u64, window.cols())?)?;
        let mut text = Vec::new();
        text.try_reserve(strip_rows * size.cols().saturating_mul(2) + 1024)
            .map_err(|_| SizeError::OutOfMemory(size))?;
        Ok(Self { window, strip, text })
    }

    pub(crate) fn window(&self) -> Rectangle {
        self.window
    }

    /// Writes the visible cells between `before` and `after`. A small board takes one write, so
    /// that a pipe gets all of it or none.
    pub(crate) fn write(
        &mut self,
        out: &mut impl Write,
        board: &Board,
        alphabet: Alphabet,
        [before, after]: [std::fmt::Arguments<'_>; 2],
    ) -> io::Result<()> {
        self.text.clear();
        self.text.write_fmt(before)?;
        let (rows, strip_rows) = (self.window.rows() as usize, self.strip.size().rows());
        for first in (0..rows).step_by(strip_rows) {
            if first > 0 {
                out.write_all(&self.text)?;
                self.text.clear();
            }
            board.copy_window(self.window.top + first as i64, self.window.left, &mut self.strip);
            write_rows(&mut self.text, &self.strip, 0..strip_rows.min(rows - first), alphabet);
        }
        self.text.write_fmt(after)?;
        out.write_all(&self.text)
    }
}

/// Writes the current generation in `X` and `-`, under `Initial state` or `Generation: K`, and
/// then an empty line.
pub fn display_generation(
    mut out: impl Write,
    generations: &Generations,
    viewport: &mut Viewport,
) -> io::Result<()> {
    let number = generations.number();
    let numbered = format_args!("Generation: {number}\n");
    let heading = if number == 0 { format_args!("Initial state\n") } else { numbered };
    viewport.write(&mut out, generations.board(), Alphabet::State, [heading, format_args!("\n")])
}
