//! `life run`, which computes one generation and writes it, or a JSON report on it, or a loop; and
//! `life convert`, which writes generation 0.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use serde::Serialize;

use super::{
    args::WorldArgs,
    failure::{Failure, UsageError},
    output::{OutputArgs, STANDARD_OUTPUT},
};
use crate::{board::Board, engine::Resources, text::number::parse_generations};

#[derive(Debug, clap::Args)]
pub(super) struct RunArgs {
    /// A file, a name from `life patterns`, `random`, or - for standard input
    board: PathBuf,
    /// The generation to compute, such as 1000 or 1e12
    #[arg(value_name = "N", value_parser = parse_generations, allow_negative_numbers = true)]
    #[arg(required_unless_present = "is_loop")]
    count: Option<u64>,
    /// In place of N, make a seamless GIF of one period of an oscillator, ship, gun or puffer
    #[arg(long = "loop", conflicts_with_all = ["count", "json", "format"])]
    is_loop: bool,
    /// Write to this file: a board (.rle, .cells, .lif, .mc), a picture (.png) or an animation (.gif)
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print the generation, population, rule and edges as JSON, in place of the cells
    #[arg(long)]
    json: bool,
    /// How many cores to use [default: all]
    #[arg(long, value_name = "COUNT")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    output_args: OutputArgs,
    #[command(flatten)]
    world: WorldArgs,
}

#[derive(Serialize)]
struct RunJson {
    generation: u64,
    population: u128,
    rule: String,
    edges: &'static str,
}

impl RunArgs {
    pub(super) fn run(self) -> Result<(), Failure> {
        if self.json && self.output.as_deref() == Some(Path::new(STANDARD_OUTPUT)) {
            return Err(UsageError::JsonAndBoardToStdout.into());
        }
        let start = self.world.load(self.board)?.file;
        let path = self.output.as_deref().or((!self.json).then_some(Path::new(STANDARD_OUTPUT)));
        let resources = Resources { threads: self.threads, ..self.world.resources() };
        let Some(count) = self.count else {
            return self.output_args.write_loop(start.board, path, resources);
        };
        let end = self.output_args.write(start, count, path, resources)?;
        if self.json {
            print_report(&end, count)?;
        }
        Ok(())
    }
}

fn print_report(board: &Board, generation: u64) -> io::Result<()> {
    let report = RunJson {
        generation,
        population: board.population(),
        rule: board.rule().to_string(),
        edges: board.edges().name(),
    };
    writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)
}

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
