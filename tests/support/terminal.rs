//! `life` in a real pseudo-terminal, with an emulator to show what a person would see.

use std::{
    io::{Read, Write},
    os::fd::AsFd,
    thread,
    time::{Duration, Instant},
};

use nix::{
    poll::{PollFd, PollFlags, poll},
    sys::{
        signal::{Signal, kill},
        wait::{WaitPidFlag, WaitStatus, waitpid},
    },
    unistd::Pid,
};
use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Folder, LIFE, SETTINGS};

pub(crate) const CTRL_C: &str = "\x03";
pub(crate) const CTRL_D: &str = "\x04";
pub(crate) const UP: &str = "\x1b[A";
pub(crate) const DOWN: &str = "\x1b[B";
pub(crate) const RIGHT: &str = "\x1b[C";
pub(crate) const LEFT: &str = "\x1b[D";

/// Long enough for a busy machine; a passing test never waits this long.
const PATIENCE: Duration = Duration::from_secs(30);

/// How the program ended.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum End {
    Status(i32),
    Signal(Signal),
}

pub(crate) struct Terminal {
    /// `None` once the terminal is closed.
    master: Option<Master>,
    /// `None` once the program has ended.
    pid: Option<Pid>,
    settings_at_start: String,
    emulator: vt100::Parser,
    /// Every byte that the program has sent.
    pub(crate) received: Vec<u8>,
}

struct Master {
    pty: Box<dyn MasterPty + Send>,
    file: std::fs::File,
}

impl Folder {
    /// Starts `life` in a terminal of 24 rows and 80 columns.
    pub(crate) fn terminal(&self, args: &str) -> Terminal {
        self.terminal_with(args, (24, 80), &[])
    }

    pub(crate) fn terminal_with(
        &self,
        args: &str,
        size: (u16, u16),
        env: &[(&str, &str)],
    ) -> Terminal {
        let mut command = CommandBuilder::new(LIFE);
        command.args(args.split_whitespace());
        self.start_terminal(command, size, env)
    }

    /// Starts a script for `sh`, in which `$0` is `life`.
    pub(crate) fn shell_in_terminal(&self, script: &str) -> Terminal {
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, LIFE]);
        self.start_terminal(command, (24, 80), &[])
    }

    fn start_terminal(
        &self,
        mut command: CommandBuilder,
        (rows, cols): (u16, u16),
        env: &[(&str, &str)],
    ) -> Terminal {
        let pair =
            native_pty_system().openpty(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        command.cwd(self.path(""));
        SETTINGS.iter().for_each(|setting| command.env_remove(setting));
        for (name, value) in [("TERM", "xterm-256color"), ("LC_ALL", "C.UTF-8")].iter().chain(env) {
            command.env(name, value);
        }
        let settings_at_start = settings(&*pair.master);
        let child = pair.slave.spawn_command(command).unwrap();
        // portable-pty's own writer types an end of input when it is dropped, and its reader
        // cannot time out.
        let file = filedescriptor::FileDescriptor::dup(&pair.master.as_raw_fd().unwrap()).unwrap();
        Terminal {
            master: Some(Master { pty: pair.master, file: file.as_file().unwrap() }),
            pid: Some(Pid::from_raw(child.process_id().unwrap() as i32)),
            settings_at_start,
            emulator: vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            received: Vec::new(),
        }
    }
}

impl Terminal {
    pub(crate) fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    /// The text on the screen, a line for each row.
    pub(crate) fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect::<String>().trim_end().into()
    }

    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.master.as_mut().unwrap().file.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits until the cursor is on the line of an open question.
    #[track_caller]
    pub(crate) fn wait_for_question(&mut self, question: &str) -> &mut Self {
        self.wait_until(question, |terminal| {
            let row = terminal.screen().cursor_position().0.into();
            terminal
                .text()
                .lines()
                .nth(row)
                .is_some_and(|line| line.contains(question) && !line.starts_with('✔'))
        })
    }

    /// Waits for `question`, then types `answer` and Enter.
    #[track_caller]
    pub(crate) fn answer(&mut self, question: &str, answer: &str) -> &mut Self {
        self.wait_for_question(question).send(answer).send("\r")
    }

    #[track_caller]
    pub(crate) fn wait_until(
        &mut self,
        what: &str,
        mut done: impl FnMut(&mut Self) -> bool,
    ) -> &mut Self {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain for {what:?}:\n{}", self.text());
            if !self.receive() {
                thread::sleep(Duration::from_millis(2));
            }
        }
        self
    }

    /// Takes in what the program has sent, and says whether there was anything.
    pub(crate) fn receive(&mut self) -> bool {
        let Some(Master { file, .. }) = &mut self.master else { return false };
        let mut buffer = [0; 8192];
        let ready = poll(&mut [PollFd::new(file.as_fd(), PollFlags::POLLIN)], 5u8) == Ok(1);
        let length = if ready { file.read(&mut buffer).unwrap_or(0) } else { 0 };
        self.emulator.process(&buffer[..length]);
        self.received.extend(&buffer[..length]);
        length > 0
    }

    pub(crate) fn resize(&mut self, rows: u16, cols: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master
            .as_ref()
            .unwrap()
            .pty
            .resize(PtySize { rows, cols, ..PtySize::default() })
            .unwrap();
        self
    }

    pub(crate) fn pid(&self) -> Pid {
        self.pid.unwrap()
    }

    pub(crate) fn signal(&mut self, signal: Signal) -> &mut Self {
        kill(self.pid(), signal).unwrap();
        self
    }

    /// Hangs up, as closing the window does.
    pub(crate) fn close(&mut self) -> &mut Self {
        self.master = None;
        self
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub(crate) fn end(&mut self) -> End {
        let mut end = None;
        self.wait_until("the end", |terminal| {
            end = match waitpid(terminal.pid(), Some(WaitPidFlag::WNOHANG)).unwrap() {
                WaitStatus::Exited(_, status) => Some(End::Status(status)),
                WaitStatus::Signaled(_, signal, _) => Some(End::Signal(signal)),
                _ => None,
            };
            end.is_some()
        });
        self.pid = None;
        while self.receive() {}
        assert!(self.master.is_none() || self.is_as_found(), "not restored:\n{}", self.text());
        end.unwrap()
    }

    /// Whether echo, the cursor, the main screen and the mouse are all as they were at the start.
    pub(crate) fn is_as_found(&self) -> bool {
        let (screen, master) = (self.screen(), self.master.as_ref().unwrap());
        settings(&*master.pty) == self.settings_at_start
            && !(screen.hide_cursor() || screen.alternate_screen() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
    }
}

/// The keyboard's settings, without `PENDIN`, which macOS may set by itself.
fn settings(pty: &dyn MasterPty) -> String {
    let found = pty.get_termios().unwrap();
    let local_flags = found.local_flags.bits() & !nix::libc::PENDIN;
    let other_flags = (found.input_flags, found.output_flags, found.control_flags);
    format!("{local_flags:x} {other_flags:?} {:?}", found.control_chars)
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Some(pid) = self.pid {
            let _ = kill(pid, Signal::SIGKILL);
            let _ = waitpid(pid, None);
        }
    }
}
