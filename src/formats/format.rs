//! The formats that a board can be saved in, and their names.

use std::{fmt, path::Path};

/// A file format for boards.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rows cols`, then rows of `X` and `-`.
    State,
    /// Rows of `1` and `0`.
    Binary,
    /// Rows of `*` and `.`.
    Stars,
    /// Run-length encoding, as LifeWiki and Golly use.
    Rle,
    /// Plaintext: `!` comments, then rows of `O` and `.`.
    Cells,
    /// Life 1.05: blocks of `*` and `.`.
    Life105,
    /// Life 1.06: an `x y` pair for each live cell.
    Life106,
    /// Golly's macrocell: a quadtree, for huge patterns.
    Macrocell,
}

impl Format {
    pub(crate) const ALL: [Self; 8] = [
        Self::State,
        Self::Binary,
        Self::Stars,
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
    ];

    /// The word for this format in `--format`.
    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Binary => "binary",
            Self::Stars => "stars",
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
        }
    }

    /// The usual extension of a file in this format.
    pub(crate) const fn extension(self) -> &'static str {
        match self {
            Self::State | Self::Binary | Self::Stars => "txt",
            Self::Life105 | Self::Life106 => "lif",
            Self::Rle | Self::Cells | Self::Macrocell => self.name(),
        }
    }

    /// The format for saving a board of this format at `path`: the extension's, or else this.
    pub(crate) fn for_saving_at(self, path: &Path) -> Self {
        match (self, Self::from_path(path)) {
            // Both versions use `.lif`. Keep 1.05, since 1.06 cannot hold the rule or comments.
            (Self::Life105, Some(Self::Life106)) | (_, None) => self,
            (_, Some(named)) => named,
        }
    }

    /// The format that a path's extension names, looking through a `.gz`.
    pub(crate) fn from_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        match name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.')?.1 {
            "rle" => Some(Self::Rle),
            "cells" => Some(Self::Cells),
            "lif" | "life" => Some(Self::Life106),
            "mc" => Some(Self::Macrocell),
            _ => None,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
