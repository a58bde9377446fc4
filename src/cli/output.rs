//! Computes a generation and writes it where it was asked for, for `life run` and `life convert`.

use std::{io, num::NonZeroU64, path::Path, time::Duration};

use super::{
    args::{ForceArg, WindowArg, one_of},
    failure::{Failure, UsageError},
};
use crate::{
    board::Board,
    engine::{Generations, Resources},
    formats::{self, BoardFile, Format, SaveError, WriteError, check_saveable, save_board},
    pictures::{self, ImageFormat, ImageOptions, save::Picture},
    terminal::{self, progress_bar::with_progress_bar},
    text::number::parse_generations,
};

pub(super) const STANDARD_OUTPUT: &str = "-";

#[derive(Debug, clap::Args)]
pub(super) struct OutputArgs {
    /// The format to write [default: the output's extension, or else the input's format]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    pub(super) format: Option<Format>,
    #[command(flatten)]
    force: ForceArg,
    #[command(flatten)]
    image: ImageArgs,
}

impl OutputArgs {
    /// Writes generation `count` of `start` to `path`, if there is one, and returns it.
    /// The output is checked first, so that a mistake is reported before a long run.
    pub(super) fn write(
        &self,
        start: BoardFile,
        count: u64,
        path: Option<&Path>,
        resources: Resources,
    ) -> Result<Board, Failure> {
        let image_format = self.check(&start.board, path)?;
        if let (Some(ImageFormat::Gif), Some(path)) = (image_format, path) {
            return Ok(self.picture().save_gif(path, &start.board, count, resources)?);
        }

        let mut generations = Generations::new(start.board, resources);
        with_progress_bar(count, |progress| generations.advance_watched(count, progress))?;
        // Only a file that counts its generations goes on counting them.
        let steps = if start.generation > 0 { count.into() } else { 0 };
        let generation = start.generation.saturating_add(steps);
        let end = BoardFile { board: generations.into_board(), generation, ..start };
        match (image_format, path) {
            (Some(_), Some(path)) => self.picture().save_png(path, &end.board)?,
            (None, Some(path)) => self.write_cells(&end, path)?,
            (_, None) => {}
        }
        Ok(end.board)
    }

    /// Writes one period of `start` as a GIF.
    pub(super) fn write_loop(
        &self,
        start: Board,
        path: Option<&Path>,
        resources: Resources,
    ) -> Result<(), Failure> {
        match (self.check(&start, path)?, path) {
            (Some(ImageFormat::Gif), Some(path)) => {
                Ok(self.picture().save_loop(path, start, resources)?)
            }
            _ => Err(UsageError::LoopWithoutGif.into()),
        }
    }

    /// Refuses an output that is sure to fail, and says which kind of image it is, if any.
    fn check(&self, start: &Board, path: Option<&Path>) -> Result<Option<ImageFormat>, Failure> {
        let image_format = self.image.kind(path, self.format.is_some())?;
        path.filter(|&path| path != STANDARD_OUTPUT).map(check_saveable).transpose()?;
        if cfg!(not(target_os = "linux")) {
            // Here an unfinished file has a name, so Ctrl-C must remove it.
            terminal::signals::listen();
        }
        image_format
            .map(|image_format| pictures::check(start, image_format, self.picture().options))
            .transpose()?;
        Ok(image_format)
    }

    fn picture(&self) -> Picture {
        let image = &self.image;
        let window = image.window.window;
        Picture {
            options: ImageOptions { scale: image.scale, width: image.width, window },
            every: image.every.unwrap_or(NonZeroU64::MIN),
            delay: Duration::from_millis(image.delay.unwrap_or(super::DEFAULT_DELAY_MS)),
            consent: self.force.consent(),
        }
    }

    fn write_cells(&self, board: &BoardFile, path: &Path) -> Result<(), Failure> {
        let format = self.format.unwrap_or_else(|| board.format.for_saving_at(path));
        let left_out = if path == STANDARD_OUTPUT {
            formats::write(io::stdout().lock(), board, format).map_err(|error| match error {
                WriteError::Io(error) => Failure::from(error),
                refusal => SaveError::Refused(refusal).into(),
            })?
        } else {
            save_board(path, board, format, self.force.consent())?
        };
        left_out.iter().for_each(terminal::notice);
        Ok(())
    }
}

const UNSUPPORTED_EXTENSIONS: [&str; 9] =
    [".jpg", ".jpeg", ".bmp", ".svg", ".webp", ".mp4", ".pdf", ".png.gz", ".gif.gz"];

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Pictures (.png and .gif)")]
struct ImageArgs {
    /// The side of a cell [default: whatever looks good]
    #[arg(long, value_name = "PIXELS")]
    scale: Option<NonZeroU64>,
    /// The width of the picture. Cells too small to draw are shaded by how crowded they are
    #[arg(long, value_name = "PIXELS", conflicts_with = "scale")]
    width: Option<NonZeroU64>,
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
    fn kind(
        &self,
        output: Option<&Path>,
        has_format: bool,
    ) -> Result<Option<ImageFormat>, Failure> {
        let kind = output.and_then(ImageFormat::from_path).filter(|_| !has_format);
        let is_unsupported = output.is_some_and(|path| {
            let name = path.to_string_lossy().to_lowercase();
            UNSUPPORTED_EXTENSIONS.iter().any(|ending| name.ends_with(ending))
        });
        let has_gif_flags = self.delay.is_some() || self.every.is_some();
        let has_image_flags = self.scale.or(self.width).is_some() || self.window.window.is_some();
        let problem = if is_unsupported && !has_format {
            UsageError::UnsupportedImage
        } else if has_gif_flags && kind != Some(ImageFormat::Gif) {
            UsageError::GifFlagsWithoutGif
        } else if has_image_flags && kind.is_none() {
            UsageError::ImageFlagsWithoutImage
        } else {
            return Ok(kind);
        };
        Err(problem.into())
    }
}

fn parse_every(text: &str) -> Result<NonZeroU64, String> {
    let every = parse_generations(text).map_err(|error| error.to_string())?;
    NonZeroU64::new(every).ok_or_else(|| "expected 1 or more".into())
}
