//! Computes a generation and writes it where it was asked for, for `life run` and `life convert`.

use std::{io, path::Path};

use super::{
    args::one_of,
    failure::{Failure, UsageError},
    image::ImageArgs,
};
use crate::{
    board::Board,
    engine::{Generations, Resources},
    formats::{
        self, BoardFile, Format, WriteError,
        save_board::{SaveError, check_saveable, save_board},
    },
    pictures::{self, ImageFormat},
    terminal::{self, progress_bar::with_progress_bar},
};

pub(super) const STANDARD_OUTPUT: &str = "-";

#[derive(Debug, clap::Args)]
pub(super) struct OutputArgs {
    /// The format to write [default: the output's extension, or else the input's format]
    #[arg(long, value_parser = one_of(Format::ALL, Format::name))]
    format: Option<Format>,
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
            return self.image.save_gif(path, &start.board, count, resources);
        }

        let mut generations = Generations::new(start.board, resources);
        with_progress_bar(count, |progress| generations.advance_watched(count, progress))?;
        // Only a file that counts its generations goes on counting them.
        let steps = if start.generation > 0 { count.into() } else { 0 };
        let generation = start.generation.saturating_add(steps);
        let end = BoardFile { board: generations.into_board(), generation, ..start };
        match (image_format, path) {
            (Some(_), Some(path)) => self.image.save_png(path, &end.board)?,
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
            (Some(ImageFormat::Gif), Some(path)) => self.image.save_loop(path, start, resources),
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
            .map(|image_format| pictures::check(start, image_format, self.image.options()))
            .transpose()?;
        Ok(image_format)
    }

    fn write_cells(&self, board: &BoardFile, path: &Path) -> Result<(), Failure> {
        let format = self.format.unwrap_or_else(|| board.format.for_saving_at(path));
        let left_out = if path == STANDARD_OUTPUT {
            formats::write(io::stdout().lock(), board, format).map_err(|error| match error {
                WriteError::Io(error) => Failure::from(error),
                refusal => SaveError::Refused(refusal).into(),
            })?
        } else {
            save_board(path, board, format)?
        };
        left_out.iter().for_each(terminal::notice);
        Ok(())
    }
}
