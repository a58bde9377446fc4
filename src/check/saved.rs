//! Checks output that was saved to a file, or comes through a pipe.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::{Path, PathBuf},
    time::Duration,
};

use encoding_rs::Decoder;

use super::{
    CheckError, Checked,
    assignment::Assignment,
    frames::{Line, Screen, ScreenSize, as_cells, encoding_of},
    judge::{Start, Terms, judge_lines},
    report::{Report, Verdict},
    stream::Stream,
    wildcard::expanded,
};
use crate::terminal;

const MAX_BYTES: u64 = 1 << 30;
const CHUNK_BYTES: usize = 64 << 10;
/// How far past the last generation asked for to read a pipe, which may never end.
const EXTRA_GENERATIONS: u64 = 1000;

/// Of several files, one that cannot be read costs only its own row.
pub(crate) fn check_files(
    assignment: &Assignment,
    paths: &[PathBuf],
    timeout: Duration,
) -> Result<Vec<Checked>, CheckError> {
    let paths: Vec<PathBuf> = paths.iter().flat_map(|path| expanded(path)).collect();
    let mut results = Vec::new();
    for path in &paths {
        let report = match check_file(assignment, path, timeout) {
            Ok(report) => report,
            Err(error) if paths.len() == 1 => {
                return Err(CheckError::Unopened(path.clone(), error));
            }
            Err(error) => {
                terminal::warning(CheckError::Unopened(path.clone(), error));
                Report::without_frames(assignment, Verdict::Unreadable)
            }
        };
        results.push(Checked { name: path.to_string_lossy().into(), report });
    }
    Ok(results)
}

fn check_file(assignment: &Assignment, path: &Path, timeout: Duration) -> io::Result<Report> {
    if path.is_dir() {
        return Err(io::Error::other("it is a folder"));
    } else if path.is_file() && path != "-" {
        return check_output(assignment, File::open(path)?, u64::MAX);
    }
    let mut stream = if path == "-" {
        Stream::new(io::stdin(), timeout)?
    } else {
        Stream::new(File::open(path)?, timeout)?
    };
    let last_generation =
        assignment.generations.unwrap_or(u64::MAX).saturating_add(EXTRA_GENERATIONS);
    let report = check_output(assignment, &mut stream, last_generation)?;
    if stream.is_out_of_time {
        terminal::notice(format_args!(
            "The output had not ended after {timeout:?}, so the rest is not checked (--timeout)."
        ));
    }
    Ok(report)
}

pub(crate) fn check_output(
    assignment: &Assignment,
    output: impl Read,
    last_generation: u64,
) -> io::Result<Report> {
    let mut input = BufReader::with_capacity(CHUNK_BYTES, output.take(MAX_BYTES + 1));
    let decoder = encoding_of(input.fill_buf()?).new_decoder();
    let screen = Screen::new(ScreenSize::for_board(assignment.start.size()));
    let mut lines = Lines { input, decoder, screen, text: String::new(), end: None };
    let terms = Terms { start: Start::Named, is_count_stated: true, last_generation };
    let report = judge_lines(assignment, terms, &mut lines);
    if lines.input.get_ref().limit() == 0 {
        return Err(io::Error::other("it is longer than the limit of 1 GiB"));
    } else if lines.screen.is_spent() {
        return Err(io::Error::other("it draws the screen again too often for its length"));
    }
    lines.end.unwrap_or(Ok(())).map(|()| report)
}

struct Lines<R> {
    input: BufReader<R>,
    decoder: Decoder,
    screen: Screen,
    /// A line that has not ended yet.
    text: String,
    end: Option<io::Result<()>>,
}

impl<R: Read> Lines<R> {
    /// Returns whether there is more.
    fn read_more(&mut self) -> io::Result<bool> {
        let bytes = self.input.fill_buf()?;
        let length = bytes.len();
        self.text.reserve(3 * length + 8);
        let _ = self.decoder.decode_to_string(bytes, &mut self.text, false);
        self.input.consume(length);
        let is_held = length > 0 && self.text.len() < 16 * CHUNK_BYTES;
        let whole_lines = self.text.rfind('\n').map_or(0, |at| at + 1);
        let rest = self.text.split_off(if is_held { whole_lines } else { self.text.len() });
        let text = std::mem::replace(&mut self.text, rest);
        self.screen.feed(&as_cells(&text.replace('\n', "\r\n")));
        Ok(length > 0 && !self.screen.is_spent())
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        while self.screen.lines.is_empty() && self.end.is_none() {
            match self.read_more() {
                Ok(true) => {}
                result => {
                    self.end = Some(result.map(drop));
                    self.screen.finish();
                }
            }
        }
        self.screen.lines.pop_front()
    }
}
