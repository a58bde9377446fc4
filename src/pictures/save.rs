//! Saves a picture to a file, with a progress bar and a notice of whatever it could not show.

use std::{
    io::{BufWriter, Write},
    num::NonZeroU64,
    path::Path,
    time::Duration,
};

use super::{
    GifCamera, GifFrames, ImageError, ImageNotice, ImageOptions,
    looping::{Loop, LoopError},
    write_gif, write_png,
};
use crate::{
    analysis::{DEFAULT_LIMIT, Growth, find_growth},
    board::{Board, Motion},
    engine::Resources,
    files::{self, Consent},
    formats::SaveError,
    terminal::{self, progress_bar::with_progress_bar},
    text::number::{counted, grouped},
};

/// The picture that was asked for.
pub(crate) struct Picture {
    pub(crate) options: ImageOptions,
    /// A GIF has a frame of every so many generations, with `delay` between them.
    pub(crate) every: NonZeroU64,
    pub(crate) delay: Duration,
    pub(crate) consent: Consent,
}

impl Picture {
    pub(crate) fn save_png(&self, path: &Path, board: &Board) -> Result<(), ImageError> {
        let notices = save(path, self.consent, |out| write_png(out, board, self.options))?;
        notices.into_iter().for_each(print_notice);
        Ok(())
    }

    /// Saves generations 0 to `last`, and returns the last.
    pub(crate) fn save_gif(
        &self,
        path: &Path,
        start: &Board,
        last: u64,
        resources: Resources,
    ) -> Result<Board, ImageError> {
        // A gun is held in the frame, which would otherwise grow with its streams.
        let may_hold = start.size().is_none() && self.options.window.is_none();
        let growth = may_hold.then(|| find_growth(start, last.min(DEFAULT_LIMIT), resources));
        let view = growth.flatten().filter(Growth::is_gun).map(|gun| gun.view);
        let view = view.zip(start.bounds()).map(|(gun, first)| gun.union(first));
        let camera = GifCamera { view, motion: Motion::STILL };
        self.save_frames(path, start, self.frames(last), camera, resources)
    }

    /// Saves one period, as a GIF that has no seam.
    pub(crate) fn save_loop(
        &self,
        path: &Path,
        start: Board,
        resources: Resources,
    ) -> Result<(), ImageError> {
        let Loop { run, period, camera } = Loop::of(start, self.options.window, resources)?;
        let every = self.every.get();
        if !period.is_multiple_of(every) {
            return Err(LoopError::Uneven(period).into());
        }
        let frames = GifFrames { is_loop: true, ..self.frames(period - every) };
        self.save_frames(path, run.board(), frames, camera, resources)?;
        let (period, first) = (counted(period, "generation"), grouped(run.number()));
        terminal::notice(format!("The loop is {period}, from generation {first}."));
        Ok(())
    }

    fn frames(&self, last: u64) -> GifFrames {
        GifFrames { last, every: self.every, delay: self.delay, is_loop: false }
    }

    fn save_frames(
        &self,
        path: &Path,
        start: &Board,
        frames: GifFrames,
        camera: GifCamera,
        resources: Resources,
    ) -> Result<Board, ImageError> {
        let (end, notice) = save(path, self.consent, |out| {
            with_progress_bar(frames.last, |progress| {
                write_gif(out, start, frames, camera, self.options, resources, progress)
            })
        })?;
        notice.into_iter().for_each(print_notice);
        Ok(end)
    }
}

fn print_notice(notice: ImageNotice) {
    match notice {
        ImageNotice::Shrunk(_) => {
            terminal::notice(format!("{notice} To see single cells, use --window."));
        }
        ImageNotice::Cropped(_) => terminal::notice(notice),
    }
}

fn save<T>(
    path: &Path,
    consent: Consent,
    write: impl FnOnce(&mut dyn Write) -> Result<T, ImageError>,
) -> Result<T, ImageError> {
    let saved = files::replace(path, consent, |file| {
        let mut out = BufWriter::new(file);
        let result = write(&mut out)?;
        out.flush()?;
        Ok(result)
    });
    saved.map_err(|error| match error {
        ImageError::Io(error) => SaveError::Unwritable(path.into(), error).into(),
        other => other,
    })
}
