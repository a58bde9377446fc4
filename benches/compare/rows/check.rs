//! Checking other programs: a whole class, and one very long output.

use std::fs::{self, File};

use super::Row;
use crate::{Result, bench::Bench, outcome::Outcome};

pub(super) const ROWS: &[Row] = &[
    Row { name: "class", work: "`life check --each` on 30 quick programs", measure: class },
    Row { name: "output", work: "`life check` on 100 MB of frames", measure: long_output },
];

const STUDENTS: usize = 30;
const BOARDS: usize = 5;
/// Of 256 by 256 cells, which makes 100 MB.
const FRAMES: u64 = 1520;

/// Every student's program is `life` itself. A run fails unless every verdict is `right`.
fn class(bench: &Bench) -> Result<Outcome> {
    let life = env!("CARGO_BIN_EXE_life");
    let mut check = bench.life("check --each");
    for student in 0..STUDENTS {
        let folder = bench.path(&format!("class/{student}"));
        fs::create_dir_all(&folder)?;
        fs::copy(life, folder.join("life"))?;
        check.arg(folder);
    }
    check.args(["--", "./life", "{board}", "{n}"]);
    let mut alone = bench.command("sh", "-ec");
    let script = format!("for run in $(seq {}); do \"$0\" probe 4; done", STUDENTS * BOARDS);
    alone.args([&script, life]);

    let [check, alone] = bench.in_turn(5, [check, alone])?;
    let outcome = Outcome::new(&check).against("the same 150 runs, unchecked", &alone);
    Ok(outcome.figure(alone.speed_against(&check), "× their time"))
}

fn long_output(bench: &Bench) -> Result<Outcome> {
    let board = bench.soup("checked.rle", "--size 256x256")?;
    for (file, frames) in [("long.txt", FRAMES), ("short.txt", FRAMES / 100)] {
        let output = File::create(bench.path(file))?;
        if !bench.life(&format!("{board} {frames}")).stdout(output).status()?.success() {
            return Err("the animation failed".into());
        }
    }
    let check = |file| bench.life(&format!("check {board} {file}"));
    let [long, short] = bench.in_turn(3, [check("long.txt"), check("short.txt")])?;
    let outcome = Outcome::new(&long).against("1 MB of them", &short);
    Ok(outcome.at_most(1.5, long.peak_megabytes() / short.peak_megabytes(), "× its memory"))
}
