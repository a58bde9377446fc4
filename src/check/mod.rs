//! Checks another program's Game of Life, and finds out why it is wrong.
//!
//! A verdict is something that was seen, never a guess. `program` builds and runs a program, on
//! the boards of `probe`. `frames` finds the grids in what it printed. `judge` compares them with the
//! right generations, while `suspects` runs each of the `mistakes` beside them and keeps those that
//! reproduce every frame. `diagnosis` and `summary` then write the `report`.

mod advice;
pub(crate) mod assignment;
mod class;
pub(crate) mod confinement;
pub(crate) mod diagnosis;
pub(crate) mod feedback;
mod frames;
mod judge;
pub(crate) mod marking;
mod mistakes;
mod omission;
mod panels;
pub(crate) mod probe;
pub(crate) mod program;
pub(crate) mod report;
mod rule_fit;
pub(crate) mod saved;
mod stream;
pub(crate) mod summary;
mod suspects;
mod wildcard;

use std::{io, path::PathBuf};

use self::{assignment::UnsuitableBoard, report::Report};
use crate::{
    board::SizeError,
    text::{io_reason, printable_path},
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum CheckError {
    /// The report has said why, so this is not printed.
    #[error("not every verdict is right")]
    NotRight,
    #[error(
        "there is nothing to check. Type `life check` in the folder of a program in C, C++, Java, \
         Rust, Python or JavaScript.\n\
         For another language: life check -- COMMAND\n\
         For saved output: life check state.txt my-output.txt"
    )]
    NothingToCheck,
    #[error("standard input can be read only once, so only one file can be -")]
    StdinTwice,
    #[error(transparent)]
    Board(#[from] UnsuitableBoard),
    #[error("--each takes folders, zips and source files, and {} is none of those", printable_path(.0))]
    NoFolder(PathBuf),
    #[error("cannot read {}: {}", printable_path(.0), io_reason(.1))]
    Unopened(PathBuf, io::Error),
    #[error(transparent)]
    Size(SizeError),
    #[error("cannot write {}: {}", printable_path(.0), io_reason(.1))]
    Unwritten(PathBuf, io::Error),
    #[error("{} is not installed, or not in PATH", printable_path(.0))]
    NoTool(PathBuf),
    #[error("{} does not work on this machine, so no program was blamed:\n{messages}", printable_path(.tool))]
    BrokenTool { tool: PathBuf, messages: String },
    #[error(
        "this system cannot confine programs, so a class's could read or change your files.\n\
         If you trust them all, add --unconfined. Otherwise, check them in a container.\n\
         From the source folder of `life`, with the export in it:\n  \
         docker run --rm -v \"$PWD\":/life:ro -w /life rust cargo run --release \\\n    \
         --target-dir /tmp/build -- check --unconfined --each submissions.zip"
    )]
    Unconfined,
    #[error("cannot run programs in {}: {}", printable_path(&std::env::temp_dir()), io_reason(.0))]
    Machine(io::Error),
}

impl CheckError {
    pub(crate) fn is_usage(&self) -> bool {
        matches!(self, Self::NothingToCheck | Self::StdinTwice | Self::Board(_))
    }
}

/// The report for an output, a folder or a command.
pub(crate) struct Checked {
    pub(crate) name: String,
    pub(crate) report: Report,
}
