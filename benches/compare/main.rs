//! The benchmark: `life` against its peers, as whole processes run in turn.
//!
//! It prints a Markdown table, and fails if the programs disagree. To add a row, write a function
//! in a file under `rows/` and list it in `rows/mod.rs`.

#![allow(clippy::print_stdout, clippy::print_stderr, reason = "printing is its job")]

mod bench;
mod cells;
mod golly;
mod lifelib;
mod limit;
mod outcome;
mod process;
mod rows;

use std::{num::NonZeroUsize, process::ExitCode};

use clap::Parser;

use bench::Bench;
use rows::Row;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Times `life` against its peers
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Options {
    /// Run only the rows whose name or description contains one of these
    words: Vec<String>,
    /// How many times to run each program [default: 3 to 15, by row]
    #[arg(long)]
    rounds: Option<NonZeroUsize>,
    /// List the rows instead of running them
    #[arg(long)]
    list: bool,
    /// Cargo passes this, except under `cargo test --all-targets`, which must not run the rows
    #[arg(long, hide = true)]
    bench: bool,
}

impl Options {
    fn wants(&self, row: &Row) -> bool {
        let text = format!("{} {}", row.name, row.work).to_lowercase();
        self.words.is_empty() || self.words.iter().any(|word| text.contains(&word.to_lowercase()))
    }
}

fn main() -> ExitCode {
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<()> {
    let rows: Vec<_> = rows::all().filter(|row| options.wants(row)).collect();
    if rows.is_empty() {
        return Err("no row matches: `cargo bench -- --list` shows them".into());
    }
    if options.list {
        rows.iter().for_each(|row| println!("{:12} {}", row.name, row.work));
        return Ok(());
    }

    let bench = Bench::new(options.rounds)?;
    let mut failures = Vec::new();
    println!("{}", outcome::HEADING);
    for row in rows {
        match (row.measure)(&bench) {
            Ok(outcome) => println!("| {} | {outcome} |", row.work),
            Err(error) if error.is::<bench::Missing>() => {
                println!("| {} | | | not measured: {error} |", row.work);
            }
            Err(error) => {
                println!("| {} | | | **failed** |", row.work);
                failures.push(format!("{}: {error}", row.name));
            }
        }
    }
    bench.notes().iter().for_each(|note| println!("\n{note}"));
    if failures.is_empty() { Ok(()) } else { Err(failures.join("\n").into()) }
}
