//! Boards with edges that are busy all over.

use std::fs;

use super::Row;
use crate::{
    Result,
    bench::Bench,
    golly::Golly,
    limit,
    outcome::Outcome,
    process::{self, Runs, rounded},
};

pub(super) const ROWS: &[Row] = &[
    Row { name: "headline", work: "Soup 4096², dead edges, 1,000 generations", measure: headline },
    Row { name: "limit", work: "The same, stepping only, one thread", measure: one_thread },
    Row { name: "threads", work: "The same, stepping only, two threads", measure: two_threads },
    Row { name: "torus", work: "Soup 4001×3999 on a torus", measure: torus },
    Row {
        name: "highlife",
        work: "Soup 4096² under B36/S23",
        measure: |bench| other_rule(bench, "highlife.rle", "B36/S23", 70.0),
    },
    Row {
        name: "daynight",
        work: "Soup 4096² under B3678/S34678",
        measure: |bench| other_rule(bench, "daynight.rle", "B3678/S34678", 45.0),
    },
    Row { name: "huge", work: "Soup 16384², dead edges", measure: huge },
];

const GENERATIONS: u64 = 1000;
const CELLS: f64 = 4096.0 * 4096.0;

fn soup(bench: &Bench) -> Result<&'static str> {
    bench.soup("soup.rle", "--size 4096x4096")
}

fn headline(bench: &Bench) -> Result<Outcome> {
    let file = soup(bench)?;
    let golly = Golly::quick_life(file, GENERATIONS);
    let [life, rival] =
        bench.in_turn(3, [bench.life_run(file, GENERATIONS), golly.command(bench)?])?;
    golly.check(bench)?;
    Ok(Outcome::new(&life)
        .against("bgolly", &rival)
        .at_least(120.0, life.speed_against(&rival), "× bgolly")
        .at_most(48.0, life.peak_megabytes(), " MB"))
}

/// The time on one thread and on two, less that of a run of no generations.
fn stepping(bench: &Bench) -> Result<[Runs; 2]> {
    let file = soup(bench)?;
    let on = |threads| bench.life(&format!("run {file} {GENERATIONS} --json --threads {threads}"));
    let [one, two, none] = bench.in_turn(7, [on(1), on(2), bench.life_run(file, 0)])?;
    Ok([one.less(&none), two.less(&none)])
}

fn one_thread(bench: &Bench) -> Result<Outcome> {
    let [one, _] = stepping(bench)?;
    let rate = CELLS * GENERATIONS as f64 / one.seconds();
    let (limit, nominal) = (limit::measured(), limit::at_four_gates_a_cycle());
    let billions = |rate: f64| format!("{}×10⁹ cells/s", rounded(rate / 1e9));
    Ok(Outcome::new(&one)
        .against("the limit", billions(nominal))
        .against("this core's own", billions(limit))
        .figure(rate / 1e9, "×10⁹ cells/s")
        .figure(100.0 * rate / nominal, "% of the limit")
        .at_least(60.0, 100.0 * rate / limit, "% of what this core can do"))
}

fn two_threads(bench: &Bench) -> Result<Outcome> {
    let [one, two] = stepping(bench)?;
    let cells_on = |threads| -> Result<_> {
        let (file, out) = (soup(bench)?, format!("on-{threads}.rle.gz"));
        process::run(
            &mut bench.life(&format!("run {file} {GENERATIONS} --threads {threads} -o {out}")),
        )?;
        Ok(fs::read(bench.path(&out))?)
    };
    if cells_on(1)? != cells_on(2)? {
        return Err("one thread and two reached different cells".into());
    }
    let speed = two.speed_against(&one);
    Ok(Outcome::new(&two).against("one thread", &one).at_least(1.6, speed, "× one thread"))
}

fn torus(bench: &Bench) -> Result<Outcome> {
    let file = bench.soup("torus.rle", "--size 3999x4001 --edges wrap")?;
    Golly::quick_life(file, 101).check(bench)?;
    Ok(against_the_headline(bench, 7, file, 3999.0 * 4001.0, 75.0)?.0)
}

fn other_rule(bench: &Bench, name: &str, rule: &str, target: f64) -> Result<Outcome> {
    let file = bench.soup(name, &format!("--size 4096x4096 --rule {rule}"))?;
    Golly::quick_life(file, 101).check(bench)?;
    Ok(against_the_headline(bench, 7, file, CELLS, target)?.0)
}

fn huge(bench: &Bench) -> Result<Outcome> {
    let (file, cells) = (bench.soup("huge.rle", "--size 16384x16384")?, 16.0 * CELLS);
    // Golly would take over ten minutes for the whole run. This is a full pass and one more.
    Golly::quick_life(file, 33).check(bench)?;
    let (outcome, life) = against_the_headline(bench, 3, file, cells, 80.0)?;
    Ok(outcome.at_most(4.0, life.peak_megabytes() * 8e6 / cells, " bits a cell"))
}

/// Compares the whole-process rate per cell with the first row's.
fn against_the_headline(
    bench: &Bench,
    rounds: usize,
    file: &str,
    cells: f64,
    target: f64,
) -> Result<(Outcome, Runs)> {
    let commands = [file, soup(bench)?].map(|file| bench.life_run(file, GENERATIONS));
    let [life, headline] = bench.in_turn(rounds, commands)?;
    let percent = 100.0 * life.speed_against(&headline) * cells / CELLS;
    let outcome = Outcome::new(&life).against("the first row", &headline);
    Ok((outcome.at_least(target, percent, "% of its rate per cell"), life))
}
