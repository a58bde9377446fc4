//! Runs a process, and measures its time and its memory.
//!
//! Linux counts the parent's peak memory into the child's, so the benchmark must stay small: it
//! never holds a large file or a long output.

use std::{
    fmt,
    io::{self, Read, Seek},
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use wait4::Wait4;

use crate::Result;

/// How much of a process's output is kept, and how much is read at a time.
const OUTPUT_BYTES: usize = 1 << 16;

pub(crate) struct Run {
    pub(crate) seconds: f64,
    peak_bytes: u64,
    /// The start of the standard output.
    pub(crate) output: String,
}

/// Runs `command` to its end, reading its output through a pipe. It must succeed.
pub(crate) fn run(command: &mut Command) -> Result<Run> {
    let mut errors = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(errors.try_clone()?);
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| format!("{command:?}: {error}"))?;
    let output = drain(child.stdout.take().ok_or("no pipe")?)?;
    let end = child.wait4()?;
    let seconds = start.elapsed().as_secs_f64();
    if !end.status.success() {
        errors.rewind()?;
        return Err(format!("{command:?}: {}\n{output}{}", end.status, drain(errors)?).into());
    }
    Ok(Run { seconds, peak_bytes: end.rusage.maxrss, output })
}

/// How long `command` takes to succeed, to the millisecond. It is stopped if that is over `limit`.
pub(crate) fn time_within(command: &mut Command, limit: Duration) -> Result<Option<Duration>> {
    let start = Instant::now();
    let mut child =
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    while start.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(status.success().then(|| start.elapsed()));
        }
        thread::sleep(Duration::from_millis(1));
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

/// Reads to the end, and returns the start.
fn drain(mut reader: impl Read) -> io::Result<String> {
    let mut start = Vec::new();
    reader.by_ref().take(OUTPUT_BYTES as u64).read_to_end(&mut start)?;
    let mut rest = vec![0; OUTPUT_BYTES];
    while reader.read(&mut rest)? > 0 {}
    Ok(String::from_utf8_lossy(&start).into_owned())
}

/// The runs of one command, a round each.
#[derive(Default)]
pub(crate) struct Runs(Vec<Run>);

impl Runs {
    pub(crate) fn push(&mut self, run: Run) {
        self.0.push(run);
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.0.iter_mut()
    }

    pub(crate) fn last_output(&self) -> &str {
        self.0.last().map_or("", |run| &run.output)
    }

    /// The population that `life run --json` printed.
    pub(crate) fn population(&self) -> Result<u64> {
        let report: serde_json::Value = serde_json::from_str(self.last_output())?;
        Ok(report["population"].as_u64().ok_or("life printed no population")?)
    }

    pub(crate) fn seconds(&self) -> f64 {
        median(self.0.iter().map(|run| run.seconds))
    }

    pub(crate) fn peak_megabytes(&self) -> f64 {
        self.0.iter().map(|run| run.peak_bytes).max().unwrap_or(0) as f64 / 1e6
    }

    /// How many times faster than `other` this was: the median of the ratios within each round.
    pub(crate) fn speed_against(&self, other: &Self) -> f64 {
        median(self.0.iter().zip(&other.0).map(|(this, other)| other.seconds / this.seconds))
    }

    /// These runs, less the time that `overhead` took in the same round.
    pub(crate) fn less(mut self, overhead: &Self) -> Self {
        self.iter_mut().zip(&overhead.0).for_each(|(run, less)| run.seconds -= less.seconds);
        self
    }
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.seconds() {
            seconds @ 1.0.. => write!(f, "{} s", rounded(seconds))?,
            seconds => write!(f, "{} ms", rounded(seconds * 1e3))?,
        }
        write!(f, ", {:.0} MB", self.peak_megabytes())
    }
}

/// A figure without the digits that the noise makes meaningless.
pub(crate) fn rounded(figure: f64) -> String {
    format!("{figure:.*}", usize::from(figure < 10.0) + usize::from(figure < 2.0))
}

pub(crate) fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}
