//! Renders cells as pixels, and chooses their colours.

use std::io::{self, Write};

use super::{ImageError, ImageFormat, ImageOptions};
use crate::board::{Board, Grid, Motion, Rectangle, Size};

const DEAD: u8 = 0;
const GRID_LINE: u8 = 1;
const ALIVE: u8 = 2;
/// Never drawn, so that a GIF can use it for the pixels that did not change.
pub(super) const TRANSPARENT: u8 = 3;
/// The colours from here on run from nearly dead to alive.
const FIRST_SHADE: u8 = 4;
const SHADES: u8 = 28;

/// Below this scale, grid lines would hide the cells.
const MIN_SCALE_WITH_GRID_LINES: f64 = 5.0;
/// About how many squares are measured at once for a shaded image.
const BAND_SQUARES: u64 = 1 << 22;

/// Red, green and blue for each colour.
pub(super) fn palette() -> Vec<u8> {
    let [dead, line, alive] = [[0x12, 0x18, 0x21], [0x1f, 0x28, 0x35], [0x7e, 0xe2, 0x9a]];
    let shade = |level: u8| {
        let part = |n: usize| u32::from(alive[n] - dead[n]) * u32::from(level) / u32::from(SHADES);
        [0, 1, 2].map(|n| dead[n] + part(n) as u8)
    };
    [dead, line, alive, dead].into_iter().chain((1..=SHADES).map(shade)).flatten().collect()
}

/// Writes an index into [`palette`] for each pixel, in reading order. The view has moved with
/// `camera` for `time` generations, which can be by a part of a cell.
pub(super) fn render(
    board: &Board,
    layout: PixelLayout,
    (camera, time): (Motion, u64),
    out: &mut impl Write,
) -> Result<(), ImageError> {
    let layout = PixelLayout { cells: layout.cells.moved(camera.after(time)), ..layout };
    match layout.style {
        CellStyle::Sharp => sharp(board, layout, camera.fractions_after(time), out),
        CellStyle::Shaded { zoom } => {
            shaded(board, layout, camera.fractions_after(time), zoom, out)
        }
    }
}

fn sharp(
    board: &Board,
    layout: PixelLayout,
    fractions: [f64; 2],
    out: &mut impl Write,
) -> Result<(), ImageError> {
    let PixelLayout { cells, width, height, .. } = layout;
    let scale = width as f64 / cells.cols() as f64;
    let [down, across] = fractions.map(|fraction| (fraction * scale) as u64);
    let size = Size::new(cells.rows() + down.min(1), cells.cols() + across.min(1))?;
    let mut grid = Grid::new(size)?;
    board.copy_window(cells.top, cells.left, &mut grid);

    let line_width = u64::from(scale >= MIN_SCALE_WITH_GRID_LINES);
    // The pixels at which each row or column of cells ends, and its grid line.
    let ends = |count: usize, offset: u64, pixels: usize| {
        (1..=count as u64).map(move |cell| {
            let end = cell * width as u64 / cells.cols() - offset;
            [end.saturating_sub(line_width), end].map(|end| pixels.min(end as usize))
        })
    };
    let columns: Vec<[usize; 2]> = ends(size.cols(), across, width).collect();
    let (mut line, grid_line, mut written) = (vec![GRID_LINE; width], vec![GRID_LINE; width], 0);
    for (row, [cell_end, end]) in ends(size.rows(), down, height).enumerate() {
        let mut start = 0;
        for (col, &[cell_end, end]) in columns.iter().enumerate() {
            line[start..cell_end].fill(if grid.get(row, col) { ALIVE } else { DEAD });
            start = end;
        }
        (written..end)
            .try_for_each(|y| out.write_all(if y < cell_end { &line } else { &grid_line }))?;
        written = end;
    }
    Ok(())
}

