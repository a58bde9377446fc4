//! Checking other programs: a whole class, and one very long output.

use std::{
    fs::{self, File},
    process::Command,
};

use super::Row;
use crate::{
    Result,
    bench::{Bench, Missing},
    outcome::Outcome,
    process,
};

pub(super) const ROWS: &[Row] = &[
    Row { name: "student", work: "`life check` on a C program, with its build", measure: student },
    Row { name: "class", work: "`life check --each` on 300 of them", measure: class },
    Row { name: "output", work: "`life check` on 100 MB of frames", measure: long_output },
];

const SOURCE: &str = include_str!("../../../tests/check/student.c");
/// Of 256 by 256 cells, which makes 100 MB.
const FRAMES: u64 = 1520;

/// The command that checks so many right programs. It fails unless every verdict is `right`.
fn check_class(bench: &Bench, students: usize) -> Result<Command> {
    process::run(&mut bench.command("cc", "--version"))
        .map_err(|_| Missing("there is no `cc`".into()))?;
    let mut check = bench.life("check --csv --feedback notes --each");
    for name in (0..students).map(|student| format!("student-{student}.c")) {
        fs::write(bench.path(&name), SOURCE)?;
        check.arg(name);
    }
    Ok(check)
}

fn student(bench: &Bench) -> Result<Outcome> {
    let commands = [check_class(bench, 1)?, bench.command("cc", "-o student student-0.c")];
    let [check, build] = bench.in_turn(5, commands)?;
    let outcome = Outcome::new(&check).against("the build alone", &build);
    Ok(outcome.figure(build.speed_against(&check), "× its time"))
}

fn class(bench: &Bench) -> Result<Outcome> {
    let [large, small] = bench.in_turn(1, [check_class(bench, 300)?, check_class(bench, 30)?])?;
    let outcome = Outcome::new(&large).against("30 of them", &small);
    Ok(outcome.figure(small.speed_against(&large), "× their time"))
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
