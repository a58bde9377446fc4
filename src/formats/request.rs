//! What a person asks for when they name a board.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Hints, LoadedBoard, Overrides};
use crate::{
    board::{Edges, Rule, Size},
    engine::Resources,
};

/// Which board to load, with any other rule, edges or size. Any path or name converts into one.
///
/// The default is `state.txt`, or the built-in copy where there is no such file.
#[derive(Debug, Clone, Default)]
pub struct BoardRequest {
    pub(crate) source: Option<PathBuf>,
    pub(crate) overrides: Overrides,
    pub(crate) hints: Hints,
    pub(crate) seed: Option<u64>,
    pub(crate) density: Option<f64>,
    /// A board that was drawn in the viewer, which stands in place of all the rest.
    pub(crate) drawn: Option<Arc<LoadedBoard>>,
}

impl<P: AsRef<Path>> From<P> for BoardRequest {
    fn from(source: P) -> Self {
        Self { source: Some(source.as_ref().into()), ..Self::default() }
    }
}

impl BoardRequest {
    /// Runs the board under this rule instead of its own.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.overrides.rule = Some(rule);
        self
    }

    /// Gives the board these edges instead of its own.
    pub fn edges(mut self, edges: Edges) -> Self {
        self.overrides.edges = Some(edges);
        self
    }

    /// Centres the cells on a board of this size. With `random`, it is the area filled.
    pub fn size(mut self, size: Size) -> Self {
        self.overrides.size = Some(size);
        self
    }

    /// Seeds the board `random`, so that it has the same cells each time.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }

    /// The threads and memory that the engines may use for this board.
    pub(crate) fn resources(&self) -> Resources {
        Resources { threads: None, max_memory: self.overrides.max_memory }
    }

    pub(crate) fn reads_standard_input(&self) -> bool {
        self.source.as_deref() == Some(Path::new("-"))
    }
}
