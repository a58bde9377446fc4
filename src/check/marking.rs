//! Checks the program in the current folder, or each student's, several at a time.

use std::{
    io,
    num::NonZeroUsize,
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{
    CheckError, Checked,
    class::{Student, students},
    program::{Settings, Workspace, check_submission},
    report::Report,
    wildcard::expanded,
};
use crate::{
    engine::threads::share_out,
    terminal::{self, signals::ExitHook},
};

/// Many programs spend their time asleep, but each run takes some of the 256 open files of macOS.
const RUNS_AT_ONCE: usize = 24;

/// With no `paths`, checks the program in the current folder.
pub(crate) fn check_programs(
    settings: &Settings,
    paths: &[PathBuf],
) -> Result<Vec<Checked>, CheckError> {
    let mut paths: Vec<PathBuf> = paths.iter().flat_map(|path| expanded(path)).collect();
    let students = if paths.is_empty() {
        paths.push(".".into());
        vec![Student::at(&paths[0])]
    } else {
        students(&paths)?
    };
    let workspace = Workspace::new(settings.authors, &settings.named_files(), &paths);
    let workspace = Arc::new(workspace.map_err(CheckError::Machine)?);
    if settings.needs_confinement && !workspace.confinement.is_enforced() {
        return Err(CheckError::Unconfined);
    }
    let _hook = ExitHook::new({
        let workspace = Arc::clone(&workspace);
        move |_| {
            workspace.close();
            Box::new(|| ())
        }
    });
    let bar =
        if settings.is_watched { ProgressBar::hidden() } else { progress_bar(students.len()) };
    let mut reports: Vec<Option<Result<Report, CheckError>>> =
        students.iter().map(|_| None).collect();
    let has_failed = AtomicBool::new(false);
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let workers = cores.clamp(2, 12).min(students.len());
    share_out(
        &mut vec![(); workers],
        students.iter().zip(&mut reports),
        |(), (student, report)| {
            // After a fault of the machine, the rest would only fail too.
            if !has_failed.load(Relaxed) {
                let result =
                    check_submission(settings, &workspace, student, RUNS_AT_ONCE / workers);
                has_failed.fetch_or(result.is_err(), Relaxed);
                *report = Some(result);
            }
            bar.inc(1);
        },
    );
    bar.finish_and_clear();
    workspace.close();
    let reports: Vec<Report> = reports.into_iter().flatten().collect::<Result<_, _>>()?;
    let checked = |(student, report): (Student, Report)| Checked { name: student.name, report };
    Ok(students.into_iter().zip(reports).map(checked).collect())
}

fn progress_bar(folders: usize) -> ProgressBar {
    if !terminal::is_ansi_terminal(&io::stderr()) {
        return ProgressBar::hidden();
    }
    let template = if folders > 1 { "Checked {pos} of {len} [{bar:40}]" } else { "Checking it..." };
    let style = ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
    let bar = ProgressBar::new(folders as u64).with_style(style.progress_chars("=> "));
    bar.tick();
    bar
}
