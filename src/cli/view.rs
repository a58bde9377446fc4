//! `life view`.

use std::path::PathBuf;

use super::args::WorldArgs;
use crate::{
    board_init::board_init,
    failure::Failure,
    generations::Resources,
    viewer::{Afterwards, view},
};

#[derive(Debug, clap::Args)]
pub(super) struct View {
    /// A file, a name from `life patterns`, `random`, or - for standard input [default: state.txt]
    board: Option<PathBuf>,
    #[command(flatten)]
    world: WorldArgs,
}

impl View {
    pub(super) fn run(self) -> Result<(), Failure> {
        let loaded = board_init(self.world.request(self.board))?;
        let resources = Resources { threads: None, max_memory: self.world.max_memory };
        view(loaded, resources, Afterwards::Exit)?;
        Ok(())
    }
}
