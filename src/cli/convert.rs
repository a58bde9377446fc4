//! `life convert`, which writes a board in another format.

use std::path::PathBuf;

use super::{args::WorldArgs, failure::Failure, output::OutputArgs};

#[derive(Debug, clap::Args)]
pub(super) struct Convert {
    /// A file, a name from `life patterns`, `random`, or - for standard input
    board: PathBuf,
    /// The file to write (.rle, .cells, .lif, .mc, .png or .gif; add .gz to compress), or - for standard output
    out: PathBuf,
    #[command(flatten)]
    output_args: OutputArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl Convert {
    pub(super) fn run(self) -> Result<(), Failure> {
        let board = self.world.load(self.board)?.file;
        self.output_args.write(board, 0, Some(&self.out), self.world.resources()).map(drop)
    }
}
