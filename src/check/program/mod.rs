//! Builds a student's program, finds out how it takes a board, and runs it on each board.
//!
//! `unpack` makes a folder of what was handed in, and `build` a program of its `sources`, by the
//! table in `languages`. `examine` tries each of the `ways` until one works, and then every board. An
//! `attempt` is one run in a temporary copy: `process` makes a `recording` of it, and types on the
//! `keyboard` what `questions` answers. `combine` makes one report of them all.

mod attempt;
mod build;
mod combine;
mod ending;
mod enough;
mod examine;
mod keyboard;
mod languages;
mod launch;
mod listing;
mod memory;
mod process;
mod questions;
mod recording;
mod settings;
mod sources;
mod unpack;
mod watch;
mod ways;
mod whole_game;
mod without_way;
mod workspace;

use std::{
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use self::{listing::Listing, sources::Sources};
use super::{
    CheckError,
    class::Student,
    confinement::{Authors, keeper::remove_folder},
    report::{Report, Verdict},
};
use crate::{engine::threads::share_out, terminal, text::io_reason};
pub(crate) use settings::Settings;
pub(super) use unpack::{entry_names, is_submission, is_zip};
pub(crate) use workspace::Workspace;

/// Why a submission has no frames to judge.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("There is no source file in C, C++, Java, Rust, Python or JavaScript.")]
    NoSource,
    #[error(
        "It holds several programs: {names}. Give each its own folder, or check the first with {flags}"
    )]
    SeveralPrograms { names: String, flags: String },
    #[error("{0}")]
    Unbuilt(String),
    #[error("{0}")]
    Unstartable(String),
    #[error("It cannot be unpacked or copied: {}.", io_reason(.0))]
    Files(#[from] io::Error),
    /// The fault is the teacher's or the machine's.
    #[error(transparent)]
    Ours(#[from] CheckError),
}

/// A folder, and the command that runs the program in a copy of it.
struct Program {
    listing: Listing,
    command: Vec<OsString>,
    has_sanitizers: bool,
}

/// One student's program, while it is checked.
struct Submission<'a> {
    settings: &'a Settings,
    workspace: &'a Workspace,
    runs_at_once: usize,
    /// The folder for its copies, and how many it has had.
    scratch: PathBuf,
    copies: AtomicUsize,
}

pub(super) fn check_submission(
    settings: &Settings,
    workspace: &Workspace,
    student: &Student,
    runs_at_once: usize,
) -> Result<Report, CheckError> {
    let scratch = workspace.new_path();
    fs::create_dir(&scratch).map_err(CheckError::Machine)?;
    let submission = Submission { settings, workspace, runs_at_once, scratch, copies: 0.into() };
    let result = submission.check(student);
    let _ = remove_folder(&submission.scratch);
    let verdict = match result {
        Ok(report) => return Ok(report),
        Err(Fault::Ours(error)) => return Err(error),
        Err(Fault::Files(error)) if is_disk_full(&error) => return Err(CheckError::Machine(error)),
        Err(Fault::NoSource) if settings.authors == Authors::Myself => {
            return Err(CheckError::NothingToCheck);
        }
        Err(Fault::Unstartable(reason)) => Verdict::NotStarted(reason),
        Err(fault @ (Fault::SeveralPrograms { .. } | Fault::NoSource)) => {
            Verdict::NotRun(fault.to_string())
        }
        Err(fault) => Verdict::NotBuilt(fault.to_string()),
    };
    Ok(Report::without_frames(&settings.trials[0].assignment, verdict))
}

fn is_disk_full(error: &io::Error) -> bool {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

impl Submission<'_> {
    fn scratch_path(&self) -> PathBuf {
        self.scratch.join(self.copies.fetch_add(1, Relaxed).to_string())
    }

    fn check(&self, student: &Student) -> Result<Report, Fault> {
        let folder = match self.settings.authors {
            Authors::Myself => ".".into(),
            Authors::Class => self.unpack(student)?,
        };
        let listing = self.list(&folder)?;
        let sources = Sources::find(&listing);
        if self.settings.is_watched {
            terminal::notice("Getting it ready...");
        }
        let program = self.prepare(listing, sources.as_ref())?;
        // With a command and no build, what runs may not be made of these sources.
        let is_ours = self.settings.command.is_empty() || self.settings.build.is_some();
        let sources = sources.filter(|_| is_ours);
        let mut report = if self.settings.is_watched {
            self.watch(&program)?
        } else {
            self.examine(&program, sources.as_ref())?
        };
        if let (Some(sources), Some(run)) = (&sources, &mut report.run) {
            run.others = sources.others.iter().map(|it| it.display().to_string()).collect();
        }
        if let Some(sources) = sources.filter(|_| !report.is_right() && !report.is_wrong()) {
            self.prove_tools(&sources)?;
        }
        Ok(report)
    }

    fn list(&self, folder: &Path) -> io::Result<Listing> {
        Listing::of(folder, self.workspace.root(), self.settings.authors == Authors::Myself)
    }

    /// Programs spend much of their time asleep, so several are run at once.
    fn each_at_once<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&'a T) -> Result<R, Fault> + Sync,
    ) -> Result<Vec<R>, Fault> {
        let mut results: Vec<Option<Result<R, Fault>>> = items.iter().map(|_| None).collect();
        let workers = &mut vec![(); items.len().min(self.runs_at_once)];
        share_out(workers, items.iter().zip(&mut results), |(), (item, result)| {
            *result = Some(work(item));
        });
        results.into_iter().flatten().collect()
    }
}
