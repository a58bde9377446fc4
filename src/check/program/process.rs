//! Runs one program within its limits, records what it prints, and answers it.

use std::{
    fs, io,
    path::Path,
    process::Child,
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use walkdir::WalkDir;

use super::{
    keyboard::{Keyboard, Started},
    questions::{Person, question_in},
    recording::{Channel, Chunk, Recording},
    workspace::Workspace,
};
use crate::check::{
    report::Ending,
    stream::{POLL, read_on_thread},
};

/// How long to wait, after a program has ended, for a pipe that some child of it keeps open.
const GRACE: Duration = Duration::from_secs(1);
/// Time in which other work, or our own reading, kept a program from running is given back. But by
/// the clock, no run takes more than so many times its limit.
const MAX_STRETCH: u32 = 3;
/// A program that has been idle for so long may be asking, or asleep between frames.
const SHORT_WAIT: Duration = Duration::from_millis(15);
/// And after so long, it is stopped if it is waiting for an answer that we do not have. A pause
/// of one second between frames is common.
const LONG_WAIT: Duration = Duration::from_millis(1130);
/// The output is looked at when it has doubled, starting here.
const FIRST_LOOK_BYTES: usize = 8 << 10;
const LOOK_INTERVAL: Duration = Duration::from_millis(300);
const MAX_DISK_BYTES: u64 = 1 << 30;

pub(super) struct Limits<'a> {
    pub(super) time: Duration,
    pub(super) bytes: usize,
    /// The folders that it may write to.
    pub(super) folders: [&'a Path; 2],
    pub(super) has_shown_enough: &'a mut dyn FnMut(&Recording, Progress) -> bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Progress {
    pub(super) time: Duration,
    pub(super) is_asleep: bool,
}

/// Starts the threads that read what `started` prints. Returns its child and its keyboard.
pub(super) fn listen(
    Started { mut child, keyboard, screen }: Started,
    sender: SyncSender<Chunk>,
) -> io::Result<(Child, Box<dyn Keyboard>)> {
    let errors = child.stderr.take().ok_or(io::ErrorKind::BrokenPipe)?;
    read_on_thread(errors, sender.clone(), |bytes| chunk(Channel::Errors, bytes))?;
    read_on_thread(screen, sender, |bytes| chunk(Channel::Output, bytes))?;
    Ok((child, keyboard))
}

pub(super) fn chunk(channel: Channel, bytes: Vec<u8>) -> Chunk {
    Chunk { channel, bytes, time: Instant::now() }
}

/// Runs the program to its end, and says what that was. Without a `person`, nobody answers it.
pub(super) fn run<'a>(
    workspace: &Workspace,
    started: Started,
    limits: Limits<'a>,
    recording: &mut Recording,
    person: Option<&'a mut Person>,
) -> io::Result<Ending> {
    let (sender, chunks) = mpsc::sync_channel(64);
    let (mut child, keyboard) = listen(started, sender)?;
    let (zero, max_bytes) = (Duration::ZERO, limits.bytes);
    let mut supervisor = Supervisor {
        limits,
        keyboard,
        person,
        began: Instant::now(),
        used: zero,
        printed_at: zero,
        idle: zero,
        offered_at: zero,
        looked_at: (zero, 0),
        measured_at: zero,
    };
    let ending = loop {
        let began = Instant::now();
        match chunks.recv_timeout(POLL) {
            Ok(chunk) => {
                recording.add(&chunk);
                (supervisor.printed_at, supervisor.idle, supervisor.offered_at) =
                    (supervisor.used, zero, zero);
            }
            Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 5),
            Err(RecvTimeoutError::Timeout) => supervisor.note_idleness(&child),
        }
        // The time that we take to look at its output is not the program's.
        supervisor.used += began.elapsed();
        if let Some(status) = child.try_wait()? {
            break Ending::Exited(status);
        } else if let Some(ending) = supervisor.reason_to_stop(&child, recording) {
            break ending;
        }
    };
    workspace.end(&mut child);
    drop(supervisor);
    if matches!(ending, Ending::Exited(_)) {
        take_the_rest(&chunks, recording, max_bytes);
    }
    Ok(ending)
}

fn take_the_rest(chunks: &Receiver<Chunk>, recording: &mut Recording, max_bytes: usize) {
    let deadline = Instant::now() + 2 * GRACE;
    while let Ok(chunk) = chunks.recv_timeout(GRACE) {
        recording.add(&chunk);
        if recording.len() / 2 > max_bytes || Instant::now() > deadline {
            break;
        }
    }
}

/// Decides when to answer a program, and when to stop it.
struct Supervisor<'a> {
    limits: Limits<'a>,
    keyboard: Box<dyn Keyboard>,
    person: Option<&'a mut Person>,
    began: Instant,
    /// The program's time so far, and when it last printed.
    used: Duration,
    printed_at: Duration,
    /// How much longer it has waited than computed since it printed, now and at the last offer.
    idle: Duration,
    offered_at: Duration,
    /// The time used and the bytes printed when its output was last looked at.
    looked_at: (Duration, usize),
    measured_at: Duration,
}

