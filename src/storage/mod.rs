//! Everything that is kept in a file: boards in every format, the ledger, the built-in patterns
//! and images. Files are replaced atomically, so a failed write loses nothing.

pub(crate) mod files;
pub(crate) mod formats;
pub(crate) mod image;
pub(crate) mod ledger;
pub(crate) mod patterns;
pub(crate) mod save_board;
pub(crate) mod sharing;
