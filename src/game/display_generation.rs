//! Shows one generation of a board as text.

use std::io::{self, Write};

use crate::{
    engine::Generations,
    formats::{Alphabet, Heading, Viewport},
};

/// Writes the current generation in `X` and `-`, under `Initial state` or `Generation: K`, and
/// then an empty line.
pub fn display_generation(
    mut out: impl Write,
    generations: &Generations,
    viewport: &mut Viewport,
) -> io::Result<()> {
    let heading = Heading(generations.number());
    let around = [format_args!("{heading}\n"), format_args!("\n")];
    viewport.write(&mut out, generations.board(), Alphabet::State, around)
}
