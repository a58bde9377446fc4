//! Runs one program within limits on time and output, records what it prints, and answers it.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    process::Child,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::{
    Workspace,
    keyboard::{Keyboard, Started},
    questions::{Person, question_in},
};
use crate::{
    check::frames::symbols::plain_text,
    check::{
        report::{Ending, Printed, Report},
        stream::{POLL, read_on_thread},
    },
};

/// How much is kept of the start of the output, and of the end of it and of standard error.
const KEPT_BYTES: usize = 16 << 10;
/// How long to wait, after a program has ended, for a pipe that some child of it keeps open.
const GRACE: Duration = Duration::from_secs(2);
/// How often a program that sleeps between frames is looked at, to see if it has shown enough.
const LOOK_INTERVAL: Duration = Duration::from_secs(1);

/// When to stop a program.
pub(super) struct Limits {
    pub(super) time: Duration,
    /// Whether time in which other work kept it from running is given back.
    pub(super) allows_for_load: bool,
    pub(super) bytes: u64,
    /// A program that is still printing after this generation will not end soon.
    pub(super) generations: u64,
}

#[derive(Clone, Copy)]
enum Channel {
    Output,
    Errors,
}

/// Takes down what a program prints.
pub(super) struct Recorder {
    file: File,
    bytes: u64,
    head: Vec<u8>,
    errors: Vec<u8>,
    /// What has come on each channel since the last answer.
    recent: [Vec<u8>; 2],
}

impl Recorder {
    pub(super) fn new(file: File) -> Self {
        Self { file, bytes: 0, head: Vec::new(), errors: Vec::new(), recent: Default::default() }
    }

    fn record(&mut self, channel: Channel, chunk: &[u8]) -> io::Result<()> {
        keep_end(&mut self.recent[channel as usize], chunk);
        if let Channel::Errors = channel {
            keep_end(&mut self.errors, chunk);
            return Ok(());
        }
        self.head.extend(chunk.iter().take(KEPT_BYTES - self.head.len()));
        self.bytes += chunk.len() as u64;
        self.file.write_all(chunk)
    }

    /// What a person would have seen since the last answer. Python asks on standard error.
    fn screen(&self) -> String {
        let [output, errors] = self.recent.each_ref().map(|bytes| String::from_utf8_lossy(bytes));
        let question = if errors.ends_with('\n') && !output.is_empty() { "" } else { &errors };
        let lines = output.lines().chain(question.lines().filter(|line| !super::is_noise(line)));
        Vec::from_iter(lines.map(plain_text)).join("\n")
    }

    pub(super) fn printed(&self) -> Printed {
        let [stdout_head, stderr_tail] =
            [&self.head, &self.errors].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
        Printed { stdout_head, stderr_tail }
    }
}

fn keep_end(kept: &mut Vec<u8>, chunk: &[u8]) {
    kept.extend(chunk);
    kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
}

/// Runs the program to its end, and says what that was. Without a `person`, nobody answers it.
/// `seen` judges the output so far, and the time that this takes is not the program's.
pub(super) fn run(
    workspace: &Workspace,
    Started { mut child, keyboard, screen }: Started,
    limits: &Limits,
    recorder: &mut Recorder,
    person: Option<&mut Person>,
    seen: &dyn Fn() -> Report,
) -> io::Result<Ending> {
    let (sender, chunks) = mpsc::sync_channel(64);
    let errors = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
    read_on_thread(errors, sender.clone(), |chunk| (Channel::Errors, chunk))?;
    read_on_thread(screen, sender, |chunk| (Channel::Output, chunk))?;
    let mut watch = Watch {
        limits,
        keyboard,
        person,
        seen,
        used: Duration::ZERO,
        idle: Duration::ZERO,
        offered_at: Duration::ZERO,
        looked_at: (Duration::ZERO, 0),
    };
    let ending = loop {
        let began = Instant::now();
        let chunk = chunks.recv_timeout(POLL);
        match &chunk {
            Ok((channel, chunk)) => recorder.record(*channel, chunk)?,
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 5),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if let Some(ending) = watch.look(&mut child, recorder, began.elapsed(), chunk.is_ok())? {
            break ending;
        }
    };
    workspace.end(&mut child);
    drop(watch);
    // What is left in the pipes is still read, unless some child goes on filling them.
    let deadline = Instant::now() + GRACE;
    while let Ok((channel, chunk)) = chunks.recv_timeout(GRACE)
        && recorder.bytes < 2 * limits.bytes
    {
        recorder.record(channel, &chunk)?;
        if Instant::now() > deadline + GRACE {
            break;
        }
    }
    Ok(ending)
}

/// Decides when to answer a program, and when to stop it.
struct Watch<'a> {
    limits: &'a Limits,
    keyboard: Box<dyn Keyboard>,
    person: Option<&'a mut Person>,
    seen: &'a dyn Fn() -> Report,
    /// The program's time so far.
    used: Duration,
    /// How much longer it has waited than computed since it printed, now and at the last offer.
    idle: Duration,
    offered_at: Duration,
    /// The time used and the bytes printed when the output was last judged.
    looked_at: (Duration, u64),
}

