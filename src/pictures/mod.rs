//! Writes boards as images: a PNG of one generation, or a looping GIF of many.

mod gif;
pub(crate) mod looping;
mod renderer;
pub(crate) mod save;
mod window;

use std::{
    fmt,
    io::{self, Write},
    num::NonZeroU64,
    path::Path,
    time::Duration,
};

use self::{
    gif::GifWriter,
    looping::LoopError,
    renderer::{CellStyle, PixelLayout, palette, render},
};
use crate::{
    analysis::AnalysisError,
    board::{Board, Motion, Rectangle, Size, SizeError},
    engine::{Generations, Progress, Resources, StepError},
    formats::SaveError,
    text::number::grouped,
};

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

/// The user's `--scale`, `--width` and `--window`. Whatever is `None` is chosen automatically.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct ImageOptions {
    /// Pixels along each side of a cell.
    pub(crate) scale: Option<NonZeroU64>,
    /// Pixels across the whole image.
    pub(crate) width: Option<NonZeroU64>,
    pub(crate) window: Option<Size>,
}

/// Where a GIF looks.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GifCamera {
    /// The cells in the first frame. `None` leaves that to `--window`, or to what the frames hold.
    pub(crate) view: Option<Rectangle>,
    pub(crate) motion: Motion,
}

/// Which generations a GIF shows: 0, each multiple of `every`, and `last`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct GifFrames {
    pub(crate) last: u64,
    pub(crate) every: NonZeroU64,
    pub(crate) delay: Duration,
    /// Whether the frames are one period of the picture.
    pub(crate) is_loop: bool,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ImageError {
    #[error("a picture of {width} by {height} pixels is past the limit for {limit}")]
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
    Analysis(#[from] AnalysisError),
    #[error(transparent)]
    Loop(#[from] LoopError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What an image could not show.
#[derive(Debug, Clone, Copy)]
pub(crate) enum ImageNotice {
    /// The whole pattern covers this.
    Cropped(Rectangle),
    /// A pixel stands for a square of cells with this side.
    Shrunk(u64),
}

impl fmt::Display for ImageNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cropped(cells) => write!(
                f,
                "A few far-flung cells are left out. In all, the pattern spans {}x{}.",
                cells.rows(),
                cells.cols()
            ),
            Self::Shrunk(side) => {
                write!(f, "Each pixel stands for {0} by {0} cells.", grouped(side))
            }
        }
    }
}

/// Refuses what is already known to be too large, before any generation is computed.
pub(crate) fn check(
    board: &Board,
    format: ImageFormat,
    options: ImageOptions,
) -> Result<(), ImageError> {
    // Without a window, how much of the plane the image will hold is not known yet.
    if board.size().is_none() && options.window.is_none() {
        return Ok(());
    }
    PixelLayout::new(board, board.default_window(options.window), format, options).map(drop)
}

/// Writes `board` a row of pixels at a time. Returns notices of what it could not show.
pub(crate) fn write_png(
    out: impl Write,
    board: &Board,
    options: ImageOptions,
) -> Result<Vec<ImageNotice>, ImageError> {
    let window = window::for_png(board, options.window);
    let layout = PixelLayout::new(board, window, ImageFormat::Png, options)?;
    let mut encoder = png::Encoder::new(out, layout.width as u32, layout.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    let mut png = encoder.write_header().map_err(io::Error::from)?;
    let mut pixels = png.stream_writer().map_err(io::Error::from)?;
    render(board, layout, (Motion::STILL, 0), &mut pixels)?;
    pixels.finish().map_err(io::Error::from)?;
    png.finish().map_err(io::Error::from)?;
    let cells =
        board.bounds().filter(|&cells| options.window.is_none() && cells.union(window) != window);
    Ok(cells.map(ImageNotice::Cropped).into_iter().chain(shrink_notice(layout, options)).collect())
}

/// Writes each frame as it is computed, so memory does not grow with their number. Returns the last
/// generation, and a notice if the image had to be shrunk.
pub(crate) fn write_gif(
    out: impl Write,
    start: &Board,
    frames: GifFrames,
    camera: GifCamera,
    options: ImageOptions,
    resources: Resources,
    progress: &Progress,
) -> Result<(Board, Option<ImageNotice>), ImageError> {
    let count = frames.last.div_ceil(frames.every.get()) + 1;
    if count > MAX_FRAMES {
        return Err(ImageError::TooManyFrames(count, frames.last.div_ceil(MAX_FRAMES - 1)));
    }
    let window = window::for_gif(start, options.window, frames, camera, resources)?;
    let layout = PixelLayout::new(start, window, ImageFormat::Gif, options)?;
    let mut gif = GifWriter::new(out, layout.width as u16, layout.height as u16, frames.delay)?;
    let last = frames.visit(start, resources, |generations| {
        progress.report(generations.number());
        let camera = (camera.motion, generations.number());
        render(generations.board(), layout, camera, gif.blank_frame())?;
        Ok(gif.add_frame()?)
    })?;
    gif.finish()?;
    Ok((last, shrink_notice(layout, options)))
}

/// Says that an image was shrunk, unless that was asked for.
fn shrink_notice(layout: PixelLayout, options: ImageOptions) -> Option<ImageNotice> {
    let (CellStyle::Shaded { zoom }, None) = (layout.style, options.width) else { return None };
    Some(ImageNotice::Shrunk(1 << zoom))
}

impl GifFrames {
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
