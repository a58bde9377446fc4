//! The options and the saving of the PNG and GIF images that `life run` and `life convert` write.

use std::{
    io::{BufWriter, Write},
    num::NonZeroU64,
    path::Path,
    time::Duration,
};

use super::{args::WindowArg, progress_bar::with_progress_bar};
use crate::{
    cli::failure::{Failure, UsageError},
    engine::{Resources, board::Board},
    storage::{
        files,
        image::{self, Frames, ImageError, ImageFormat, ImageOptions},
        save_board::SaveError,
    },
    terminal,
    text::number::parse_generations,
};

const UNSUPPORTED_EXTENSIONS: [&str; 9] =
    [".jpg", ".jpeg", ".bmp", ".svg", ".webp", ".mp4", ".pdf", ".png.gz", ".gif.gz"];

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures (.png and .gif)")]
pub(super) struct ImageArgs {
    /// The side of a cell [default: whatever looks good]
    #[arg(long, value_name = "PIXELS")]
    scale: Option<NonZeroU64>,
    /// Milliseconds between the frames of a GIF [default: 100]
    #[arg(long, value_name = "MS")]
    delay: Option<u64>,
    /// Make a frame of every Kth generation only
    #[arg(long, value_name = "K", value_parser = parse_every)]
    every: Option<NonZeroU64>,
    #[command(flatten)]
    window: WindowArg,
}

impl ImageArgs {
    /// The image format that `output` names, if any. A flag that would have no effect is refused.
    pub(super) fn kind(
        &self,
        output: Option<&Path>,
        has_format: bool,
    ) -> Result<Option<ImageFormat>, Failure> {
        let kind = output.and_then(ImageFormat::from_path).filter(|_| !has_format);
        let is_unsupported = output.is_some_and(|path| {
            let name = path.to_string_lossy().to_lowercase();
            UNSUPPORTED_EXTENSIONS.iter().any(|ending| name.ends_with(ending))
        });
        let problem = if is_unsupported && !has_format {
            UsageError::UnsupportedImage
        } else if kind != Some(ImageFormat::Gif) && (self.delay.is_some() || self.every.is_some()) {
            UsageError::GifFlagsWithoutGif
        } else if kind.is_none() && (self.scale.is_some() || self.window.window.is_some()) {
            UsageError::ImageFlagsWithoutImage
        } else {
            return Ok(kind);
        };
        Err(problem.into())
    }

    pub(super) fn options(&self) -> ImageOptions {
        ImageOptions { scale: self.scale, window: self.window.window }
    }

    pub(super) fn save_png(&self, path: &Path, board: &Board) -> Result<(), Failure> {
        let notices = save(path, |out| image::write_png(out, board, self.options()))?;
        notices.iter().for_each(terminal::notice);
        Ok(())
    }

    /// Saves generations 0 to `last`, and returns the last.
    pub(super) fn save_gif(
        &self,
        path: &Path,
        start: &Board,
        last: u64,
        resources: Resources,
    ) -> Result<Board, Failure> {
        let delay = Duration::from_millis(self.delay.unwrap_or(super::DEFAULT_DELAY_MS));
        let frames = Frames { last, every: self.every.unwrap_or(NonZeroU64::MIN), delay };
        let (end, notice) = with_progress_bar(last, |progress| {
            save(path, |out| {
                image::write_gif(out, start, frames, self.options(), resources, progress)
            })
        })?;
        notice.iter().for_each(terminal::notice);
        Ok(end)
    }
}

fn save<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<T, ImageError>,
) -> Result<T, Failure> {
    let saved = files::replace(path, |file| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    });
    saved.map_err(|error| match error {
        ImageError::Io(error) => SaveError::Unwritable(path.into(), error).into(),
        other => other.into(),
    })
}

fn parse_every(text: &str) -> Result<NonZeroU64, String> {
    let every = parse_generations(text).map_err(|error| error.to_string())?;
    NonZeroU64::new(every).ok_or_else(|| "expected 1 or more".into())
}
