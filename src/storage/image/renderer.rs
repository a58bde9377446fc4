//! Renders cells as pixels, and chooses their size and colours.

use std::io::{self, Write};

use super::{ImageError, ImageFormat, ImageOptions};
use crate::{
    engine::board::{Board, Grid, Rectangle},
    text::number::grouped,
};

pub(super) const PALETTE: [[u8; 3]; 3] =
    [[0x12, 0x18, 0x21], [0x1f, 0x28, 0x35], [0x7e, 0xe2, 0x9a]];
const DEAD: u8 = 0;
const GRID_LINE: u8 = 1;
const ALIVE: u8 = 2;

/// The default scale is the largest that keeps the longer side within this many pixels.
const TARGET_SIDE: u64 = 800;
const MAX_DEFAULT_SCALE: u64 = 32;
/// Below this scale, grid lines would hide the cells.
const MIN_SCALE_WITH_GRID_LINES: usize = 5;
/// The plane has no size of its own, so a pattern wider than this is shrunk to fit.
const MAX_UNSHRUNK_SIDE: u64 = 4096;

/// The area that an image shows, and its scale.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    /// In squares of 2^zoom cells a side, which are single cells unless the image is shrunk.
    squares: Rectangle,
    zoom: u32,
    scale: usize,
}

impl Layout {
    pub(super) fn new(
        board: &Board,
        cells: Rectangle,
        format: ImageFormat,
        options: ImageOptions,
    ) -> Result<Self, ImageError> {
        let may_shrink =
            board.size().is_none() && options.scale.is_none() && options.window.is_none();
        let zoom = if may_shrink && cells.longer_side() > MAX_UNSHRUNK_SIDE {
            (cells.longer_side() / TARGET_SIDE).ilog2()
        } else {
            0
        };
        let squares = cells.zoomed_out(zoom);
        let default_scale = (TARGET_SIDE / squares.longer_side()).clamp(1, MAX_DEFAULT_SCALE);
        let scale = options.scale.map_or(default_scale, u64::from);

        // A GIF has 16-bit sides and frames held in memory. Most PNG readers stop at a million.
        let (max_side, max_area, limit) = match format {
            ImageFormat::Gif => (65_535, 1 << 28, "a GIF, 65,535 a side and 2^28 in all"),
            ImageFormat::Png => (1_000_000, 1 << 32, "a PNG, 1,000,000 a side and 2^32 in all"),
        };
        let sides = [squares.cols(), squares.rows()].map(u128::from);
        let pixels = |scale: u64| sides.map(|side| side * u128::from(scale));
        let fits = |&scale: &u64| {
            let [width, height] = pixels(scale);
            width.max(height) <= max_side && width * height <= max_area
        };
        if fits(&scale) {
            return Ok(Self { squares, zoom, scale: scale as usize });
        }
        let remedy = match (1..=u64::from(u16::MAX)).take_while(fits).last() {
            Some(largest) => format!("Use --scale {largest} or less, or a smaller --window"),
            None => "Choose a part of the board with --window ROWSxCOLS".into(),
        };
        let [width, height] = pixels(scale);
        Err(ImageError::TooLarge { width, height, limit, remedy })
    }
}

/// A layout, with the buffers needed to render it.
pub(super) struct Renderer {
    layout: Layout,
    squares: Grid,
    line: Vec<u8>,
}

impl Renderer {
    pub(super) fn new(layout: Layout) -> Result<Self, ImageError> {
        let size = layout.squares.size()?;
        Ok(Self { layout, squares: Grid::new(size)?, line: vec![DEAD; size.cols() * layout.scale] })
    }

    pub(super) fn width(&self) -> u32 {
        self.line.len() as u32
    }

    pub(super) fn height(&self) -> u32 {
        (self.squares.size().rows() * self.layout.scale) as u32
    }

    pub(super) fn shrink_notice(&self) -> Option<String> {
        let side = grouped(1u64 << self.layout.zoom);
        (self.layout.zoom > 0).then(|| {
            format!(
                "Each pixel stands for {side} by {side} cells. To see single cells, use --window."
            )
        })
    }

    /// Writes an index into [`PALETTE`] for each pixel, in reading order.
    pub(super) fn render(&mut self, board: &Board, out: &mut impl Write) -> io::Result<()> {
        let Layout { squares, zoom, scale } = self.layout;
        board.copy_overview(squares.top, squares.left, zoom, &mut self.squares);
        let cell_side = if scale >= MIN_SCALE_WITH_GRID_LINES { scale - 1 } else { scale };
        for row in 0..self.squares.size().rows() {
            self.line.fill(GRID_LINE);
            for (col, pixels) in self.line.chunks_exact_mut(scale).enumerate() {
                pixels[..cell_side].fill(if self.squares.get(row, col) { ALIVE } else { DEAD });
            }
            (0..cell_side).try_for_each(|_| out.write_all(&self.line))?;
            if cell_side < scale {
                self.line.fill(GRID_LINE);
                out.write_all(&self.line)?;
            }
        }
        Ok(())
    }
}
