//! `life` in a Windows pseudo-console.

use std::{
    env,
    fs::{self, File},
    io::{Read, Write},
    process::{self, Command},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::{NamedTempFile, TempPath};

use super::{Folder, LIFE, SETTINGS};

/// Long enough for a busy machine; a passing test never waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const ARGS_VARIABLE: &str = "LIFE_TEST_ARGS";
const PID_FILE_VARIABLE: &str = "LIFE_TEST_PID_FILE";
/// Set under Wine, to the program built from `.ci/console_event.c`.
const SENDER_VARIABLE: &str = "LIFE_TEST_CONSOLE_EVENT";
const CTRL_C_EVENT: &str = "0";
const CTRL_CLOSE_EVENT: &str = "2";

/// Runs inside the console, and starts `life` there as a shell would. Started directly under Wine,
/// it would have no standard streams.
#[test]
#[ignore = "not a test: `Folder::console` runs it"]
fn launcher() {
    let Ok(args) = env::var(ARGS_VARIABLE) else { return };
    let _outlive_ctrl_c = tokio::signal::windows::ctrl_c().unwrap();
    let open = |name| File::options().read(true).write(true).open(name).unwrap();
    let mut life = Command::new(LIFE);
    life.args(args.split_whitespace());
    life.stdin(open("CONIN$")).stdout(open("CONOUT$")).stderr(open("CONOUT$"));
    let mut life = life.spawn().unwrap();
    fs::write(env::var(PID_FILE_VARIABLE).unwrap(), life.id().to_string()).unwrap();
    process::exit(life.wait().unwrap().code().unwrap());
}

pub(crate) struct Console {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    pid_file: TempPath,
    /// `None` once the console is closed.
    master: Option<Box<dyn MasterPty + Send>>,
}

impl Folder {
    pub(crate) fn console(&self, args: &str) -> Console {
        // Wine shows escape codes as text, so the lines are long enough to hold them unwrapped.
        let (rows, cols) = (50, 250);
        let size = PtySize { rows, cols, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args(["--ignored", "--exact", "support::console::launcher"]);
        command.env(ARGS_VARIABLE, args);
        let pid_file = NamedTempFile::new().unwrap().into_temp_path();
        command.env(PID_FILE_VARIABLE, &pid_file);
        command.cwd(self.path(""));
        SETTINGS.iter().chain(&["TERM"]).for_each(|setting| command.env_remove(setting));
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut buffer = [0; 8192];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pair.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0);
        Console { child, keyboard, output, emulator, pid_file, master: Some(pair.master) }
    }
}

impl Console {
    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn shows(&self, text: &str) -> bool {
        self.emulator.screen().contents().contains(text)
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |console| console.shows(text))
    }

    /// Waits for `question`, then types `answer` and Enter.
    #[track_caller]
    pub(crate) fn answer(&mut self, question: &str, answer: &str) -> &mut Self {
        self.wait_for(question).send(answer).send("\r")
    }

    pub(crate) fn ctrl_c(&mut self) -> &mut Self {
        if self.simulate(CTRL_C_EVENT) { self } else { self.send("\x03") }
    }

    /// Closes the console, as closing its window does.
    pub(crate) fn close(&mut self) -> &mut Self {
        if !self.simulate(CTRL_CLOSE_EVENT) {
            self.master = None;
        }
        self
    }

    /// Under Wine, whose console sends no events, sends this one and returns true.
    fn simulate(&mut self, event: &str) -> bool {
        let Some(sender) = env::var_os(SENDER_VARIABLE) else { return false };
        let pid = |console: &Self| fs::read_to_string(&console.pid_file).unwrap_or_default();
        self.wait_until("the launcher", |console| !pid(console).is_empty());
        assert!(Command::new(sender).args([&pid(self), event]).status().unwrap().success());
        true
    }

    /// Waits for the program to end, and returns its exit status.
    #[track_caller]
    pub(crate) fn end(&mut self) -> u32 {
        self.wait_until("the end", |console| console.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap().exit_code()
    }

    #[track_caller]
    pub(crate) fn wait_until(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            let screen = self.emulator.screen().contents();
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{screen}");
            let Ok(bytes) = self.output.try_recv() else {
                thread::sleep(Duration::from_millis(10));
                continue;
            };
            self.emulator.process(&bytes);
        }
        self
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
