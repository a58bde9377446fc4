//! Golly's own collection of patterns, against the faster of its two algorithms.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use super::Row;
use crate::{
    Result,
    bench::Bench,
    golly::{self, Golly},
    lifelib,
    outcome::Outcome,
    process::{self, Runs, median, rounded},
};

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "collection",
        work: "Golly's `Life`, `Life-Like` and `HashLife` folders, to 16,384",
        measure: collection,
    },
    Row {
        name: "lifelib",
        work: "The `Life` folder against lifelib's tile engine, to 16,384",
        measure: against_lifelib,
    },
];

const FOLDERS: [&str; 3] = ["Life", "Life-Like", "HashLife"];
const GENERATION: u64 = 16_384;
/// A pattern that takes bgolly less than this would mostly time the start of a process.
const MIN_SECONDS: f64 = 0.05;
/// How long bgolly is given, at first and at most. Often only one of its algorithms is of any use.
const TIME_LIMITS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(8)];

struct Pattern {
    name: String,
    generation: u64,
    life: Runs,
    rival: Runs,
}

impl Pattern {
    fn speed(&self) -> f64 {
        self.life.speed_against(&self.rival)
    }
}

fn collection(bench: &Bench) -> Result<Outcome> {
    let (mut patterns, mut refused) = (Vec::new(), 0);
    for folder in FOLDERS {
        for path in files_in(&golly::in_patterns(folder)?)? {
            let name =
                path.file_name().and_then(|name| name.to_str()).ok_or("a name is not text")?;
            fs::copy(&path, bench.path(name))?;
            match is_refused(bench, name)? {
                true => refused += 1,
                false => patterns.extend(measure(bench, name)?),
            }
        }
    }
    patterns.sort_by(|a, b| a.speed().total_cmp(&b.speed()));
    let worst = patterns.first().ok_or("no pattern takes bgolly long enough")?;
    let cut_short = patterns.iter().filter(|pattern| pattern.generation < GENERATION).count();
    Ok(Outcome::new(&worst.life)
        .against(&format!("bgolly on `{}`, the worst", worst.name), &worst.rival)
        .figure(
            patterns.len() as f64,
            &format!(" patterns ({cut_short} cut short, {refused} more files refused)"),
        )
        .at_least(6.0, median(patterns.iter().map(Pattern::speed)), "× at the median")
        .at_least(2.0, worst.speed(), "× at worst"))
}

/// Counts the patterns on the plane under Conway's rule that take lifelib from 10 ms to a second.
fn against_lifelib(bench: &Bench) -> Result<Outcome> {
    let (engine, mut patterns) = (lifelib::tile_engine(bench)?, Vec::new());
    for path in files_in(&golly::in_patterns("Life")?)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_rle = path.extension().is_some_and(|extension| extension == "rle");
        let start = bench.life("run --json").arg(&path).arg("0").output()?.stdout;
        if !is_rle || !String::from_utf8_lossy(&start).contains(r#""B3/S23","edges":"none""#) {
            continue;
        }
        process::run(bench.life("convert").arg(&path).arg("plain.rle"))?;
        let rival = || bench.command(&engine, &format!("plain.rle {GENERATION}"));
        if process::time_within(&mut rival(), TIME_LIMITS[0])?
            .is_none_or(|time| time.as_millis() < 10)
        {
            continue;
        }
        let [life, mut rival] =
            bench.in_turn(5, [bench.life_run("plain.rle", GENERATION), rival()])?;
        let population = life.population()?;
        if let Some(run) = rival.iter_mut().find(|run| run.output.trim().parse() != Ok(population))
        {
            return Err(format!(
                "{name}: life reached {population} cells, but lifelib {}",
                run.output
            )
            .into());
        }
        eprintln!("{name}: {life}; lifelib: {rival}; {}×", rounded(life.speed_against(&rival)));
        patterns.push(Pattern { name, generation: GENERATION, life, rival });
    }
    patterns.sort_by(|a, b| a.speed().total_cmp(&b.speed()));
    let worst = patterns.first().ok_or("no pattern takes lifelib long enough")?;
    Ok(Outcome::new(&worst.life)
        .against(&format!("lifelib on `{}`, the worst", worst.name), &worst.rival)
        .figure(patterns.len() as f64, " patterns")
        .figure(median(patterns.iter().map(Pattern::speed)), "× at the median")
        .at_least(1.5, worst.speed(), "× at worst"))
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        return Ok(vec![path.into()]);
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(path)? {
        files.extend(files_in(&entry?.path())?);
    }
    files.sort();
    Ok(files)
}

/// Whether either program refuses the file.
fn is_refused(bench: &Bench, name: &str) -> Result<bool> {
    for mut command in [bench.life_run(name, 0), Golly::hash_life(name, 0).command(bench)?] {
        if !command.output()?.status.success() {
            let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
            eprintln!("{name}: left out, since {} refuses it", program.display());
            return Ok(true);
        }
    }
    Ok(false)
}

/// Times a pattern, unless it is too quick. Prints its figures as it goes.
fn measure(bench: &Bench, name: &str) -> Result<Option<Pattern>> {
    let (golly, seconds) = fastest_algorithm(bench, name, GENERATION)?;
    if seconds < MIN_SECONDS {
        return Ok(None);
    }
    let Golly { algorithm, generation, .. } = golly;
    let [life, rival] =
        bench.in_turn(5, [bench.life_run(name, generation), golly.command(bench)?])?;
    let (ours, theirs) = (life.population()?, golly.population(bench)?);
    if ours != theirs {
        return Err(format!("{name}: life reached {ours} cells, but bgolly {theirs}").into());
    }
    let speed = rounded(life.speed_against(&rival));
    eprintln!("{name} to {generation}: {life}; {algorithm}: {rival}; {speed}×");
    Ok((rival.seconds() >= MIN_SECONDS).then(|| Pattern {
        name: name.into(),
        generation,
        life,
        rival,
    }))
}

/// The faster algorithm and its time. If neither finishes, the generation is lowered until one does.
fn fastest_algorithm<'a>(
    bench: &Bench,
    file: &'a str,
    generation: u64,
) -> Result<(Golly<'a>, f64)> {
    for mut limit in TIME_LIMITS {
        let mut fastest = None;
        for golly in [Golly::hash_life(file, generation), Golly::quick_life(file, generation)] {
            if let Some(time) = process::time_within(&mut golly.command(bench)?, limit)? {
                (fastest, limit) = (Some((golly, time.as_secs_f64())), time);
            }
        }
        if let Some(fastest) = fastest {
            return Ok(fastest);
        }
    }
    fastest_algorithm(
        bench,
        file,
        (generation > 8).then_some(generation / 8).ok_or("bgolly hangs")?,
    )
}