impl Supervisor<'_> {
    /// A script that starts one short process after another can seem idle between them. Such
    /// moments must not add up to a question.
    fn note_idleness(&mut self, child: &Child) {
        if is_busy(child.id()) || self.keyboard.has_unread_output() {
            self.idle = self.idle.saturating_sub(POLL);
        } else {
            self.idle += POLL;
        }
    }

    fn reason_to_stop(&mut self, child: &Child, recording: &mut Recording) -> Option<Ending> {
        if let Some(ending) = self.answer(recording) {
            Some(ending)
        } else if self.has_shown_enough(recording) {
            Some(Ending::Enough)
        } else if recording.len() > self.limits.bytes || self.fills_the_disk() {
            Some(Ending::TooMuchOutput)
        } else {
            self.is_late(child).then(|| self.ending_when_late(recording))
        }
    }

    fn has_shown_enough(&mut self, recording: &Recording) -> bool {
        let (time, bytes) = self.looked_at;
        let is_asleep = self.idle >= SHORT_WAIT;
        let has_doubled = recording.len() > FIRST_LOOK_BYTES.max(2 * bytes);
        let interval = if is_asleep { LOOK_INTERVAL } else { 3 * LOOK_INTERVAL };
        let is_due = self.used > time + interval && recording.len() > bytes;
        if !has_doubled && !is_due {
            return false;
        }
        self.looked_at = (self.used, recording.len());
        (self.limits.has_shown_enough)(recording, Progress { time: self.used, is_asleep })
    }

    fn fills_the_disk(&mut self) -> bool {
        if self.used < self.measured_at + LOOK_INTERVAL {
            return false;
        }
        self.measured_at = self.used;
        let files = self.limits.folders.iter().flat_map(WalkDir::new).flatten();
        let sizes = files.filter_map(|file| file.metadata().ok()).map(|file| file.len().max(4096));
        sizes.sum::<u64>() > MAX_DISK_BYTES
    }

    fn is_late(&self, child: &Child) -> bool {
        let limit = self.limits.time;
        if self.began.elapsed() > limit.saturating_mul(MAX_STRETCH) {
            return true;
        }
        self.used > limit && self.used > limit.saturating_add(time_kept_waiting(child.id()))
    }

    fn ending_when_late(&self, recording: &Recording) -> Ending {
        // Only a terminal shows whether a program is reading.
        let may_be_asking = self.person.is_some() && !self.keyboard.is_terminal();
        if self.used - self.printed_at < self.used / 2 {
            Ending::OutOfTime(self.limits.time)
        } else if may_be_asking && self.idle > self.limits.time / 4 {
            Ending::Asked(question_in(&recording.latest_lines().0))
        } else {
            Ending::Stuck(self.limits.time)
        }
    }

    /// The program may be asleep and not asking, so each offer waits longer than the last.
    fn answer(&mut self, recording: &mut Recording) -> Option<Ending> {
        let is_due = self.idle >= SHORT_WAIT + self.offered_at * 5 / 4;
        let person = self.person.as_mut().filter(|_| is_due)?;
        self.offered_at = self.idle;
        let (lines, is_open) = recording.latest_lines();
        let question = question_in(&lines);
        // What is typed into a pipe cannot be taken back, so there it must look like a question.
        if !self.keyboard.is_terminal() && !is_open && !question.ends_with(['?', ':', ')']) {
            return None;
        } else if person.is_tired() {
            return Some(Ending::Enough);
        }
        let Some(answer) = person.answer(&question) else {
            let is_waiting = self.idle > LONG_WAIT && self.keyboard.offer("");
            return is_waiting.then_some(Ending::Asked(question));
        };
        let ends_line = self.keyboard.reads_lines();
        if self.keyboard.offer(&answer.text) {
            person.answers.push(answer);
            recording.add_answer(ends_line);
            (self.printed_at, self.idle, self.offered_at) =
                (self.used, Duration::ZERO, Duration::ZERO);
        }
        None
    }
}

/// What Linux says of each thread of a process in a file of `/proc`. Elsewhere, nothing.
fn thread_facts(process: u32, file: &str) -> impl Iterator<Item = String> {
    // Wine shows the host's `/proc`, in which the same number is some other process.
    let folder = cfg!(target_os = "linux").then(|| format!("/proc/{process}/task"));
    let threads = folder.into_iter().flat_map(fs::read_dir).flatten().flatten();
    threads.filter_map(move |thread| fs::read_to_string(thread.path().join(file)).ok())
}

/// A script that starts the program, as pyenv's does, only waits. So its children count too.
fn children(process: u32) -> Vec<u32> {
    let lists: String = thread_facts(process, "children").collect();
    lists.split(' ').flat_map(str::parse).collect()
}

fn is_busy(process: u32) -> bool {
    let is_running =
        |stat: String| stat.rsplit(") ").next().is_some_and(|state| state.starts_with(['R', 'D']));
    thread_facts(process, "stat").any(is_running) || children(process).into_iter().any(is_busy)
}

/// How long the program could have run, but for other work on the machine.
fn time_kept_waiting(process: u32) -> Duration {
    let nanoseconds = |facts: String| facts.split(' ').nth(1)?.parse().ok();
    let own = thread_facts(process, "schedstat").filter_map(nanoseconds).map(Duration::from_nanos);
    own.chain(children(process).into_iter().map(time_kept_waiting)).max().unwrap_or_default()
}
