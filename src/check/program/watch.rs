//! Runs a program once on the person's own terminal and keyboard, and judges what was on the screen.

use std::{
    io::{self, IsTerminal, Write},
    sync::mpsc,
    time::Duration,
};

use crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use super::{
    Fault, Program, Submission,
    attempt::{Attempt, write_board},
    ending::failure,
    keyboard::Started,
    launch::Launch,
    process::{chunk, listen},
    recording::{Channel, Recording},
    ways::{self, Way},
};
use crate::{
    check::{
        CheckError,
        frames::ScreenSize,
        judge::{Start, Terms},
        report::{Ending, ProgramRun, Report, Shortfall, Verdict},
        stream::read_on_thread,
    },
    terminal::{self, SHOW_CURSOR, Stream, TerminalGuard},
};

const CTRL_C: u8 = 3;
const PLAIN_TEXT: &str = "\x1b[0m";
const FIRST_SCREEN: &str = "\x1b[?1049l";
/// Later output is shown, but not judged.
const MAX_RECORDED_BYTES: usize = 8 << 20;
/// After the program has ended, its output is passed on until there is a gap this long.
const QUIET: Duration = Duration::from_millis(50);

impl Submission<'_> {
    pub(super) fn watch(&self, program: &Program) -> Result<Report, Fault> {
        let way = self.way_to_watch(program);
        let attempt = Attempt::new(program, &way, &self.settings.trials[0]);
        let (recording, ending) = self.run_by_hand(&attempt)?;
        let given = self.judge_given_board(&attempt, &recording);
        let own = if given.is_none() { self.judge_own_frames(&recording) } else { None };
        let has_own_board = own.is_some();
        let nothing = || Report::without_frames(&attempt.trial.assignment, Verdict::Unreadable);
        let mut report = given.or(own).unwrap_or_else(nothing);
        if report.is_right() {
            report.verdict = self.verdict_of_right_frames(&report, has_own_board);
        }
        let facts = self.facts(&attempt, &recording, ending);
        // A program that only says how it is used has not crashed.
        let has_failed =
            if report.frames() > 0 { facts.has_complained() } else { facts.ending.was_killed() };
        if has_failed && !report.is_wrong() {
            report.verdict = failure(&facts, &report).unwrap_or(report.verdict);
        }
        let right_boards = report.is_right().into();
        report.run = Some(ProgramRun { has_own_board, right_boards, way: String::new(), ..facts });
        Ok(report)
    }

    /// The run is the person's own, so we add no argument that they have not stated.
    fn way_to_watch(&self, program: &Program) -> Way {
        let mut ways = ways::candidates(self.settings, &program.listing).into_iter();
        let way = if self.settings.states_way() {
            ways.next()
        } else if self.settings.is_board_named {
            ways.find(|way| !way.mentions("{board}"))
        } else {
            None
        };
        way.unwrap_or(ways::no_board(self.settings))
    }

    /// `None` unless the program was given a board, and showed it.
    fn judge_given_board(&self, attempt: &Attempt, recording: &Recording) -> Option<Report> {
        attempt.way.file.as_ref()?;
        let terms =
            Terms { start: Start::Given, is_count_stated: false, last_generation: u64::MAX };
        Some(attempt.judge(recording, self.settings.count, terms)).filter(Report::shows_board)
    }

    fn verdict_of_right_frames(&self, report: &Report, has_own_board: bool) -> Verdict {
        if self.settings.is_board_named && has_own_board {
            Verdict::Incomplete(Shortfall::OwnBoard)
        } else if self.settings.is_board_named || report.lookalikes.is_empty() {
            Verdict::Right
        } else {
            Verdict::Incomplete(Shortfall::NotRuledOut)
        }
    }

    fn run_by_hand(&self, attempt: &Attempt) -> Result<(Recording, Ending), Fault> {
        let copy = self.copy_of(attempt.program)?;
        write_board(&copy, attempt)?;
        let (rows, cols) =
            crossterm::terminal::size().map_or((24, 80), |(cols, rows)| (rows, cols));
        let screen = ScreenSize { rows: rows.clamp(2, 300), cols: cols.clamp(2, 600) };
        terminal::notice(
            "Play it as you would. When it ends, or at Ctrl-C, its frames are judged.",
        );
        let started = self.start(&Launch {
            program: attempt.program,
            words: &attempt.words(),
            copy: &copy,
            temporary: &self.scratch_path(),
            screen: Some(screen),
            input: None,
        })?;
        let mut recording = Recording::new(screen, started.keyboard.is_terminal());
        let _guard = TerminalGuard::begin(Stream::Error, "", &[PLAIN_TEXT, SHOW_CURSOR].concat());
        let is_raw = io::stdin().is_terminal() && enable_raw_mode().is_ok();
        let ending = self.relay(started, &mut recording);
        if is_raw {
            let _ = disable_raw_mode();
        }
        let leave = if recording.is_on_second_screen() { FIRST_SCREEN } else { "" };
        let _ = writeln!(io::stderr(), "{leave}\x1b[{rows}H");
        Ok((recording, ending.map_err(CheckError::Machine)?))
    }

    /// Passes keys to the program and its output to standard error, which leaves room for `--json`.
    fn relay(&self, started: Started, recording: &mut Recording) -> io::Result<Ending> {
        let (sender, chunks) = mpsc::sync_channel(64);
        read_on_thread(io::stdin(), sender.clone(), |bytes| chunk(Channel::Keys, bytes))?;
        let (mut child, mut keyboard) = listen(started, sender)?;
        let ending = loop {
            let Ok(chunk) = chunks.recv_timeout(QUIET) else {
                match child.try_wait()? {
                    Some(status) => break Ending::Exited(status),
                    None => continue,
                }
            };
            let lines =
                String::from_utf8_lossy(&chunk.bytes).replace("\r\n", "\n").replace('\r', "\n");
            let _ = match chunk.channel {
                Channel::Keys if chunk.bytes.contains(&CTRL_C) => break Ending::Enough,
                Channel::Keys if keyboard.is_terminal() => keyboard.write_all(&chunk.bytes),
                // A pipe neither echoes nor turns Enter into a newline.
                Channel::Keys => show(&lines).and(keyboard.write_all(lines.as_bytes())),
                Channel::Output if keyboard.is_terminal() => io::stderr().write_all(&chunk.bytes),
                Channel::Output | Channel::Errors => show(&lines),
            };
            if recording.len() < MAX_RECORDED_BYTES {
                recording.add(&chunk);
            }
        };
        self.workspace.end(&mut child);
        Ok(ending)
    }
}

/// A terminal in raw mode does not go back to the first column by itself.
fn show(lines: &str) -> io::Result<()> {
    io::stderr().write_all(lines.replace('\n', "\r\n").as_bytes())
}
