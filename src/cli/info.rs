//! The `life info` command: analyses a board, and reports its fate and census.

use std::{io, path::PathBuf};

use super::{args::WorldArgs, failure::Failure};
use crate::{
    analysis::{
        DEFAULT_LIMIT, analyse,
        chart::OutputStyle,
        report::{display_fate, write_fate_json},
    },
    terminal::{self, progress_bar::with_progress_bar},
    text::number::parse_generations,
};

const DEFAULT_COLUMNS: usize = 80;
const MAX_COLUMNS: usize = 100;

#[derive(Debug, clap::Args)]
pub(super) struct Info {
    /// A file, a name from `life patterns`, `random`, or - for standard input
    board: PathBuf,
    /// How many generations to give the board to settle, such as 5000 or 1e6
    #[arg(long, value_name = "N", default_value_t = DEFAULT_LIMIT)]
    #[arg(value_parser = parse_generations, allow_negative_numbers = true)]
    limit: u64,
    /// Print the fate and the census as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

impl Info {
    pub(super) fn run(self) -> Result<(), Failure> {
        let loaded = self.world.load(self.board)?;
        let start = &loaded.file.board;
        let resources = self.world.resources();
        let analysis = with_progress_bar(self.limit, |progress| {
            analyse(start, self.limit, resources, progress)
        })?;
        if self.json {
            write_fate_json(io::stdout(), start, &analysis)?;
        } else {
            display_fate(
                io::stdout().lock(),
                &loaded.origin.to_string(),
                &loaded.file,
                &analysis,
                output_style(),
            )?;
        }
        Ok(())
    }
}

/// Only a terminal that is known to show Unicode gets any.
fn output_style() -> OutputStyle {
    let Some((_, columns)) = terminal::screen_size() else {
        return OutputStyle { columns: DEFAULT_COLUMNS, unicode: false };
    };
    OutputStyle { columns: columns.min(MAX_COLUMNS), unicode: terminal::supports_unicode() }
}
