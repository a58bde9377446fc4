//! Confines this process with Landlock, seccomp and limits, and then turns it into a command.

use std::{
    collections::BTreeMap,
    env,
    ffi::OsString,
    fs,
    io::{self, ErrorKind},
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Command, ExitCode},
    thread,
    time::Duration,
};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
};
use nix::libc;
use rustix::{
    process::{Resource, Rlimit, Signal, getrlimit, set_parent_process_death_signal, setrlimit},
    thread::{CapabilitySet, CapabilitySets, set_capabilities},
};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{CLASS, END_OF_LIST, NO_DATA_LIMIT};
use crate::{terminal, text::io_reason};

/// The address space is never limited, since Java and the sanitizers reserve far more than they use.
const MAX_DATA_BYTES: u64 = 2 << 30;
const MAX_FILE_BYTES: u64 = 512 << 20;
const DEVICES: &str = "/dev/null /dev/zero /dev/full /dev/random /dev/urandom /dev/tty";

/// With the first two, a process could leave its group, which is what we end. Before Linux 6.2,
/// Landlock does not stop the third.
const ALWAYS_REFUSED: [libc::c_long; 3] = [libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_truncate];
const REFUSED_TO_A_CLASS: [libc::c_long; 3] =
    [libc::SYS_socket, libc::SYS_ptrace, libc::SYS_io_uring_setup];
/// On x86-64, each call has a second number with this bit set.
const X32_BIT: i64 = 0x4000_0000;

/// The status that a shell gives for a command that it cannot execute.
const CANNOT_EXECUTE: u8 = 126;

#[derive(Debug, thiserror::Error)]
enum ConfineError {
    #[error("{}", io_reason(.0))]
    Io(#[from] io::Error),
    #[error(transparent)]
    Landlock(#[from] landlock::RulesetError),
    #[error(transparent)]
    Filter(#[from] seccompiler::BackendError),
    #[error(transparent)]
    Seccomp(#[from] seccompiler::Error),
}

/// Takes the lists of `Confinement::arguments`, and then a command. Returns only if it fails.
pub(super) fn confine_and_execute(arguments: &[OsString]) -> ExitCode {
    let lists: Vec<&[OsString]> = arguments.splitn(4, |word| word == END_OF_LIST).collect();
    if let [options, writable, readable, [program, arguments @ ..]] = lists[..] {
        let error = match confine(options, writable, readable) {
            Ok(()) => execute(Command::new(program).args(arguments)).into(),
            Err(error) => error,
        };
        terminal::error(format_args!("cannot start {}: {error}", program.display()));
    }
    ExitCode::from(CANNOT_EXECUTE)
}

fn confine(
    options: &[OsString],
    writable: &[OsString],
    readable: &[OsString],
) -> Result<(), ConfineError> {
    let is_class = options.contains(&CLASS.into());
    limit(Resource::Fsize, MAX_FILE_BYTES)?;
    limit(Resource::Core, 0)?;
    if !options.contains(&NO_DATA_LIMIT.into()) {
        limit(Resource::Data, MAX_DATA_BYTES)?;
    }
    set_parent_process_death_signal(Some(Signal::KILL)).map_err(io::Error::from)?;
    restrict_files(writable, readable)?;
    if is_class {
        give_up_the_powers_of_root()?;
    }
    refuse_calls(is_class)
}

fn limit(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(getrlimit(resource).current.map_or(most, |already| already.min(most)));
    Ok(setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

/// An older kernel applies as much of this as it knows.
fn restrict_files(writable: &[OsString], readable: &[OsString]) -> Result<(), ConfineError> {
    let (all, read) = (AccessFs::from_all(ABI::V6), AccessFs::from_read(ABI::V6));
    let make_devices = AccessFs::MakeBlock | AccessFs::MakeChar;
    Ruleset::default()
        .handle_access(all)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(writable, all & !make_devices))?
        .add_rules(path_beneath_rules(DEVICES.split(' '), all))?
        .add_rules(path_beneath_rules(own_terminal(), all))?
        .add_rules(path_beneath_rules(readable, read))?
        .restrict_self()?;
    Ok(())
}

/// What `/dev/stdout` leads to, if that is a terminal.
fn own_terminal() -> Option<PathBuf> {
    fs::read_link("/proc/self/fd/1").ok().filter(|path| path.starts_with("/dev/pts"))
}

/// With them, a program could read the teacher's variables in `/proc`, or raise its limits.
fn give_up_the_powers_of_root() -> io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets { effective: none, permitted: none, inheritable: none };
    Ok(set_capabilities(None, sets)?)
}

fn refuse_calls(is_class: bool) -> Result<(), ConfineError> {
    let more: &[libc::c_long] = if is_class { &REFUSED_TO_A_CLASS } else { &[] };
    let mut calls = BTreeMap::new();
    for &call in ALWAYS_REFUSED.iter().chain(more) {
        #[allow(clippy::useless_conversion, reason = "a long has 32 bits on some processors")]
        let call = i64::from(call);
        calls.extend([(call, Vec::new()), (call | X32_BIT, Vec::new())]);
    }
    let (refusal, processor) = (SeccompAction::Errno(libc::EPERM as u32), env::consts::ARCH);
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, refusal, processor.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}

/// Another program, just starting, may briefly hold the new copy of this one open for writing.
fn execute(command: &mut Command) -> io::Error {
    for _ in 0..100 {
        match command.exec() {
            error if error.kind() == ErrorKind::ExecutableFileBusy => {}
            error => return error,
        }
        thread::sleep(Duration::from_millis(20));
    }
    command.exec()
}
