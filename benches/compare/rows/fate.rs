//! Finding out what becomes of a pattern.

use std::fs;

use serde_json::Value;

use super::Row;
use crate::{Result, bench::Bench, golly::Golly, outcome::Outcome};

pub(super) const ROWS: &[Row] =
    &[Row { name: "fate", work: "`life info` on the R-pentomino", measure: r_pentomino }];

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
