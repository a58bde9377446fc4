//! Keeps other people's programs away from the files, variables and processes that are not theirs.
//!
//! On Linux, each build and each run starts as a second `life`, which confines itself (`linux`) and
//! then becomes the command. That needs no `unsafe`, no set-up and no user namespaces. `readable`
//! says what a class's programs may read, and `keeper` sees that nothing outlives a check.

pub(crate) mod keeper;
#[cfg(target_os = "linux")]
mod linux;
mod readable;

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
};

/// The first argument of the `life` that confines itself. It is not for people to type.
const CONFINE: &str = "--internal-confine";
/// Parts the lists among its arguments.
const END_OF_LIST: &str = "--";
const CLASS: &str = "class";
const NO_DATA_LIMIT: &str = "no-data-limit";

/// The only variables that a class's programs get. The last four are for Windows.
const CLASS_VARIABLES: &str = "PATH LANG LC_ALL LC_CTYPE JAVA_HOME PYENV_ROOT PYENV_VERSION \
    RUSTUP_TOOLCHAIN PATHEXT SYSTEMROOT COMSPEC WINDIR";

/// Whose programs are checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Authors {
    /// The person who is checking.
    Myself,
    Class,
}

/// What the programs of one check may do.
#[derive(Debug)]
pub(crate) struct Confinement {
    authors: Authors,
    /// Whether this system has been seen to refuse a write.
    is_enforced: bool,
    readable: Vec<PathBuf>,
}

/// The two folders that one build or run may write to.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell<'a> {
    /// The copy of the program's folder, which it starts in.
    pub(crate) copy: &'a Path,
    pub(crate) temporary: &'a Path,
    /// The sanitizers reserve terabytes, and die under a limit on data. They have their own.
    pub(crate) has_sanitizers: bool,
}

impl Confinement {
    /// `named` are the words of the command line that may be files, and `submissions` what must
    /// stay hidden. The test of whether it works is made in `workspace`.
    pub(crate) fn new(
        authors: Authors,
        named: &[PathBuf],
        submissions: &[PathBuf],
        workspace: &Path,
    ) -> io::Result<Self> {
        let readable = match authors {
            Authors::Myself => vec!["/".into()],
            Authors::Class => readable::for_a_class(named, submissions, workspace),
        };
        let mut confinement = Self { authors, is_enforced: cfg!(target_os = "linux"), readable };
        confinement.is_enforced =
            confinement.is_enforced && confinement.refuses_a_write(workspace)?;
        Ok(confinement)
    }

    pub(crate) fn is_enforced(&self) -> bool {
        self.is_enforced
    }

    /// Has a shell write one file inside its folder, and one outside.
    fn refuses_a_write(&self, workspace: &Path) -> io::Result<bool> {
        let copy = workspace.join("proof");
        fs::create_dir(&copy)?;
        let cell = Cell { copy: &copy, temporary: &copy, has_sanitizers: false };
        let mut shell = self.command(Path::new("/bin/sh"), cell)?;
        shell.args(["-c", "echo >inside; echo >../outside"]);
        shell.stdin(Stdio::null()).stderr(Stdio::null()).status()?;
        Ok(copy.join("inside").exists() && !workspace.join("outside").exists())
    }

    /// The command that runs `program` in `cell`. Its own arguments are still to be added.
    pub(crate) fn command(&self, program: &Path, cell: Cell) -> io::Result<Command> {
        let mut command = Command::new(program);
        if self.is_enforced {
            command = Command::new(env::current_exe()?);
            command.args(self.arguments(cell)).arg(program);
        }
        if self.authors == Authors::Class {
            command.env_clear();
            for name in CLASS_VARIABLES.split(' ') {
                command.envs(env::var_os(name).map(|value| (name, value)));
            }
            command.env("HOME", cell.temporary).env("CARGO_NET_OFFLINE", "true");
            command.env("RUSTUP_HOME", readable::rustup_home());
            command.env("CARGO_HOME", readable::cargo_home());
        }
        for name in ["TMPDIR", "TMP", "TEMP", "XDG_CACHE_HOME"] {
            command.env(name, cell.temporary);
        }
        command.current_dir(cell.copy).env("PWD", cell.copy).env_remove("LIFE_PLAYERS");
        Ok(command)
    }

    /// Three lists: options, what may be written, and what may be read.
    fn arguments(&self, cell: Cell) -> Vec<OsString> {
        let mut arguments: Vec<OsString> = vec![CONFINE.into()];
        arguments.extend((self.authors == Authors::Class).then(|| CLASS.into()));
        arguments.extend(cell.has_sanitizers.then(|| NO_DATA_LIMIT.into()));
        arguments.extend([END_OF_LIST.into(), cell.copy.into(), cell.temporary.into()]);
        if self.authors == Authors::Myself {
            arguments.extend(readable::cargo_cache().map(OsString::from));
        }
        arguments.push(END_OF_LIST.into());
        arguments.extend(self.readable.iter().map(OsString::from));
        arguments.push(END_OF_LIST.into());
        arguments
    }
}

/// If this `life` was started by a check, as one of its helpers, does that job.
pub(crate) fn run_as_helper() -> Option<ExitCode> {
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    match arguments.split_first()? {
        (first, [workspace]) if first == keeper::KEEP => Some(keeper::keep(workspace.as_ref())),
        #[cfg(target_os = "linux")]
        (first, rest) if first == CONFINE => Some(linux::confine_and_execute(rest)),
        _ => None,
    }
}