impl Watch<'_> {
    fn look(
        &mut self,
        child: &mut Child,
        recorder: &mut Recorder,
        elapsed: Duration,
        has_printed: bool,
    ) -> io::Result<Option<Ending>> {
        self.used += elapsed;
        let is_late = |allowance| self.used > self.limits.time.saturating_add(allowance);
        if let Some(status) = child.try_wait()? {
            return Ok(Some(Ending::Exited(status)));
        } else if recorder.bytes > self.limits.bytes {
            return Ok(Some(if self.went_on() { Ending::Endless } else { Ending::TooMuchOutput }));
        } else if is_late(Duration::ZERO)
            && (!self.limits.allows_for_load || is_late(time_kept_waiting(child)))
        {
            let is_endless = self.idle < self.limits.time / 2
                && recorder.bytes > self.looked_at.1
                && self.went_on();
            return Ok(Some(if is_endless {
                Ending::Endless
            } else {
                Ending::OutOfTime(self.limits.time)
            }));
        } else if has_printed {
            (self.idle, self.offered_at) = (Duration::ZERO, Duration::ZERO);
        }
        if self.used > self.looked_at.0 + LOOK_INTERVAL
            && recorder.bytes > self.looked_at.1
            && !has_printed
        {
            // Only a program that was still printing after a whole interval is taken to be endless.
            if std::mem::replace(&mut self.looked_at, (self.used, recorder.bytes)).1 > 0
                && self.went_on()
            {
                return Ok(Some(Ending::Endless));
            }
        }
        if has_printed || self.keyboard.has_unread_output() {
            return Ok(None);
        } else if is_busy(child.id()) {
            // A script that starts one short process after another can seem idle between them.
            // Such moments must not add up to a silent question.
            self.idle = self.idle.saturating_sub(elapsed);
            return Ok(None);
        }
        // If we were kept waiting ourselves, the program may have been busy for most of that time.
        self.idle += elapsed.min(4 * POLL);
        self.answer(recorder)
    }

    fn went_on(&self) -> bool {
        let asked = self.person.as_ref().and_then(|person| person.generations);
        let enough = asked.unwrap_or(0).saturating_add(1).max(self.limits.generations);
        let report = (self.seen)();
        report.last_generation() >= Some(enough)
            && report.reading.is_some_and(|reading| reading.ends_in_frames)
    }

    /// The program may be sleeping and not asking, so each offer waits longer than the last.
    fn answer(&mut self, recorder: &mut Recorder) -> io::Result<Option<Ending>> {
        let Some(person) =
            self.person.as_mut().filter(|_| self.idle > 2 * self.offered_at + 2 * POLL)
        else {
            return Ok(None);
        };
        let screen = recorder.screen();
        let is_open =
            recorder.recent.iter().any(|text| text.last().is_some_and(|&last| last != b'\n'));
        let is_asking = (is_open || screen.trim_end().ends_with(['?', ':', ')']))
            && question_in(&screen).is_some();
        if !is_asking && self.idle < self.keyboard.patience() {
            return Ok(None);
        }
        self.offered_at = self.idle;
        let Some(answer) = person.answer(&screen, self.seen) else {
            return Ok(Some(Ending::StillAsking));
        };
        let ends_line =
            self.keyboard.echoes() && recorder.recent[0].last().is_some_and(|&last| last != b'\n');
        if self.keyboard.offer(&answer.text) {
            if answer.places_cells() {
                recorder.file.set_len(0).and_then(|()| recorder.file.rewind())?;
            }
            person.remember(answer);
            recorder.record(Channel::Output, if ends_line { b"\n" } else { b"" })?;
            (recorder.recent, self.idle, self.offered_at) = Default::default();
        }
        Ok(None)
    }
}

/// What Linux says of each thread of a process in a file of `/proc`. Elsewhere, nothing.
fn thread_facts(process: u32, file: &str) -> impl Iterator<Item = String> {
    // Wine shows the host's `/proc`, in which the same number is some other process.
    let folder = cfg!(target_os = "linux").then(|| format!("/proc/{process}/task"));
    let threads = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
}

/// A script that starts the program, as pyenv's does, only waits. So children count too.
fn is_busy(process: u32) -> bool {
    let is_running =
        |stat: String| stat.rsplit(") ").next().is_some_and(|state| state.starts_with(['R', 'D']));
    let has_busy_child = |children: String| children.split(' ').flat_map(str::parse).any(is_busy);
    thread_facts(process, "stat").any(is_running)
        || thread_facts(process, "children").any(has_busy_child)
}

/// How long the program could have run, but for other work on the machine.
fn time_kept_waiting(child: &Child) -> Duration {
    let nanoseconds = thread_facts(child.id(), "schedstat")
        .filter_map(|facts| facts.split(' ').nth(1)?.parse().ok());
    Duration::from_nanos(nanoseconds.max().unwrap_or(0))
}
