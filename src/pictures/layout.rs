//! Chooses an image's size in pixels, and refuses one that is too large.

use super::{ImageError, ImageFormat, ImageOptions};
use crate::board::{Board, Rectangle};

/// The default scale is the largest that keeps the longer side within this many pixels.
const TARGET_SIDE: u64 = 800;
const MAX_DEFAULT_SCALE: u64 = 32;
/// The plane has no size of its own, so a pattern wider than this is shrunk to fit.
const MAX_UNSHRUNK_SIDE: u64 = 4096;
/// Cells that are a pixel wider than others would show below this scale, so they are shaded.
const MIN_UNEVEN_SCALE: u64 = 4;

/// The cells that an image shows, and its size.
#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    pub(super) cells: Rectangle,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) style: Style,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Style {
    /// Each cell is a square of whole pixels.
    Sharp,
    /// Each pixel is as bright as it is crowded, measured in squares of 2^`zoom` cells a side.
    Shaded { zoom: u32 },
}

impl Layout {
    pub(super) fn new(
        board: &Board,
        cells: Rectangle,
        format: ImageFormat,
        options: ImageOptions,
    ) -> Result<Self, ImageError> {
        if let Some(width) = options.width.map(u64::from) {
            let is_sharp =
                width.is_multiple_of(cells.cols()) || width / MIN_UNEVEN_SCALE >= cells.cols();
            let style = match is_sharp {
                true => Style::Sharp,
                false => Style::Shaded { zoom: (cells.cols() / width / 2).max(1).ilog2() },
            };
            let pixels = |width: u64| {
                let (area, cols) =
                    (u128::from(cells.rows()) * u128::from(width), cells.cols().into());
                // Part of a shaded pixel can hold many cells, which must not be cut off.
                [width.into(), if is_sharp { area / cols } else { area.div_ceil(cols) }]
            };
            return Self::within_limits(cells, style, format, ("--width", width), pixels);
        }
        let may_shrink =
            board.size().is_none() && options.scale.is_none() && options.window.is_none();
        if may_shrink && cells.longer_side() > MAX_UNSHRUNK_SIDE {
            let zoom = (cells.longer_side() / TARGET_SIDE).ilog2();
            let squares = cells.zoomed_out(zoom);
            let (width, height) = (squares.cols() as usize, squares.rows() as usize);
            let (cells, style) = (squares.zoomed_in(zoom), Style::Shaded { zoom });
            return Ok(Self { cells, width, height, style });
        }
        let default_scale = (TARGET_SIDE / cells.longer_side()).clamp(1, MAX_DEFAULT_SCALE);
        let scale = options.scale.map_or(default_scale, u64::from);
        let pixels = |scale: u64| {
            [cells.cols(), cells.rows()].map(|side| u128::from(side) * u128::from(scale))
        };
        Self::within_limits(cells, Style::Sharp, format, ("--scale", scale), pixels)
    }

    /// `pixels` gives the width and height for each value of `flag`.
    fn within_limits(
        cells: Rectangle,
        style: Style,
        format: ImageFormat,
        (flag, value): (&str, u64),
        pixels: impl Fn(u64) -> [u128; 2],
    ) -> Result<Self, ImageError> {
        // A GIF has 16-bit sides and frames held in memory. Most PNG readers stop at a million.
        let (max_side, max_area, limit) = match format {
            ImageFormat::Gif => (65_535, 1 << 28, "a GIF, 65,535 a side and 2^28 in all"),
            ImageFormat::Png => (1_000_000, 1 << 32, "a PNG, 1,000,000 a side and 2^32 in all"),
        };
        let fits = |&value: &u64| {
            let [width, height] = pixels(value);
            width.max(height) <= max_side && width * height <= max_area
        };
        let [width, height] = pixels(value);
        if fits(&value) {
            return Ok(Self { cells, width: width as usize, height: height as usize, style });
        }
        let remedy = match (1..).take_while(fits).last() {
            Some(largest) => format!("Use {flag} {largest} or less, or a smaller --window"),
            None if flag == "--width" => {
                "Choose a part of the board with --window ROWSxCOLS".into()
            }
            None => {
                "Shrink it with --width PIXELS, or choose a part with --window ROWSxCOLS".into()
            }
        };
        Err(ImageError::TooLarge { width, height, limit, remedy })
    }

    /// How many cells a pixel is across.
    pub(super) fn cells_per_pixel(&self) -> f64 {
        self.cells.cols() as f64 / self.width as f64
    }
}
