//! The infinite plane.

use super::Row;
use crate::{
    Result,
    bench::Bench,
    golly::{self, Golly},
    lifelib,
    outcome::Outcome,
    process::Runs,
};

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "chaos",
        work: "Soup 1024² on the plane, 1,000 generations",
        measure: |bench| soup(bench, "plane.rle", "B3/S23", 6.0),
    },
    Row {
        name: "turing",
        work: "`Turing-Machine-3-state.rle` on the plane, to 2³⁰",
        measure: |bench| {
            machine(bench, "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 1 << 30)
        },
    },
    Row {
        name: "galaxy",
        work: "`metapixel-galaxy.mc.gz` on the plane, to 2²⁴",
        measure: |bench| machine(bench, "HashLife/metapixel-galaxy.mc.gz", 1 << 24),
    },
    Row {
        name: "tlife",
        work: "Soup 1024² on the plane under B3/S2-i34q, 1,000 generations",
        measure: |bench| soup(bench, "tlife.rle", "B3/S2-i34q", 2.0),
    },
    Row {
        name: "puffer",
        work: "`pondpuffer-spaceship.rle` (non-totalistic) on the plane, to 2²⁰",
        measure: non_totalistic_pattern,
    },
];

fn soup(bench: &Bench, name: &'static str, rule: &str, target: f64) -> Result<Outcome> {
    let file = bench.soup(name, &format!("--size 1024x1024 --edges none --rule {rule}"))?;
    let golly = Golly::quick_life(file, 1000);
    golly.check(bench)?;
    let [life, rival] = bench.in_turn(9, [bench.life_run(file, 1000), golly.command(bench)?])?;
    let speed = life.speed_against(&rival);
    Ok(Outcome::new(&life).against("bgolly", &rival).at_least(
        target,
        speed,
        "× bgolly's QuickLife",
    ))
}

fn non_totalistic_pattern(bench: &Bench) -> Result<Outcome> {
    let file = golly::pattern(bench, "Non-Totalistic/pondpuffer-spaceship.rle")?;
    let golly = Golly::hash_life(file, 1 << 20);
    golly.check(bench)?;
    let [life, rival] = bench.in_turn(5, [bench.life_run(file, 1 << 20), golly.command(bench)?])?;
    let speed = life.speed_against(&rival);
    Ok(Outcome::new(&life).against("bgolly", &rival).at_least(1.0, speed, "× bgolly's HashLife"))
}

/// One of Golly's own patterns, against every HashLife that is installed.
fn machine(bench: &Bench, path: &str, generation: u64) -> Result<Outcome> {
    let file = golly::pattern(bench, path)?;
    let golly = Golly::hash_life(file, generation);
    golly.check(bench)?;
    let (life, rival) = (bench.life_run(file, generation), golly.command(bench)?);
    let Some(lifelib) = lifelib::command(bench, file, generation) else {
        let [life, rival] = bench.in_turn(5, [life, rival])?;
        return Ok(against_hash_life(&life, &rival));
    };
    let [life, rival, lifelib] = bench.in_turn(5, [life, rival, lifelib])?;
    let lifelib = lifelib::own_times(lifelib, life.population()?)?;
    let outcome = against_hash_life(&life, &rival).against("lifelib", &lifelib);
    Ok(outcome.at_least(1.0, life.speed_against(&lifelib), "× lifelib"))
}

fn against_hash_life(life: &Runs, golly: &Runs) -> Outcome {
    Outcome::new(life)
        .against("bgolly", golly)
        .at_least(3.0, life.speed_against(golly), "× bgolly's HashLife")
        .at_most(100.0, 100.0 * life.peak_megabytes() / golly.peak_megabytes(), "% of its memory")
}
