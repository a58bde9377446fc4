//! What every row needs: a folder to work in, inputs, commands, and the rounds.

use std::{
    cell::RefCell, collections::BTreeSet, ffi::OsStr, fs, num::NonZeroUsize, path::PathBuf,
    process::Command,
};

use tempfile::TempDir;

use crate::{
    Result,
    process::{self, Runs},
};

/// A peer or a file without which a row cannot be measured. That is reported, but is no failure.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Missing(pub(crate) String);

pub(crate) struct Bench {
    folder: TempDir,
    rounds: Option<NonZeroUsize>,
    notes: RefCell<BTreeSet<&'static str>>,
}

impl Bench {
    pub(crate) fn new(rounds: Option<NonZeroUsize>) -> Result<Self> {
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        Ok(Self { folder, rounds, notes: RefCell::default() })
    }

    /// Where a file of this name is, in the folder that commands run in.
    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A program, with the arguments that are separated by spaces in `arguments`.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(self.folder.path());
        command
    }

    /// Fails with [`Missing`] unless `tool` is installed.
    pub(crate) fn need(&self, tool: &str) -> Result<()> {
        process::run(&mut self.command(tool, "--version"))
            .map_err(|_| Missing(format!("`{tool}` is missing")))?;
        Ok(())
    }

    pub(crate) fn life(&self, arguments: &str) -> Command {
        self.command(env!("CARGO_BIN_EXE_life"), arguments)
    }

    /// The command that most rows time.
    pub(crate) fn life_run(&self, file: &str, generations: u64) -> Command {
        self.life(&format!("run {file} {generations} --json"))
    }

    /// Makes `file`, once: half its cells alive at random, in the world that `options` describe.
    pub(crate) fn soup<'a>(&self, file: &'a str, options: &str) -> Result<&'a str> {
        if !fs::exists(self.path(file))? {
            process::run(&mut self.life(&format!("run random 0 --seed 1 {options} -o {file}")))?;
        }
        Ok(file)
    }

    /// How many rounds to run: the row's `usual` number, unless the user chose another.
    pub(crate) fn rounds(&self, usual: usize) -> usize {
        self.rounds.map_or(usual, NonZeroUsize::get)
    }

    /// Runs the commands one after another, round after round, so that all meet the same noise.
    pub(crate) fn in_turn<const N: usize>(
        &self,
        usual_rounds: usize,
        mut commands: [Command; N],
    ) -> Result<[Runs; N]> {
        let mut all = [(); N].map(|()| Runs::default());
        for _ in 0..self.rounds(usual_rounds) {
            for (command, runs) in commands.iter_mut().zip(&mut all) {
                runs.push(process::run(command)?);
            }
        }
        Ok(all)
    }

    /// Has something said once, under the table.
    pub(crate) fn note(&self, note: &'static str) {
        self.notes.borrow_mut().insert(note);
    }

    pub(crate) fn notes(&self) -> BTreeSet<&'static str> {
        self.notes.take()
    }
}
