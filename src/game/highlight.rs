//! Colours the cells that were just born and those that just died, on a terminal.

use std::io::{self, Write};

use crate::{
    board::Rectangle,
    terminal::{self, Capabilities},
};

/// Bold green, and red.
const BORN: &[u8] = b"\x1b[1;32mX\x1b[m";
const DIED: &[u8] = b"\x1b[31m-\x1b[m";
/// No screen shows more, so a larger board is not worth remembering.
const MAX_CELLS: u64 = 1 << 20;

/// Remembers the cells that were last displayed.
pub(crate) struct Highlight {
    /// `None` if the output gets no colour.
    previous: Option<Vec<u8>>,
}

/// Passes on the text of one generation, with colour for each `X` or `-` that has changed.
struct Coloured<'a, W> {
    out: W,
    previous: Option<&'a mut Vec<u8>>,
    cells_written: usize,
}

impl Highlight {
    pub(crate) fn new(window: Rectangle) -> Self {
        let has_colour = terminal::screen_size().is_some() && Capabilities::detect().colour;
        let is_small = window.rows().saturating_mul(window.cols()) <= MAX_CELLS;
        Self { previous: (has_colour && is_small).then(Vec::new) }
    }

    /// Where to write the next generation.
    pub(crate) fn next(&mut self, out: impl Write) -> impl Write {
        Coloured { out, previous: self.previous.as_mut(), cells_written: 0 }
    }
}

impl<W: Write> Write for Coloured<'_, W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        let Some(previous) = &mut self.previous else { return self.out.write(text) };
        let mut coloured = Vec::with_capacity(text.len());
        for &symbol in text {
            let is_cell = matches!(symbol, b'X' | b'-');
            match previous.get_mut(self.cells_written).filter(|_| is_cell) {
                Some(cell) if *cell != symbol => {
                    *cell = symbol;
                    coloured.extend(if symbol == b'X' { BORN } else { DIED });
                }
                None if is_cell => {
                    previous.push(symbol);
                    coloured.push(symbol);
                }
                _ => coloured.push(symbol),
            }
            self.cells_written += usize::from(is_cell);
        }
        self.out.write_all(&coloured).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
