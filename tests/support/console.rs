//! `life` in a Windows pseudo-console.

use std::{
    io::{Read, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use super::{Folder, LIFE, SETTINGS};

/// Long enough for a busy machine; a passing test never waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) struct Console {
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    /// `None` once the console is closed.
    master: Option<Box<dyn MasterPty + Send>>,
}

impl Folder {
    pub(crate) fn console(&self, args: &str) -> Console {
        // Wine shows escape codes as text, so the lines are long enough to hold them unwrapped.
        let (rows, cols) = (50, 250);
        let size = PtySize { rows, cols, ..PtySize::default() };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(LIFE);
        command.args(args.split_whitespace());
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
        Console { child, keyboard, output, emulator, master: Some(pair.master) }
    }
}

impl Console {
    pub(crate) fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub(crate) fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |console| console.emulator.screen().contents().contains(text))
    }

    /// Waits for `question`, then types `answer` and Enter.
    #[track_caller]
    pub(crate) fn answer(&mut self, question: &str, answer: &str) -> &mut Self {
        self.wait_for(question).send(answer).send("\r")
    }

    /// Closes the console, as closing its window does.
    pub(crate) fn close(&mut self) -> &mut Self {
        self.master = None;
        self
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
            // The console asks where the cursor is, and waits for the answer.
            if bytes.windows(4).any(|code| code == b"\x1b[6n") {
                self.send("\x1b[1;1R");
            }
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
