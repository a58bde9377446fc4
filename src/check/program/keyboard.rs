//! Starts a program in a terminal of its own, or with pipes, and types at it.

use std::{
    io::{self, Read, Write},
    process::{Child, ChildStdin, Command, Stdio},
    thread,
    time::Duration,
};

/// A program that has been started, and our ends of its standard input and output.
pub(super) struct Started {
    pub(super) child: Child,
    pub(super) keyboard: Box<dyn Keyboard>,
    pub(super) screen: Box<dyn Read + Send>,
}

pub(super) trait Keyboard {
    /// Types a line, and says whether the program read it.
    fn offer(&mut self, line: &str) -> bool;

    /// Whether Enter would have moved the cursor to the next line.
    fn echoes(&self) -> bool {
        true
    }

    /// Whether the program has printed something that we have not read. On a loaded machine, a
    /// question can lie there for so long that it would pass for silence.
    fn has_unread_output(&self) -> bool {
        false
    }

    /// How long a program must be idle before it is taken to be asking in silence.
    fn patience(&self) -> Duration;
}

/// What was typed into a pipe cannot be taken back, so silence must last long.
impl Keyboard for Option<ChildStdin> {
    fn offer(&mut self, line: &str) -> bool {
        self.as_mut().is_some_and(|pipe| writeln!(pipe, "{line}").is_ok())
    }

    fn patience(&self) -> Duration {
        Duration::from_millis(1300)
    }
}

/// `size` is that of the terminal, in rows and columns. Without one, and on Windows, there are only
/// pipes. Any `input` is typed ahead, and is followed by the end of the input.
pub(super) fn start(
    mut command: Command,
    size: Option<(u16, u16)>,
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
            Started { keyboard: Box::new(child.stdin.take_if(|_| input.is_none())), screen, child }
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
    };

    use filedescriptor::{POLLIN, poll, pollfd};
    use nix::sys::termios::{
        FlushArg, LocalFlags, OutputFlags, SetArg, tcflush, tcgetattr, tcsetattr,
    };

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
        (rows, cols): (u16, u16),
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
        terminal.show_only_output()?;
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
        fn show_only_output(&self) -> nix::Result<()> {
            let mut modes = tcgetattr(&self.theirs)?;
            modes.local_flags.remove(LocalFlags::ECHO);
            modes.output_flags.remove(OutputFlags::OPOST);
            tcsetattr(&self.theirs, SetArg::TCSANOW, &modes)
        }
    }

    impl Keyboard for Terminal {
        /// A line that is not read at once is taken back, or it would answer some later question.
        fn offer(&mut self, line: &str) -> bool {
            if self.show_only_output().is_err() || writeln!(self.ours, "{line}").is_err() {
                return false;
            }
            let was_read = (0..4).any(|_| {
                thread::sleep(Duration::from_millis(1));
                !is_readable(&self.theirs)
            });
            let _ = tcflush(&self.theirs, FlushArg::TCIFLUSH);
            was_read
        }

        fn echoes(&self) -> bool {
            tcgetattr(&self.theirs)
                .is_ok_and(|modes| modes.local_flags.contains(LocalFlags::ICANON))
        }

        fn has_unread_output(&self) -> bool {
            is_readable(&self.ours) || is_readable(&self.errors.0)
        }

        /// Not a round number, so that it is not when a program wakes from a sleep. Only Linux
        /// says whether a program is still busy starting, so elsewhere it gets time for that.
        fn patience(&self) -> Duration {
            Duration::from_millis(if cfg!(target_os = "linux") { 130 } else { 730 })
        }
    }
}
