//! `life` and `life play`.

use std::path::{Path, PathBuf};

use super::args::{LedgerArg, WindowArg, WorldArgs};
use crate::{
    cli::{failure::Failure, menu::menu},
    game,
    terminal::Prompter,
};

#[derive(Debug, clap::Args)]
pub(super) struct Play {
    /// A file, a name from `life patterns`, or `random` [default: state.txt]
    board: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArg,
    #[command(flatten)]
    ledger: LedgerArg,
    #[command(flatten)]
    world: WorldArgs,
}

impl Play {
    pub(super) fn run(self, ledger: LedgerArg) -> Result<(), Failure> {
        let request = self.world.request(self.board);
        if request.reads_standard_input() {
            let reason = "the game reads its answers from standard input, so the board cannot be -";
            return Err(Failure::Usage(reason.into()));
        }
        let ledger = self.ledger.or(ledger).path();
        game::play(&mut Prompter::stdio(), request, self.window.window, &ledger)
    }
}

/// Away from a terminal there is no menu, and `life` is `life play`.
pub(super) fn from_the_menu(
    world: &WorldArgs,
    window: &WindowArg,
    ledger: &Path,
) -> Result<(), Failure> {
    let mut prompter = Prompter::stdio();
    let flow = if prompter.is_interactive() { menu } else { game::play };
    flow(&mut prompter, world.request(None), window.window, ledger)
}
