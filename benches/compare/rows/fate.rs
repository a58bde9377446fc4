//! Finding out what becomes of a pattern.

use std::{fmt::Write, fs};

use serde_json::Value;

use super::Row;
use crate::{Result, bench::Bench, golly::Golly, outcome::Outcome};

pub(super) const ROWS: &[Row] = &[
    Row { name: "fate", work: "`life info` on the R-pentomino", measure: r_pentomino },
    Row { name: "ships", work: "`life info` on 40,000 gliders and a blinker", measure: ships },
];

const FILE: &str = "r-pentomino.rle";

fn r_pentomino(bench: &Bench) -> Result<Outcome> {
    fs::write(bench.path(FILE), "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!\n")?;
    let info = bench.life(&format!("info {FILE} --json"));
    let [life, golly] =
        bench.in_turn(15, [info, Golly::quick_life(FILE, 100_000).command(bench)?])?;
    let report: Value = serde_json::from_str(life.last_output())?;
    if report["generation"] != 1103 || report["population"] != 116 {
        return Err(format!("that is not the published fate: {report}").into());
    }
    let outcome = Outcome::new(&life).against("bgolly QuickLife to 10^5", &golly);
    Ok(outcome.at_least(1.0, life.speed_against(&golly), "× bgolly"))
}

/// Ten times the spaceships should cost about ten times as much.
fn ships(bench: &Bench) -> Result<Outcome> {
    let fleet = |gliders: u64| -> Result<_> {
        let (file, mut cells) = (format!("fleet-{gliders}.lif"), String::from("#Life 1.06\n"));
        cells += "0 -50\n1 -50\n2 -50\n";
        for glider in 0..gliders {
            for (x, y) in [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)] {
                writeln!(cells, "{} {y}", 10 * glider + x)?;
            }
        }
        fs::write(bench.path(&file), cells)?;
        Ok(bench.life(&format!("info {file} --json")))
    };
    let [many, few] = bench.in_turn(5, [fleet(40_000)?, fleet(4000)?])?;
    let report: Value = serde_json::from_str(many.last_output())?;
    if report["fate"] != "settled" || report["census"]["glider"] != 40_000 {
        return Err(format!("that is not the fleet: {report}").into());
    }
    let outcome = Outcome::new(&many).against("4,000 gliders", &few);
    Ok(outcome.at_most(13.0, few.speed_against(&many), "× as long"))
}
