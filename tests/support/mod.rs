//! Runs the real binary in a temporary folder, through pipes or in a pseudo-terminal.

#![cfg_attr(not(unix), allow(dead_code, reason = "many tests need Unix"))]

#[cfg(windows)]
pub(crate) mod console;
pub(crate) mod oracle;
#[cfg(unix)]
pub(crate) mod terminal;
pub(crate) mod two_colours;

use std::{
    fs,
    io::Write,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const LIFE: &str = env!("CARGO_BIN_EXE_life");

/// What the tests' own environment must not pass on.
const SETTINGS: [&str; 4] = ["LIFE_PLAYERS", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"];

/// An empty folder to run `life` in.
pub(crate) struct Folder(TempDir);

/// What a run of `life` came to.
#[derive(Debug)]
pub(crate) struct Outcome {
    /// `None` if a signal ended it.
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn with(name: &str, content: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, content);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The records of `players.json`, which must be strict JSON if it is there, without their ids.
    pub(crate) fn records(&self) -> Vec<Value> {
        let is_there = self.path("players.json").exists();
        if is_there { serde_json::from_str(&self.ledger_without_ids()).unwrap() } else { vec![] }
    }

    /// The text of `players.json`, without the ids, which are random.
    pub(crate) fn ledger_without_ids(&self) -> String {
        let text = self.read("players.json");
        let mut parts = text.split(", \"id\": \"");
        let first = parts.next().unwrap().to_owned();
        parts.fold(first, |all, part| all + part.split_once('"').unwrap().1)
    }

    /// `life`, with `args` split at spaces and all three streams piped.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = self.program(LIFE);
        command.args(args.split_whitespace());
        command
    }

    /// `life` under a limit of the shell's `ulimit`, such as `-v 1048576`.
    pub(crate) fn limited(&self, limit: &str, args: &str) -> Command {
        self.shell(&format!("ulimit {limit}; exec \"$0\" {args}"))
    }

    /// A script for `sh`, in which `$0` is `life`. Only for Unix.
    pub(crate) fn shell(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script, LIFE]);
        command
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        for setting in SETTINGS {
            command.env_remove(setting);
        }
        command
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str) -> Outcome {
        self.answer(args, "")
    }

    /// Runs `life` with `input` on its standard input.
    pub(crate) fn answer(&self, args: &str, input: impl AsRef<[u8]>) -> Outcome {
        finish(self.command(args).spawn().unwrap(), input)
    }
}

/// Whether a compiler or the like is installed. Where `CI=true`, it must be.
pub(crate) fn has(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success());
    if !is_there {
        assert_ne!(std::env::var("CI").as_deref(), Ok("true"), "{tool} is not installed");
        // Not `eprintln`, whose text the test runner would swallow.
        let _ = writeln!(std::io::stderr(), "skipped a test that needs {tool}");
    }
    is_there
}

/// Gives `child` the last of its input, and waits for it.
pub(crate) fn finish(mut child: Child, input: impl AsRef<[u8]>) -> Outcome {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The program may rightly end before it has read everything.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

impl Outcome {
    /// Standard output, given that the run succeeded.
    #[track_caller]
    pub(crate) fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    #[track_caller]
    pub(crate) fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    /// Asserts the exit status, and that standard error holds each of `mentions`.
    #[track_caller]
    pub(crate) fn fails(&self, status: i32, mentions: &[&str]) {
        assert_eq!(self.status, Some(status), "{self:#?}");
        for mention in mentions {
            assert!(self.stderr.contains(mention), "no {mention:?} in {self:#?}");
        }
    }
}
