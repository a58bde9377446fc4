//! lifelib: its HashLife through its Python package, and its tile engine from that package's headers.

use std::{fs, path::PathBuf, process::Command};

use crate::{
    Result,
    bench::{Bench, Missing},
    process::{self, Runs},
};

/// Prints the seconds that loading and stepping took, and the population. Timing it from inside
/// spares lifelib the start of Python.
const SCRIPT: &str = "
import sys, time, lifelib
session = lifelib.load_rules('b3s23')
start = time.perf_counter()
pattern = session.lifetree(n_layers=1).load(sys.argv[1]).advance(int(sys.argv[2]))
seconds = time.perf_counter() - start
print(seconds, pattern.population)
";

/// The command that takes `file` to `generation`, or `None` if lifelib is not installed.
pub(crate) fn command(bench: &Bench, file: &str, generation: u64) -> Option<Command> {
    if process::run(bench.command("python3", "-c").arg("import lifelib")).is_err() {
        bench.note("lifelib was left out: `python3` cannot import it (PyPI's `python-lifelib`).");
        return None;
    }
    let mut command = bench.command("python3", "-c");
    command.args([SCRIPT, file, &generation.to_string()]);
    Some(command)
}

/// Replaces each run's time with the one that it printed, and fails unless it found `population`.
pub(crate) fn own_times(mut runs: Runs, population: u64) -> Result<Runs> {
    for run in runs.iter_mut() {
        let last_line = run.output.lines().last().and_then(|line| line.split_once(' '));
        let (seconds, found) = last_line.ok_or("lifelib printed no result")?;
        if found.parse() != Ok(population) {
            return Err(format!("life reached {population} cells, but lifelib {found}").into());
        }
        run.seconds = seconds.parse()?;
    }
    Ok(runs)
}

/// Compiles a program that takes an RLE file and a number of generations to the tile engine.
pub(crate) fn tile_engine(bench: &Bench) -> Result<PathBuf> {
    // Loading the rule writes the headers for it.
    const FIND: &str = "import lifelib; lifelib.load_rules('b3s23'); print(lifelib.__path__[0])";
    let found = process::run(bench.command("python3", "-c").arg(FIND));
    let found = found.map_err(|_| Missing("`python3` cannot import lifelib".into()))?;
    let headers = found.output.lines().last().unwrap_or_default();
    fs::write(bench.path("tiles.cpp"), include_str!("lifelib_tiles.cpp"))?;
    process::run(bench.command("c++", "-O3 -march=native -w -o tiles tiles.cpp -I").arg(headers))?;
    Ok(bench.path("tiles"))
}