fn shaded(
    board: &Board,
    layout: PixelLayout,
    [down, across]: [f64; 2],
    zoom: u32,
    out: &mut impl Write,
) -> Result<(), ImageError> {
    let PixelLayout { cells, width, height, .. } = layout;
    let (squares, side) = (cells.zoomed_out(zoom), (1u64 << zoom) as f64);
    let step = layout.cells_per_pixel() / side;
    let axis = |first: i64, fraction: f64| Axis {
        start: ((first - (first >> zoom << zoom)) as f64 + fraction) / side,
        step,
    };
    let (rows, cols) = (axis(cells.top, down), axis(cells.left, across));
    let area = layout.cells_per_pixel().powi(2);

    let mut mixed = vec![0.0; cols.squares(width - 1).end];
    let band_height = ((BAND_SQUARES / mixed.len() as u64) as f64 / step).max(1.0) as usize;
    for band in (0..height).step_by(band_height) {
        let pixel_rows = band..height.min(band + band_height);
        let (first, end) = (rows.squares(band).start, rows.squares(pixel_rows.end - 1).end);
        let size = Size::new((end - first) as u64, mixed.len() as u64)?;
        let Rectangle { top, left, .. } = squares;
        let density = board.density(top + first as i64, left, zoom, size, None);
        let density = density.ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?;
        for y in pixel_rows {
            mixed.fill(0.0);
            for (row, weight) in rows.weights(y) {
                let shares = mixed.iter_mut().zip(density.row(row - first));
                shares.for_each(|(sum, &share)| *sum += weight * f64::from(share));
            }
            let share = |x| cols.weights(x).map(|(col, weight)| weight * mixed[col]).sum();
            out.write_all(&(0..width).map(|x| shade(share(x), area)).collect::<Vec<_>>())?;
        }
    }
    Ok(())
}

/// How the pixels of a row or a column lie over the squares that are measured, in squares.
struct Axis {
    start: f64,
    step: f64,
}

impl Axis {
    fn edge(&self, pixel: usize) -> f64 {
        self.start + pixel as f64 * self.step
    }

    fn squares(&self, pixel: usize) -> std::ops::Range<usize> {
        self.edge(pixel) as usize..self.edge(pixel + 1).ceil() as usize
    }

    /// Each square under a pixel, with the share of the pixel that it fills.
    fn weights(&self, pixel: usize) -> impl Iterator<Item = (usize, f64)> {
        let (from, to) = (self.edge(pixel), self.edge(pixel + 1));
        self.squares(pixel).map(move |square| {
            (square, (to.min(square as f64 + 1.0) - from.max(square as f64)) / self.step)
        })
    }
}

/// The colour of a pixel of `area` cells, of which this share is alive.
///
/// The scale is logarithmic, so that one glider shows beside a crowd, however far it is shrunk.
fn shade(share: f64, area: f64) -> u8 {
    if share <= 0.0 {
        return DEAD;
    }
    let brightness = ((share * area).ln_1p() / area.ln_1p()).sqrt();
    FIRST_SHADE + ((brightness * f64::from(SHADES)) as u8).min(SHADES - 1)
}

/// The default scale is the largest that keeps the longer side within this many pixels.
const TARGET_SIDE: u64 = 800;
const MAX_DEFAULT_SCALE: u64 = 32;
/// The plane has no size of its own, so a pattern wider than this is shrunk to fit.
const MAX_UNSHRUNK_SIDE: u64 = 4096;
/// Cells that are a pixel wider than others would show below this scale, so they are shaded.
const MIN_UNEVEN_SCALE: u64 = 4;

/// The cells that an image shows, and its size.
#[derive(Debug, Clone, Copy)]
pub(super) struct PixelLayout {
    pub(super) cells: Rectangle,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) style: CellStyle,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum CellStyle {
    /// Each cell is a square of whole pixels.
    Sharp,
    /// Each pixel is as bright as it is crowded, measured in squares of 2^`zoom` cells a side.
    Shaded { zoom: u32 },
}

impl PixelLayout {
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
                true => CellStyle::Sharp,
                false => CellStyle::Shaded { zoom: (cells.cols() / width / 2).max(1).ilog2() },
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
            let (cells, style) = (squares.zoomed_in(zoom), CellStyle::Shaded { zoom });
            return Ok(Self { cells, width, height, style });
        }
        let default_scale = (TARGET_SIDE / cells.longer_side()).clamp(1, MAX_DEFAULT_SCALE);
        let scale = options.scale.map_or(default_scale, u64::from);
        let pixels = |scale: u64| {
            [cells.cols(), cells.rows()].map(|side| u128::from(side) * u128::from(scale))
        };
        Self::within_limits(cells, CellStyle::Sharp, format, ("--scale", scale), pixels)
    }

    /// `pixels` gives the width and height for each value of `flag`.
    fn within_limits(
        cells: Rectangle,
        style: CellStyle,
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
