//! Shows one generation of a board as text.

mod on_terminal;

use std::io::{self, Write};

use self::on_terminal::Frames;
use crate::{
    board::{Board, Size, SizeError},
    engine::Generations,
    formats::{Alphabet, Heading, RowWriter},
    terminal,
};

/// Writes the current generation in `X` and `-`, under `Initial state` or `Generation: K`, and
/// then an empty line.
pub fn display_generation(
    mut out: impl Write,
    generations: &Generations,
    viewport: &mut Viewport,
) -> io::Result<()> {
    match &mut viewport.0 {
        View::Plain(rows) => {
            let heading = Heading(generations.number());
            let around = [format_args!("{heading}\n"), format_args!("\n")];
            rows.write(&mut out, generations.board(), Alphabet::State, around)
        }
        View::Terminal(frames) => out.write_all(frames.draw(generations)?.as_bytes()),
    }
}

/// The part of a board that is shown. It limits what is seen, not what happens.
#[derive(Debug)]
pub struct Viewport(View);

#[derive(Debug)]
enum View {
    Plain(RowWriter),
    /// In colour, and never wider than the screen.
    Terminal(Frames),
}

impl Viewport {
    /// All of a board with edges; on the plane, the pattern and 10 more cells on each side.
    /// With a `size`, that many rows and columns around the same centre.
    pub fn new(board: &Board, size: Option<Size>) -> Result<Self, SizeError> {
        Ok(Self(View::Plain(RowWriter::from_window(board.default_window(size))?)))
    }

    /// Like [`new`](Self::new), but fitted to the screen if standard output is a terminal.
    pub(super) fn for_stdout(board: &Board, size: Option<Size>) -> Result<Self, SizeError> {
        match terminal::screen_size() {
            Some(_) => Ok(Self(View::Terminal(Frames::new(board, size)))),
            None => Self::new(board, size),
        }
    }

    /// Whether the last frame was so tall that its heading may have scrolled out of sight.
    pub(super) fn is_tall(&self) -> bool {
        matches!(&self.0, View::Terminal(frames) if frames.is_tall)
    }
}
