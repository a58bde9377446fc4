//! Writes boards as images: a PNG of one generation, or a looping GIF of many.

mod gif;
mod renderer;
mod window;

use std::{
    io::{self, Write},
    num::NonZeroU64,
    path::Path,
    time::Duration,
};

use self::gif::GifWriter;
use crate::{
    engine::{
        Generations, Progress, Resources, StepError,
        board::{Board, Size, SizeError},
    },
    text::number::grouped,
};
use renderer::{Layout, PALETTE, Renderer};

const MAX_FRAMES: u64 = 1_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ImageFormat {
    Png,
    Gif,
}

impl ImageFormat {
    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

/// The user's `--scale` and `--window`. Whatever is `None` is chosen automatically.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ImageOptions {
    /// Pixels along each side of a cell.
    pub(crate) scale: Option<NonZeroU64>,
    pub(crate) window: Option<Size>,
}

/// Which generations a GIF shows: 0, each multiple of `every`, and `last`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Frames {
    pub(crate) last: u64,
    pub(crate) every: NonZeroU64,
    pub(crate) delay: Duration,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error("a picture of {width} by {height} pixels is past the limit for {limit}. {remedy}")]
    TooLarge { width: u128, height: u128, limit: &'static str, remedy: String },
    #[error(
        "{} frames are past the limit of {} for a GIF. Use --every {} or more",
        grouped(*.0), grouped(MAX_FRAMES), .1
    )]
    TooManyFrames(u64, u64),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error(transparent)]
    Step(#[from] StepError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Refuses what is already known to be too large, before any generation is computed.
pub(crate) fn check(
    board: &Board,
    format: ImageFormat,
    options: ImageOptions,
) -> Result<(), ImageError> {
    // Without a window, what a PNG of the plane will hold is not known yet.
    let is_known = format == ImageFormat::Gif || board.size().is_some() || options.window.is_some();
    let size = options.window.or(if is_known { None } else { Size::new(1, 1).ok() });
    let window = window::for_png(board, size);
    Layout::new(board, window, format, options).map(drop)
}

/// Writes `board` a row of pixels at a time. Returns notices of what it could not show.
pub(crate) fn write_png(
    out: impl Write,
    board: &Board,
    options: ImageOptions,
) -> Result<Vec<String>, ImageError> {
    let window = window::for_png(board, options.window);
    let mut renderer = Renderer::new(Layout::new(board, window, ImageFormat::Png, options)?)?;
    let mut encoder = png::Encoder::new(out, renderer.width(), renderer.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(PALETTE.as_flattened());
    let mut png = encoder.write_header().map_err(io::Error::from)?;
    let mut pixels = png.stream_writer().map_err(io::Error::from)?;
    renderer.render(board, &mut pixels)?;
    pixels.finish().map_err(io::Error::from)?;
    png.finish().map_err(io::Error::from)?;
    let cells =
        board.bounds().filter(|&cells| options.window.is_none() && cells.union(window) != window);
    let crop_notice = cells.map(|cells| {
        let (rows, cols) = (cells.rows(), cells.cols());
        format!("A few far-flung cells are left out. In all, the pattern spans {rows}x{cols}.")
    });
    Ok(crop_notice.into_iter().chain(renderer.shrink_notice()).collect())
}

/// Writes each frame as it is computed, so memory does not grow with their number. Returns the last
/// generation, and a notice if the image had to be shrunk.
pub(crate) fn write_gif(
    out: impl Write,
    start: &Board,
    frames: Frames,
    options: ImageOptions,
    resources: Resources,
    progress: &Progress,
) -> Result<(Board, Option<String>), ImageError> {
    let count = frames.last.div_ceil(frames.every.get()) + 1;
    if count > MAX_FRAMES {
        return Err(ImageError::TooManyFrames(count, frames.last.div_ceil(MAX_FRAMES - 1)));
    }
    let window = window::for_gif(start, options.window, frames, resources)?;
    let mut renderer = Renderer::new(Layout::new(start, window, ImageFormat::Gif, options)?)?;
    let mut gif =
        GifWriter::new(out, renderer.width() as u16, renderer.height() as u16, frames.delay)?;
    let last = frames.visit(start, resources, |generations| {
        progress.report(generations.number());
        Ok(gif.add_frame(|pixels| renderer.render(generations.board(), pixels))?)
    })?;
    gif.finish()?;
    Ok((last, renderer.shrink_notice()))
}

impl Frames {
    /// Calls `visitor` with each frame's generation, and returns the last board.
    fn visit(
        self,
        start: &Board,
        resources: Resources,
        mut visitor: impl FnMut(&Generations) -> Result<(), ImageError>,
    ) -> Result<Board, ImageError> {
        let mut generations = Generations::new(start.clone(), resources);
        visitor(&generations)?;
        while generations.number() < self.last {
            generations.advance(self.every.get().min(self.last - generations.number()))?;
            visitor(&generations)?;
        }
        Ok(generations.into_board())
    }
}
