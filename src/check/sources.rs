//! Checks each saved output, or the program in each folder.

use std::{
    fs::{self, File},
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{
    CheckError, Checked, Extent,
    assignment::Assignment,
    check_output,
    program::{Settings, Workspace, check_submission, is_submission},
    report::{Report, Verdict},
    stream::Stream,
};
use crate::{
    engine::threads::share_out,
    terminal::{self, signals::ExitHook},
};

/// Many programs spend their time asleep, but each run takes some of the 256 open files of macOS.
const RUNS_AT_ONCE: usize = 24;

/// Of several files, one that cannot be read costs only its own row.
pub(crate) fn check_files(
    assignment: &Assignment,
    paths: &[PathBuf],
    timeout: Duration,
) -> Result<Vec<Checked>, CheckError> {
    let paths: Vec<_> = paths.iter().flat_map(|path| expanded(path)).collect();
    let check = |path: &PathBuf| {
        let report = match check_file(assignment, path, timeout) {
            Err(error) if paths.len() > 1 => {
                terminal::warning(error);
                Report::without_frames(assignment, Verdict::Unreadable)
            }
            result => result?,
        };
        Ok(Checked { name: path.to_string_lossy().into(), report })
    };
    paths.iter().map(check).collect()
}

fn check_file(
    assignment: &Assignment,
    path: &Path,
    timeout: Duration,
) -> Result<Report, CheckError> {
    let unopened = |error| CheckError::Unopened(path.into(), error);
    let unread = |error| CheckError::Unread(path.into(), error);
    if path.is_dir() {
        return Err(unopened(io::Error::other("it is a folder")));
    }
    if path.is_file() && path != "-" {
        let file = File::open(path).map_err(unopened)?;
        return check_output(assignment, file, Extent::Whole).map_err(unread);
    }
    let stream = match path == "-" {
        true => Stream::new(io::stdin(), timeout),
        false => File::open(path).and_then(|pipe| Stream::new(pipe, timeout)),
    };
    let mut stream = stream.map_err(unopened)?;
    let report = check_output(assignment, &mut stream, Extent::Enough).map_err(unread)?;
    if stream.is_out_of_time {
        terminal::notice(format_args!(
            "The output had not ended after {timeout:?}, so the rest is not checked (--timeout)."
        ));
    }
    Ok(report)
}

/// With no `paths`, checks the program in the current folder.
pub(crate) fn check_programs(
    settings: &Settings,
    paths: &[PathBuf],
) -> Result<Vec<Checked>, CheckError> {
    let folders = if paths.is_empty() { vec![".".into()] } else { submissions(paths)? };
    let workspace = Workspace::new(settings.authors, &settings.named_files(), &folders);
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
    let bar = progress_bar(folders.len());
    let mut reports: Vec<_> = folders.iter().map(|_| None).collect();
    let has_failed = AtomicBool::new(false);
    let workers = thread::available_parallelism()
        .map_or(1, NonZeroUsize::get)
        .clamp(2, 12)
        .min(folders.len());
    share_out(&mut vec![(); workers], folders.iter().zip(&mut reports), |(), (folder, report)| {
        // After a fault of the machine, the rest would only fail too.
        *report = (!has_failed.load(Relaxed))
            .then(|| check_submission(settings, &workspace, folder, RUNS_AT_ONCE / workers));
        has_failed.fetch_or(matches!(report, Some(Err(_))), Relaxed);
        bar.inc(1);
    });
    bar.finish_and_clear();
    workspace.close();
    let results = folders.iter().zip(reports).filter_map(|(folder, report)| {
        Some(report?.map(|report| Checked { name: folder.to_string_lossy().into(), report }))
    });
    results.collect()
}

/// `submissions/*` may match a few other files too, which are passed over.
fn submissions(paths: &[PathBuf]) -> Result<Vec<PathBuf>, CheckError> {
    let (folders, others): (Vec<_>, Vec<_>) =
        paths.iter().flat_map(|path| expanded(path)).partition(|path| is_submission(path));
    for other in others {
        if folders.is_empty() || !other.exists() {
            return Err(CheckError::NoFolder(other));
        }
        terminal::warning(CheckError::NoFolder(other));
    }
    Ok(folders)
}

/// The shells of Windows leave a `*` to the program. One is expanded here, in the last name.
fn expanded(path: &Path) -> Vec<PathBuf> {
    let matches = || {
        let (start, end) =
            path.file_name()?.to_str()?.split_once('*').filter(|_| !path.exists())?;
        let parent = path.parent()?;
        let names =
            fs::read_dir(Path::new(".").join(parent)).ok()?.flatten().map(|e| e.file_name());
        let mut paths: Vec<_> = (names.filter(|name| {
            let name = name.to_string_lossy();
            !name.starts_with('.') && name.strip_prefix(start).is_some_and(|r| r.ends_with(end))
        }))
        .map(|name| parent.join(name))
        .collect();
        paths.sort();
        Some(paths).filter(|paths| !paths.is_empty())
    };
    matches().unwrap_or_else(|| vec![path.into()])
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
