//! What a drawing's header says about its size.

use crate::formats::error::Location;

/// The size that a file claims, and where.
#[derive(Debug, Clone, Copy)]
pub(super) struct Header {
    pub(super) rows: u64,
    pub(super) cols: u64,
    pub(super) location: Location,
}

/// What stands above the rows.
#[derive(Debug, Clone, Copy)]
pub(super) enum Claim {
    Nothing,
    /// One number, which is usually the side of a square.
    Number(u64),
    Size(Header),
}

impl Claim {
    pub(super) fn header(self) -> Option<Header> {
        if let Self::Size(header) = self { Some(header) } else { None }
    }
}
