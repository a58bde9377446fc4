//! Notices a file that holds several generations, one below another.

use crate::formats::preamble::Metadata;

/// Counts the groups of rows that empty lines or borders part.
#[derive(Default)]
pub(in crate::formats) struct Frames {
    count: u64,
    first_height: u64,
    height: u64,
    heights_differ: bool,
}

impl Frames {
    #[inline]
    pub(in crate::formats) fn add_row(&mut self) {
        self.height += 1;
    }

    pub(in crate::formats) fn end_frame(&mut self) {
        if self.height > 0 {
            self.first_height = if self.count == 0 { self.height } else { self.first_height };
            self.heights_differ |= self.height != self.first_height;
            (self.count, self.height) = (self.count + 1, 0);
        }
    }

    pub(in crate::formats) fn warn(mut self, metadata: &mut Metadata) {
        self.end_frame();
        if self.count > 1 && self.first_height > 1 && !self.heights_differ {
            metadata.warn(&format!(
                "this looks like {} frames of {} rows, and was read as one tall board; \
                 `life check` checks a program's frames",
                self.count, self.first_height
            ));
        }
    }
}
