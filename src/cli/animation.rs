//! `life BOARD N`, which animates the initial state and N generations.

use std::{
    io::{self, BufWriter, Write},
    ops::ControlFlow,
    time::{Duration, Instant},
};

use crossterm::event::KeyCode;

use super::failure::Failure;
use crate::{
    board::{Rectangle, Size},
    engine::Generations,
    formats::{Alphabet, RowWriter},
    terminal::{
        self, CLEAR_TO_LINE_END, HIDE_CURSOR, SHOW_CURSOR, Stream, TerminalGuard, keys, signals,
    },
    text::{number::grouped, shortened},
};

const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
const RUNNING_KEYS: &str = "  (Space pauses, q ends)";
const PAUSED_KEYS: &str = "  (paused: Space goes on, q ends)";
/// The terminal may be resized meanwhile.
const REDRAW_WHEN_PAUSED: Duration = Duration::from_secs(1);

/// Shows `last + 1` frames, even if the board dies.
pub(super) fn animate(
    generations: Generations,
    last: u64,
    window: Option<Size>,
    alphabet: Alphabet,
    delay_ms: Option<u64>,
) -> Result<(), Failure> {
    let window = generations.board().default_window(window);
    if terminal::screen_size().is_some() {
        let delay = Duration::from_millis(delay_ms.unwrap_or(super::DEFAULT_DELAY_MS));
        animate_in_place(generations, last, window, alphabet, delay)
    } else {
        print_frames(generations, last, window, alphabet)
    }
}

/// No delay and no label, so that the output can be compared with another program's.
fn print_frames(
    mut generations: Generations,
    last: u64,
    window: Rectangle,
    alphabet: Alphabet,
) -> Result<(), Failure> {
    let mut viewport = RowWriter::from_window(window).map_err(Failure::Window)?;
    let mut out = BufWriter::with_capacity(1 << 15, io::stdout().lock());
    loop {
        let separator = if generations.number() == 0 { "" } else { "\n" };
        let around = [format_args!("{separator}"), format_args!("")];
        viewport.write(&mut out, generations.board(), alphabet, around)?;
        if generations.number() == last {
            return Ok(out.flush()?);
        }
        generations.advance(1)?;
    }
}

fn animate_in_place(
    mut generations: Generations,
    last: u64,
    window: Rectangle,
    alphabet: Alphabet,
    delay: Duration,
) -> Result<(), Failure> {
    let _guard = TerminalGuard::begin(Stream::Output, HIDE_CURSOR, SHOW_CURSOR);
    let mut writer = FrameWriter::new(window, alphabet, String::new())?;
    let mut is_paused = false;
    loop {
        let drawn_at = Instant::now();
        if terminal::screen_size() != Some(writer.size) {
            // The old frame has been reflowed, so there is no telling where it starts.
            writer = FrameWriter::new(window, alphabet, CLEAR_SCREEN.into())?;
        }
        if generations.number() == last {
            // Keys that came too late must not reach the shell.
            keys::wait_for_keys(Duration::ZERO);
            return Ok(writer.draw(&generations, last, "")?);
        }
        writer.draw(&generations, last, if is_paused { PAUSED_KEYS } else { RUNNING_KEYS })?;
        let wait =
            if is_paused { REDRAW_WHEN_PAUSED } else { delay.saturating_sub(drawn_at.elapsed()) };
        if obey_keys(wait, &mut is_paused).is_break() {
            return Ok(writer.draw(&generations, last, "")?);
        }
        if !is_paused {
            generations.advance(1)?;
        }
    }
}

fn obey_keys(wait: Duration, is_paused: &mut bool) -> ControlFlow<()> {
    for key in keys::wait_for_keys(wait) {
        if keys::is_stop(key) {
            return ControlFlow::Break(());
        }
        *is_paused ^= key == KeyCode::Char(' ');
    }
    ControlFlow::Continue(())
}

/// Draws frames on a terminal. Each overwrites the last in one write, so nothing flickers.
struct FrameWriter {
    /// The terminal's rows and columns.
    size: (usize, usize),
    viewport: RowWriter,
    alphabet: Alphabet,
    /// Says how much is shown, if that is not all.
    crop_notice: String,
    /// The escape codes that move the cursor to where the frame starts.
    move_to_start: String,
    frame: Vec<u8>,
}

impl FrameWriter {
    fn new(whole: Rectangle, alphabet: Alphabet, move_to_start: String) -> Result<Self, Failure> {
        let size @ (rows, cols) = terminal::screen_size().unwrap_or((1, 1));
        // One row is for the status line, and one for the cursor below it.
        let rows = whole.rows().min(rows.saturating_sub(2).max(1) as u64);
        let cols = if alphabet == Alphabet::State { cols.div_ceil(2) } else { cols };
        let cols = whole.cols().min(cols.max(1) as u64);
        let shown = Size::new(rows, cols).map_err(Failure::Window)?;
        let window = whole.resized(shown);
        let crop_notice = if window == whole {
            String::new()
        } else {
            format!(", cropped to {shown} of {}x{}", whole.rows(), whole.cols())
        };
        let viewport = RowWriter::from_window(window).map_err(Failure::Window)?;
        Ok(Self { size, viewport, alphabet, crop_notice, move_to_start, frame: Vec::new() })
    }

    fn draw(&mut self, generations: &Generations, last: u64, keys: &str) -> io::Result<()> {
        let status = format!(
            "Generation {} of {}{}, population {}{keys}",
            generations.number(),
            last,
            self.crop_notice,
            grouped(generations.board().population()),
        );
        let status = shortened(&status, self.size.1.saturating_sub(1));
        let around =
            [format_args!("{}", self.move_to_start), format_args!("{status}{CLEAR_TO_LINE_END}\n")];
        self.frame.clear();
        self.viewport.write(&mut self.frame, generations.board(), self.alphabet, around)?;
        self.move_to_start = format!("\r\x1b[{}A", self.viewport.window().rows() + 1);
        signals::defer_signals(|| io::stdout().write_all(&self.frame))
    }
}
