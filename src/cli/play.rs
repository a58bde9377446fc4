//! `life play`, which plays one game without the menu.

use std::path::PathBuf;

use super::{
    args::{LedgerArg, WindowArg, WorldArgs},
    failure::{Failure, UsageError},
};
use crate::{
    game::{self, Options},
    terminal::Prompter,
};

#[derive(Debug, clap::Args)]
pub(super) struct Play {
    /// A file, a name from `life patterns`, or `random` [default: state.txt]
    board: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArg,
    #[command(flatten)]
    world: WorldArgs,
}

impl Play {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let (board, ledger) = (self.world.request(self.board), ledger.path());
        if board.reads_standard_input() {
            return Err(UsageError::BoardFromStdin.into());
        }
        let options = Options { board, window: self.window.window, ledger };
        game::play(&mut Prompter::stdio(), &options, None)?;
        Ok(())
    }
}
