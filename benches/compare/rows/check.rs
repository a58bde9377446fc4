//! Checking other programs: quick ones, a whole class, ones that never end, and a very long output.

use std::{
    fs::{self, File},
    process::Command,
};

use super::Row;
use crate::{Result, bench::Bench, outcome::Outcome, process};

pub(super) const ROWS: &[Row] = &[
    Row { name: "student", work: "`life check` on a C program, with its build", measure: student },
    Row { name: "python", work: "`life check` on a Python program", measure: python },
    Row {
        name: "endless",
        work: "`life check` on programs that hang, or print for ever",
        measure: endless,
    },
    Row { name: "class", work: "`life check --each` on 300 of them", measure: class },
    Row { name: "output", work: "`life check` on 100 MB of frames", measure: long_output },
];

const SOURCE: &str = include_str!("../../../tests/check/student.c");
const PYTHON: &str = "
import sys
grid = [[int(cell) for cell in line.strip()] for line in open(sys.argv[1])]
for _ in range(int(sys.argv[2]) + 1):
    print(*(''.join('.*'[cell] for cell in row) for row in grid), '', sep='\\n')
    near = lambda r, c: sum(sum(row[max(c - 1, 0):c + 2]) for row in grid[max(r - 1, 0):r + 2])
    grid = [[int(near(r, c) - cell == 3 or near(r, c) == 3) for c, cell in enumerate(row)]
            for r, row in enumerate(grid)]
";
/// The bodies of programs that hang, print without end, and draw the screen again without end.
const ENDLESS: [&str; 3] = [
    "for (;;);",
    r#"for (int n = 0;; n++) printf("%d lines so far\n", n);"#,
    r#"for (int n = 0;; n++) printf("\033[H\033[2J%d screens so far\n", n);"#,
];
const TIMEOUT_SECONDS: f64 = 2.0;
/// Of 256 by 256 cells, which makes 100 MB.
const FRAMES: u64 = 1520;

/// The command that checks so many right programs. It fails unless every verdict is `right`.
fn check_class(bench: &Bench, students: usize) -> Result<Command> {
    bench.need("cc")?;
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

fn python(bench: &Bench) -> Result<Outcome> {
    bench.need("python3")?;
    fs::write(bench.path("student.py"), PYTHON)?;
    fs::write(bench.path("blinker.txt"), "000\n111\n000\n")?;
    let commands = [
        bench.life("check --each student.py"),
        bench.command("python3", "student.py blinker.txt 4"),
    ];
    let [check, once] = bench.in_turn(5, commands)?;
    let outcome = Outcome::new(&check).against("one run of it", &once);
    Ok(outcome.figure(once.speed_against(&check), "× its time"))
}

/// A check that finds no way tries them in two rounds, and a run may get three times its limit.
fn endless(bench: &Bench) -> Result<Outcome> {
    bench.need("cc")?;
    let mut slowest: f64 = 0.0;
    for body in ENDLESS {
        fs::write(bench.path("endless.c"), format!("#include <stdio.h>\nint main() {{ {body} }}"))?;
        let mut check = bench.command("sh", "-c");
        let script =
            format!("\"$0\" check --timeout {TIMEOUT_SECONDS} --each endless.c | grep unreadable");
        check.args([&script, env!("CARGO_BIN_EXE_life")]);
        slowest = slowest.max(process::run(&mut check)?.seconds);
    }
    Ok(Outcome::of(format_args!("{slowest:.1} s at most"))
        .against("`--timeout`", format_args!("{TIMEOUT_SECONDS} s"))
        .at_most(6.0, slowest / TIMEOUT_SECONDS, "× that"))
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
