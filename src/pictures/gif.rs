//! Writes a looping GIF, in which each frame holds only the pixels that changed.

use std::{
    borrow::Cow,
    io::{self, Write},
    time::Duration,
};

use super::renderer::{TRANSPARENT, palette};

pub(super) struct GifWriter<W: Write> {
    gif: gif::Encoder<W>,
    width: u16,
    /// In hundredths of a second.
    delay: u16,
    previous: Vec<u8>,
    next: Vec<u8>,
}

impl<W: Write> GifWriter<W> {
    pub(super) fn new(out: W, width: u16, height: u16, delay: Duration) -> io::Result<Self> {
        let mut gif = gif::Encoder::new(out, width, height, &palette()).map_err(io_error)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        // Browsers slow down anything under two hundredths.
        let delay = ((delay.as_millis() + 5) / 10).clamp(2, u16::MAX.into()) as u16;
        let (mut previous, mut next, pixels) =
            (Vec::new(), Vec::new(), usize::from(width) * usize::from(height));
        previous.try_reserve_exact(pixels)?;
        next.try_reserve_exact(pixels)?;
        previous.resize(pixels, TRANSPARENT);
        Ok(Self { gif, width, delay, previous, next })
    }

    /// Where to write every pixel of the next frame.
    pub(super) fn blank_frame(&mut self) -> &mut Vec<u8> {
        self.next.clear();
        &mut self.next
    }

    /// Adds the frame that was written to [`blank_frame`](Self::blank_frame).
    pub(super) fn add_frame(&mut self) -> io::Result<()> {
        for (previous, next) in self.previous.iter_mut().zip(&mut self.next) {
            (*previous, *next) = (*next, if previous == next { TRANSPARENT } else { *next });
        }
        let width = usize::from(self.width);
        let has_changed = |row: &[u8]| row.iter().any(|&pixel| pixel != TRANSPARENT);
        let top = self.next.chunks(width).position(has_changed).unwrap_or(0);
        let bottom = self.next.chunks(width).rposition(has_changed).unwrap_or(0);
        let frame = gif::Frame {
            top: top as u16,
            width: self.width,
            height: (bottom - top + 1) as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            buffer: Cow::Borrowed(&self.next[top * width..(bottom + 1) * width]),
            ..gif::Frame::default()
        };
        self.gif.write_frame(&frame).map_err(io_error)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.gif.into_inner().map(drop).map_err(io_error)
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
