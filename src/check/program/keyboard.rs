//! Starts a program in a terminal of its own, or with pipes, and types at it.

use std::{
    io::{self, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    thread,
};

use crate::check::frames::ScreenSize;

/// A program that has been started, and our ends of its standard input and output.
pub(super) struct Started {
    pub(super) child: Child,
    pub(super) keyboard: Box<dyn Keyboard>,
    pub(super) screen: Box<dyn Read + Send>,
}

pub(super) trait Keyboard: Write {
    /// Types a line, and says whether the program read it. Of a pipe, that is not known.
    fn offer(&mut self, line: &str) -> bool {
        writeln!(self, "{line}").is_ok()
    }

    fn is_terminal(&self) -> bool {
        false
    }

    /// Whether the program reads a line at a time, and not each key.
    fn reads_lines(&self) -> bool {
        true
    }

    /// Whether the program has printed something that we have not read. On a loaded machine, a
    /// question can lie there for so long that it would pass for silence.
    fn has_unread_output(&self) -> bool {
        false
    }
}

impl Keyboard for ChildStdin {}

/// For a program whose input was typed ahead.
impl Keyboard for io::Sink {}

/// `size` is that of the terminal. Without one, and on Windows, there are only
/// pipes. Any `input` is typed ahead, and is followed by the end of the input.
pub(super) fn start(
    mut command: Command,
    size: Option<ScreenSize>,
    input: Option<&str>,
) -> io::Result<Started> {
    let mut started = match size {
        #[cfg(unix)]
        Some(size) => terminal::start(command, size, input.is_some())?,
        _ => {
            #[cfg(unix)]
            std::os::unix::process::CommandExt::process_group(&mut command, 0);
            let mut child = command
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()?;
            let screen = Box::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
            let keyboard: Box<dyn Keyboard> = match child.stdin.take_if(|_| input.is_none()) {
                Some(pipe) => Box::new(pipe),
                None => Box::new(io::sink()),
            };
            Started { child, keyboard, screen }
        }
    };
    if let Some((mut pipe, input)) = started.child.stdin.take().zip(input.map(String::from)) {
        // The program may rightly end without reading it all.
        thread::Builder::new().spawn(move || pipe.write_all(input.as_bytes()))?;
    }
    Ok(started)
}

#[cfg(unix)]
mod terminal {
    use std::{
        fs::File,
        io::{PipeReader, PipeWriter},
        os::fd::{AsFd, AsRawFd, OwnedFd},
        time::Duration,
    };

    use filedescriptor::{POLLIN, poll, pollfd};
    use nix::sys::termios::{FlushArg, LocalFlags, SetArg, tcflush, tcgetattr, tcsetattr};

    use super::*;

    struct Terminal {
        ours: File,
        /// The program's end, which shows whether a line is still unread.
        theirs: OwnedFd,
        /// Both ends of its standard error. A closed pipe would look like one with text to read.
        errors: (PipeReader, PipeWriter),
    }

    pub(super) fn start(
        command: Command,
        ScreenSize { rows, cols }: ScreenSize,
        has_input: bool,
    ) -> io::Result<Started> {
        let as_io = |error| match error {
            pty_process::Error::Io(error) => error,
            other => io::Error::other(other),
        };
        let (pty, pts) = pty_process::blocking::open().map_err(io::Error::other)?;
        pty.resize(pty_process::Size::new(rows, cols)).map_err(as_io)?;
        let ours = File::from(pty.as_fd().try_clone_to_owned()?);
        let theirs = pts.as_fd().try_clone_to_owned()?;
        let terminal = Terminal { ours, theirs, errors: io::pipe()? };
        // Standard error stays apart, so that messages do not break into frames.
        let (reader, writer) = (terminal.errors.0.try_clone()?, terminal.errors.1.try_clone()?);
        let command = pty_process::blocking::Command::from(command).stderr(writer);
        let command = if has_input { command.stdin(Stdio::piped()) } else { command };
        let mut child = command.spawn(pts).map_err(as_io)?;
        child.stderr = Some(OwnedFd::from(reader).into());
        Ok(Started { child, keyboard: Box::new(terminal), screen: Box::new(pty) })
    }

    fn is_readable(file: &impl AsRawFd) -> bool {
        let mut files = [pollfd { fd: file.as_raw_fd(), events: POLLIN, revents: 0 }];
        poll(&mut files, Some(Duration::ZERO)).is_ok_and(|count| count > 0)
    }

    impl Terminal {
        /// An answer that was echoed could pass for a generation's number.
        fn stop_echo(&self) -> nix::Result<()> {
            let mut modes = tcgetattr(&self.theirs)?;
            modes.local_flags.remove(LocalFlags::ECHO);
            tcsetattr(&self.theirs, SetArg::TCSANOW, &modes)
        }
    }

    impl Write for Terminal {
        fn write(&mut self, keys: &[u8]) -> io::Result<usize> {
            self.ours.write(keys)
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl Keyboard for Terminal {
        /// A line that is not read at once is taken back, or it would answer some later question.
        fn offer(&mut self, line: &str) -> bool {
            if self.stop_echo().is_err() || self.write_all(format!("{line}\n").as_bytes()).is_err()
            {
                return false;
            }
            let was_read = (0..10).any(|_| {
                thread::sleep(Duration::from_millis(1));
                !is_readable(&self.theirs)
            });
            let _ = tcflush(&self.theirs, FlushArg::TCIFLUSH);
            was_read
        }

        fn is_terminal(&self) -> bool {
            true
        }

        fn reads_lines(&self) -> bool {
            tcgetattr(&self.theirs)
                .is_ok_and(|modes| modes.local_flags.contains(LocalFlags::ICANON))
        }

        fn has_unread_output(&self) -> bool {
            is_readable(&self.ours) || is_readable(&self.errors.0)
        }
    }
}
