//! `life run`.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    args::{FormatArg, WorldArgs},
    convert::{is_standard_output, write_board},
    progress_bar::with_progress_bar,
};
use crate::{
    board::Board,
    count::parse_generations,
    failure::Failure,
    formats::BoardFile,
    generations::{Generations, Resources},
    save_board::check_saveable,
};

#[derive(Debug, clap::Args)]
pub(super) struct Run {
    /// A file, a name from `life patterns`, `random`, or - for standard input
    board: PathBuf,
    /// The generation to compute, such as 1000, 10^12 or 2^30
    #[arg(value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    count: u64,
    /// Write the board to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
    /// Print the generation, population, rule and edges as JSON, in place of the cells
    #[arg(long)]
    json: bool,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "COUNT")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Serialize)]
struct Report {
    generation: u64,
    population: u128,
    rule: String,
    edges: &'static str,
}

impl Run {
    pub(super) fn run(self) -> Result<(), Failure> {
        let file = self.output.as_deref().filter(|path| !is_standard_output(path));
        let start = self.world.load(self.board)?.file;
        file.map(check_saveable).transpose()?;

        let resources = Resources { threads: self.threads, max_memory: self.world.max_memory };
        let mut generations = Generations::new(start.board, resources);
        with_progress_bar(self.count, |progress| {
            generations.advance_watched(self.count, progress)
        })?;
        let end = BoardFile { board: generations.into_board(), ..start };

        if let Some(path) = file.or((!self.json).then_some(Path::new("-"))) {
            write_board(&end, path, self.format.format)?;
        }
        if self.json {
            print_report(&end.board, self.count)?;
        }
        Ok(())
    }
}

fn print_report(board: &Board, generation: u64) -> io::Result<()> {
    let report = Report {
        generation,
        population: board.population(),
        rule: board.rule().to_string(),
        edges: board.edges().name(),
    };
    writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)
}
