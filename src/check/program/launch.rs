//! Starts a build or a program, confined to a copy of its folder.

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Component, Path, PathBuf, is_separator},
};

use super::{
    Fault, Program, Submission,
    keyboard::{self, Started},
    listing::Listing,
};
use crate::{
    check::{CheckError, confinement::Cell, frames::ScreenSize},
    text::{io_reason, printable_path},
};

/// Python and Java must neither hold frames back, nor fail on symbols that a code page lacks.
/// The tools must speak English, since a few of their messages are read.
const ENVIRONMENT: [(&str, &str); 6] = [
    ("PYTHONUNBUFFERED", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    (
        "JAVA_TOOL_OPTIONS",
        "-Xmx1g -XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Dfile.encoding=UTF-8 \
         -Dstdout.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8",
    ),
    ("ASAN_OPTIONS", "detect_leaks=0:print_legend=0:hard_rss_limit_mb=2048"),
    ("LANGUAGE", "en"),
    ("TERM", "xterm"),
];

/// `ENOEXEC`, or `ERROR_BAD_EXE_FORMAT`.
const NOT_A_PROGRAM: i32 = if cfg!(windows) { 193 } else { 8 };

/// One process to start.
pub(super) struct Launch<'a> {
    pub(super) program: &'a Program,
    pub(super) words: &'a [OsString],
    /// The copy of the program's folder.
    pub(super) copy: &'a Path,
    pub(super) temporary: &'a Path,
    /// `None` for pipes.
    pub(super) screen: Option<ScreenSize>,
    pub(super) input: Option<&'a str>,
}

impl Submission<'_> {
    pub(super) fn start(&self, launch: &Launch) -> Result<Started, Fault> {
        let Launch { program, copy, temporary, .. } = *launch;
        let (name, arguments) = launch.words.split_first().ok_or(Fault::NoSource)?;
        let name = Path::new(name);
        let path = locate(name, copy, &program.listing).ok_or(CheckError::NoTool(name.into()))?;
        if !path.is_file() {
            return Err(unstartable(name, &io::ErrorKind::NotFound.into()));
        }
        fs::create_dir(temporary)?;
        let cell = Cell { copy, temporary, has_sanitizers: program.has_sanitizers };
        let mut command =
            self.workspace.confinement.command(&path, cell).map_err(CheckError::Machine)?;
        for word in arguments {
            command.arg(program.listing.path_in(copy, word.as_ref()).unwrap_or(word.into()));
        }
        let folders = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&folders).chain([self.workspace.commands()]);
        command.envs(ENVIRONMENT).envs(env::join_paths(folders).map(|all| ("PATH", all)));
        let started =
            self.workspace.spawn(|| keyboard::start(command, launch.screen, launch.input));
        started.map_err(|error| match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied => unstartable(name, &error),
            // A file that is no program has no kind of error of its own.
            _ if error.raw_os_error() == Some(NOT_A_PROGRAM) => unstartable(name, &error),
            _ => CheckError::Machine(error).into(),
        })
    }

    /// A report must make sense after the copies have gone, so `/tmp/life-check-x/3/a.py` is `a.py`.
    pub(super) fn without_temporary_paths(&self, lines: Vec<String>) -> Vec<String> {
        let scratch = self.scratch.to_string_lossy();
        let clean = |line: String| {
            let mut parts = line.split(&*scratch);
            let mut clean = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                let part =
                    part.trim_start_matches(is_separator).trim_start_matches(char::is_numeric);
                clean += part.trim_start_matches(is_separator);
            }
            clean
        };
        lines.into_iter().map(clean).collect()
    }
}

fn unstartable(name: &Path, error: &io::Error) -> Fault {
    Fault::Unstartable(format!(
        "{} cannot be started: {}. With nothing after it, `life check` builds the program itself.",
        printable_path(name),
        io_reason(error)
    ))
}

/// A relative path is in the copy, unless it leads out of the folder. A bare name is looked up
/// in `PATH`, but as on Windows, an `.exe` file in the folder comes first.
fn locate(path: &Path, copy: &Path, listing: &Listing) -> Option<PathBuf> {
    // Windows adds an ending such as `.exe`.
    let spelt_out = |path: PathBuf| which::which(&path).unwrap_or(path);
    let in_copy = spelt_out(copy.join(path).components().collect());
    let is_exe = in_copy.extension().is_some_and(|end| end == "exe") && in_copy.is_file();
    // The `life` in `PATH` is this one, which would pass for any student's.
    let is_named_life = path.file_stem().is_some_and(|name| name.eq_ignore_ascii_case("life"));
    if let Some(path) = listing.path_in(copy, path) {
        Some(path)
    } else if path.has_root() {
        Some(spelt_out(path.into()))
    } else if path.components().any(|part| part == Component::ParentDir) {
        Some(spelt_out(listing.root.join(path)))
    } else if path.components().count() > 1 || is_named_life || is_exe {
        Some(in_copy)
    } else {
        which::which(path).ok()
    }
}
