//! Runs one program within limits on time and output, and checks what it prints as it comes.

use std::{
    io::{self, Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use super::Workspace;
use crate::check::{
    assignment::{Assignment, area},
    judge::{Extent, check_output},
    report::{Ending, Printed, Report, Verdict},
    stream::{Limit, POLL, Stream},
};

/// The output that any program may print, and what it may add for each cell that is asked for.
const BASE_OUTPUT_BYTES: u64 = 2 << 20;
const OUTPUT_BYTES_PER_CELL: u64 = 100;
const STDERR_TAIL_BYTES: usize = 2000;
/// How long to wait, after a program has ended, for a pipe that some child of it keeps open.
const GRACE: Duration = Duration::from_secs(2);
/// A program that was not told when to stop is endless if it gets past this generation.
const UNASKED_GENERATIONS: u64 = 3;

struct Process<'a> {
    workspace: &'a Workspace,
    child: Child,
    timeout: Duration,
    started: Instant,
    last_output: Instant,
    bytes_left: u64,
    ended: Option<(Ending, Instant)>,
}

impl Process<'_> {
    fn end(&mut self, ending: Ending) {
        if self.ended.is_none() {
            self.workspace.end(&mut self.child);
            self.ended = Some((ending, Instant::now()));
        }
    }

    /// Notices if the program has ended, and ends it if its time is up.
    fn poll(&mut self) {
        if let Ok(Some(status)) = self.child.try_wait() {
            self.end(Ending::Exited(status));
        } else if self.started.elapsed() > self.timeout {
            self.end(Ending::OutOfTime(self.timeout));
        }
    }

    fn wait(&mut self) -> Ending {
        loop {
            self.poll();
            match &self.ended {
                Some((ending, _)) => return ending.clone(),
                None => thread::sleep(POLL / 5),
            }
        }
    }
}

impl Limit for Process<'_> {
    fn is_reached(&mut self, bytes: usize) -> bool {
        self.bytes_left = self.bytes_left.saturating_sub(bytes as u64);
        if self.bytes_left == 0 {
            self.end(Ending::TooMuchOutput);
            return true;
        }
        if bytes > 0 {
            self.last_output = Instant::now();
        }
        self.poll();
        // What an ended program left in the pipe is still read, however long checking it takes.
        let has_waited = |(_, ended): &(_, Instant)| ended.elapsed() > GRACE;
        bytes == 0 && self.ended.as_ref().is_some_and(has_waited)
    }
}

/// Returns the report, how the program ended, and a little of what it printed.
pub(super) fn run(
    workspace: &Workspace,
    command: &mut Command,
    input: String,
    timeout: Duration,
    assignment: &Assignment,
) -> io::Result<(Report, Ending, Printed)> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = workspace.spawn(command)?;
    let (Some(mut stdin), Some(stdout), Some(stderr)) =
        (child.stdin.take(), child.stdout.take(), child.stderr.take())
    else {
        return Err(io::ErrorKind::BrokenPipe.into());
    };
    // The program may rightly end without reading it all.
    thread::Builder::new().spawn(move || stdin.write_all(input.as_bytes()))?;
    let (sender, stderr_tail) = mpsc::channel();
    thread::Builder::new().spawn(move || sender.send(tail(stderr)))?;

    let frames = assignment.generations.unwrap_or(100).saturating_add(2);
    let per_frame = area(&assignment.start) * OUTPUT_BYTES_PER_CELL;
    let bytes_left = per_frame.saturating_mul(frames).saturating_add(BASE_OUTPUT_BYTES);
    let started = Instant::now();
    let process = Process {
        workspace,
        child,
        timeout,
        started,
        last_output: started,
        bytes_left,
        ended: None,
    };
    let mut output = Stream::new(stdout, process)?;
    let mut report = check_output(assignment, &mut output, Extent::Enough)
        .unwrap_or_else(|_| Report::without_frames(assignment, Verdict::Unreadable));
    if report.reading.as_ref().is_some_and(|reading| reading.stopped_early) {
        output.limit.poll();
        output.limit.end(Ending::Endless);
    } else {
        io::copy(&mut output, &mut io::sink())?;
    }
    let process = &mut output.limit;
    let mut ending = process.wait();

    let last_needed = assignment.generations.unwrap_or(UNASKED_GENERATIONS);
    let went_on = (report.reading.as_ref())
        .is_some_and(|reading| reading.ends_in_frames && *reading.generations.end() > last_needed);
    match ending {
        Ending::TooMuchOutput if went_on => ending = Ending::Endless,
        Ending::OutOfTime(_) if went_on && process.last_output - started > timeout / 2 => {
            ending = Ending::Endless;
        }
        _ => {}
    }
    match (&report.verdict, &ending) {
        (Verdict::Wrong(_), _) | (_, Ending::Endless) => {}
        (_, Ending::Exited(status)) if status.success() => {}
        (_, Ending::Exited(_) | Ending::NotStarted(_)) => report.verdict = Verdict::Crashed,
        (_, Ending::OutOfTime(_) | Ending::TooMuchOutput) => report.verdict = Verdict::TimedOut,
    }
    let printed = Printed {
        stdout_head: String::from_utf8_lossy(&output.head).into_owned(),
        stderr_tail: stderr_tail.recv_timeout(GRACE).unwrap_or_default(),
    };
    Ok((report, ending, printed))
}

fn tail(mut pipe: impl Read) -> String {
    let mut tail = Vec::new();
    while pipe.by_ref().take(1 << 16).read_to_end(&mut tail).is_ok_and(|length| length > 0) {
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    String::from_utf8_lossy(&tail).into_owned()
}
