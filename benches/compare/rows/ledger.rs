//! The game on a long ledger, and in a long run.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    process::Command,
};

use super::Row;
use crate::{Result, bench::Bench, outcome::Outcome, process};

pub(super) const ROWS: &[Row] = &[
    Row { name: "ledger", work: "A game on a ledger of 100,000 records", measure: long_ledger },
    Row {
        name: "standings",
        work: "The summary of 100,000 records, half of them puzzles",
        measure: standings,
    },
    Row {
        name: "long-game",
        work: "A game of a million generations of a glider on the plane",
        measure: long_game,
    },
];

const RECORDS: usize = 100_000;
const PYTHON: &str = "
import json
with open('long.json') as file: games = json.load(file)
with open('python.json', 'w') as file: json.dump(games, file, indent=2)
";

fn long_ledger(bench: &Bench) -> Result<Outcome> {
    let mut python = bench.command("python3", "-c");
    python.arg(PYTHON);
    bench.need("python3")?;
    write_ledger(bench, "long.json", RECORDS, |_| None)?;
    write_ledger(bench, "longer.json", 10 * RECORDS, |_| None)?;
    let [long, longer] =
        ["long.json", "longer.json"].map(|file| game(bench, &format!("--players {file}"), 5));
    let [life, python, ten_times] = bench.in_turn(5, [long?, python, longer?])?;
    Ok(Outcome::new(&life)
        .against("Python's `json.load` and `json.dump`", &python)
        .against("ten times the records", &ten_times)
        .at_least(1.0, life.speed_against(&python), "× Python")
        .at_most(100.0, life.peak_megabytes(), " MB")
        .figure(life.speed_against(&ten_times), "× the time for ten times the records"))
}

/// Every puzzle of the course and a year of dailies, with flips all over their top left corners.
fn standings(bench: &Bench) -> Result<Outcome> {
    let course = process::run(&mut bench.life("puzzle --list --json"))?.output;
    let course: Vec<serde_json::Value> = serde_json::from_str(&course)?;
    let attempt = |n: usize| {
        let (name, flips) = match course.get(n % (course.len() + 4)) {
            Some(puzzle) => (puzzle["name"].as_str()?.into(), puzzle["flips"].as_u64()? as usize),
            None => (format!("daily-2026-{:02}-{:02}", n / 31 % 12 + 1, n / 29 % 28 + 1), 2),
        };
        let flips: Vec<_> =
            (1..=flips).map(|k| [n / (37 * k) % 3 + 1, n / (41 + k) % 4 + 1]).collect();
        Some(format!(r#""puzzle": "{name}", "flips": {flips:?}, "hinted": false"#))
    };
    write_ledger(bench, "classic.json", RECORDS, |_| None)?;
    write_ledger(bench, "mixed.json", RECORDS, |n| attempt(n / 2).filter(|_| n % 2 == 0))?;
    let commands =
        ["mixed.json", "classic.json"].map(|file| bench.life(&format!("players --players {file}")));
    let [mixed, classic] = bench.in_turn(9, commands)?;
    let outcome = Outcome::new(&mixed).against("classic games only", &classic);
    Ok(outcome.at_most(3.0, classic.speed_against(&mixed), "× the time"))
}

fn long_game(bench: &Bench) -> Result<Outcome> {
    let [long, short] =
        [1_000_000, 100_000].map(|count| game(bench, "play glider --window 5x5", count));
    let [long, short] = bench.in_turn(3, [long?, short?])?;
    let outcome = Outcome::new(&long).against("a tenth of the generations", &short);
    Ok(outcome.figure(long.peak_megabytes() / short.peak_megabytes(), "× the memory"))
}

/// `life`, with the answers to a whole game on its standard input.
fn game(bench: &Bench, arguments: &str, generations: u64) -> Result<Command> {
    let answers = format!("answers-{generations}.txt");
    fs::write(bench.path(&answers), format!("Ada\n2026-12-25\n{generations}\nno\n"))?;
    let mut command = bench.command("sh", "-c");
    command.args([&format!("exec \"$0\" {arguments} <{answers}"), env!("CARGO_BIN_EXE_life")]);
    command.env_remove("LIFE_PLAYERS");
    Ok(command)
}

/// `puzzle` gives the keys that make record n a puzzle's.
fn write_ledger(
    bench: &Bench,
    file: &str,
    records: usize,
    puzzle: impl Fn(usize) -> Option<String>,
) -> Result<()> {
    let mut out = BufWriter::new(File::create(bench.path(file))?);
    for n in 0..records {
        let classic = || r#""board": "state.txt", "ended": "stopped", "fate": "oscillator""#.into();
        let (before, player, day, more) = (
            if n == 0 { '[' } else { ',' },
            n % 997,
            n % 28 + 1,
            puzzle(n).unwrap_or_else(classic),
        );
        write!(
            out,
            r#"{before}
  {{ "name": "Player {player}", "date": "2026-11-{day:02}", "generations": {}, {more} }}"#,
            n % 500
        )?;
    }
    writeln!(out, "\n]")?;
    Ok(out.flush()?)
}
