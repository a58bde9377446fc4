//! Reading large files.

use super::Row;
use crate::{Result, bench::Bench, outcome::Outcome};

pub(super) const ROWS: &[Row] = &[
    Row { name: "read-grid", work: "Reading 8192² in `1` and `0`", measure: grid },
    Row { name: "read-rle", work: "Reading 8192² in RLE", measure: rle },
];

fn grid(bench: &Bench) -> Result<Outcome> {
    read(bench, bench.soup("large.txt", "--size 8192x8192 --format binary")?)
}

fn rle(bench: &Bench) -> Result<Outcome> {
    read(bench, bench.soup("large.rle", "--size 8192x8192")?)
}

fn read(bench: &Bench, file: &str) -> Result<Outcome> {
    let [life, cat] = bench.in_turn(9, [bench.life_run(file, 0), bench.command("cat", file)])?;
    let outcome = Outcome::new(&life).against("`cat` of the same bytes", &cat);
    Ok(outcome.figure(100.0 * life.speed_against(&cat), "% of its rate"))
}
