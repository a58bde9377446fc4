//! Boards with edges on which most of the work can be skipped.

use std::fs;

use super::Row;
use crate::{Result, bench::Bench, golly::Golly, outcome::Outcome};

pub(super) const ROWS: &[Row] = &[
    Row { name: "acorn", work: "Acorn in 4096², dead edges, 5,000 generations", measure: acorn },
    Row { name: "jump", work: "Soup 64², dead edges, 10¹⁸ generations", measure: jump },
];

fn acorn(bench: &Bench) -> Result<Outcome> {
    let file = "acorn.rle";
    fs::write(bench.path(file), "x = 7, y = 3, rule = B3/S23:P4096,4096\nbo$3bo$2o2b3o!\n")?;
    let golly = Golly::quick_life(file, 5000);
    golly.check(bench)?;
    let [life, rival] = bench.in_turn(15, [bench.life_run(file, 5000), golly.command(bench)?])?;
    let speed = life.speed_against(&rival);
    Ok(Outcome::new(&life).against("bgolly", &rival).at_least(4.0, speed, "× bgolly"))
}

fn jump(bench: &Bench) -> Result<Outcome> {
    let (file, end) = (bench.soup("small.rle", "--size 64x64")?, 10_u64.pow(18));
    let golly = Golly::quick_life(file, 10_000);
    // The soup has settled by then, and the two generations are in step for any common period.
    golly.check_against(bench, file, end)?;
    Golly::quick_life(file, 9_999).check_against(bench, file, end - 1)?;
    let [life, rival] = bench.in_turn(15, [bench.life_run(file, end), golly.command(bench)?])?;
    let speed = life.speed_against(&rival);
    Ok(Outcome::new(&life).against("bgolly to 10⁴", &rival).at_least(1.0, speed, "× bgolly"))
}
