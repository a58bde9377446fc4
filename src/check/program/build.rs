//! Builds a program from its sources, in a copy of its folder.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
    time::Duration,
};

use super::{Fault, Runnable, Submission, languages::Sources, listing::Listing};
use crate::check::{CheckError, report::Ending};

const TIME_LIMIT: Duration = Duration::from_secs(120);
const SANITIZERS: [&str; 2] = ["-g", "-fsanitize=address,undefined"];
/// How executable files start on Linux, Windows and macOS.
const EXECUTABLE_STARTS: [&[u8]; 4] = [b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

impl Submission<'_> {
    /// The program, built if need be.
    pub(super) fn prepare(
        &self,
        listing: Listing,
        sources: Option<&Sources>,
    ) -> Result<Runnable, Fault> {
        let settings = self.settings;
        let given = Some(settings.command.clone()).filter(|command| !command.is_empty());
        let run = given.clone().or(sources.and_then(|it| Some(it.command(it.language.run?))));
        let sources = match (&settings.build, given, sources) {
            (Some(line), ..) => return self.build(&listing, in_shell(line)?, run),
            (_, Some(command), _) => {
                return Ok(Runnable { listing, command, has_sanitizers: false });
            }
            (.., sources) => sources.ok_or(Fault::NoSource)?,
        };
        let Some(build) = sources.language.build else {
            return Ok(Runnable {
                listing,
                command: run.unwrap_or_default(),
                has_sanitizers: false,
            });
        };
        if let Some((file, project)) = sources.language.project
            && listing.own_files().any(|own| own.as_os_str().eq_ignore_ascii_case(file))
            && find_tool(&sources.command(project)[0]).is_some()
        {
            match self.build(&listing, sources.command(project), run.clone()) {
                // The Makefile names a compiler that is not here, which is no fault of the program.
                Err(Fault::Unbuilt(messages)) if messages.contains("] Error 127") => {}
                built => return built,
            }
        }
        self.build(&listing, sources.command(build), run)
    }

    /// `None` unless the language has sanitizers, and so has this machine's compiler.
    pub(super) fn build_with_sanitizers(
        &self,
        listing: &Listing,
        sources: &Sources,
    ) -> Option<Runnable> {
        let mut command =
            sources.command(sources.language.build.filter(|_| sources.language.has_sanitizers)?);
        command.extend(SANITIZERS.map(OsString::from));
        Some(Runnable { has_sanitizers: true, ..self.build(listing, command, None).ok()? })
    }

    /// Without `run`, what is run is the executable file that the build has made.
    fn build(
        &self,
        listing: &Listing,
        command: Vec<OsString>,
        run: Option<Vec<OsString>>,
    ) -> Result<Runnable, Fault> {
        let folder = self.scratch_path();
        listing.copy_to(&folder)?;
        // An old binary may not be what the sources give, and `make` would keep it.
        for file in listing.own_files().filter(|file| is_compiled(&folder.join(file))) {
            fs::remove_file(folder.join(file))?;
        }
        let (ending, printed) = self.run_tool(&folder, listing, &command, TIME_LIMIT)?;
        let messages = printed.stderr_tail + &printed.stdout_head;
        match ending {
            Ending::Exited(status) if status.success() => {}
            // A compiler also quotes the source, so its word for a full disk is put to the test.
            _ if messages.contains("No space left") => {
                fs::write(self.scratch_path(), vec![0; 16 << 20])?;
                return Err(Fault::Unbuilt(messages));
            }
            Ending::Exited(_) => return Err(Fault::Unbuilt(messages)),
            _ => {
                return Err(Fault::Unbuilt(format!("The build was stopped after {TIME_LIMIT:?}.")));
            }
        }
        let listing = Listing::of(&folder, &folder, false)?;
        let made = || {
            let is_program = |file: &&Path| {
                file.extension()
                    .is_none_or(|end| !["o", "so", "dll", "dylib"].iter().any(|it| end == *it))
                    && is_compiled(&folder.join(file))
            };
            let file = listing
                .own_files()
                .filter(is_program)
                .min_by_key(|file| file.to_string_lossy().contains("test"))?;
            Some(vec![Path::new(".").join(file).into()])
        };
        let command =
            run.or_else(made).ok_or_else(|| Fault::Unbuilt("The build made no program.".into()))?;
        Ok(Runnable { listing, command, has_sanitizers: false })
    }
}

fn is_compiled(path: &Path) -> bool {
    let mut start = [0; 4];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && EXECUTABLE_STARTS.iter().any(|magic| start.starts_with(magic))
}

/// The command that has the shell run `line`. A tool that is missing is no student's fault.
fn in_shell(line: &str) -> Result<Vec<OsString>, CheckError> {
    let tool = line.split_whitespace().next().unwrap_or(line);
    let is_bare_name = tool.chars().all(|c| c.is_alphanumeric() || "+-_".contains(c));
    if is_bare_name && tool != "cd" && find_tool(tool.as_ref()).is_none() {
        return Err(CheckError::NoTool(tool.into()));
    }
    Ok(if cfg!(windows) { ["cmd", "/C", line] } else { ["sh", "-c", line] }
        .map(OsString::from)
        .into())
}

/// Where `name` is in `PATH`. On Windows it may have any of the endings in `PATHEXT`.
pub(super) fn find_tool(name: &OsStr) -> Option<PathBuf> {
    let folders = env::var_os("PATH")?;
    env::split_paths(&folders).find_map(|folder| with_ending(&folder.join(name)))
}

/// The file at `path`, or on Windows with an ending such as `.exe` or `.bat`.
pub(super) fn with_ending(path: &Path) -> Option<PathBuf> {
    let endings = env::var("PATHEXT").ok().filter(|_| cfg!(windows)).unwrap_or_default();
    let spelt = |ending| PathBuf::from(OsString::from_iter([path.as_os_str(), OsStr::new(ending)]));
    endings.split(';').chain([""]).map(spelt).find(|path| path.is_file())
}
