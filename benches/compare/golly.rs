//! Golly's `bgolly`, as a rival and as a judge of `life`'s results.

use std::{env, fs, path::PathBuf, process::Command, sync::LazyLock};

use crate::{
    Result,
    bench::{Bench, Missing},
    cells::Fingerprint,
    process,
};

static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| Command::new("bgolly").output().is_ok());

/// One of Golly's algorithms, a file, and the generation to take it to.
#[derive(Clone, Copy)]
pub(crate) struct Golly<'a> {
    pub(crate) algorithm: &'static str,
    file: &'a str,
    pub(crate) generation: u64,
}

impl<'a> Golly<'a> {
    pub(crate) fn quick_life(file: &'a str, generation: u64) -> Self {
        Self { algorithm: "QuickLife", file, generation }
    }

    pub(crate) fn hash_life(file: &'a str, generation: u64) -> Self {
        Self { algorithm: "HashLife", file, generation }
    }

    /// The command to time.
    pub(crate) fn command(self, bench: &Bench) -> Result<Command> {
        self.with_options(bench, "-q -q")
    }

    fn with_options(self, bench: &Bench, options: &str) -> Result<Command> {
        if !*IS_INSTALLED {
            return Err(Missing("`bgolly` is not on the PATH (Debian's `golly`)".into()).into());
        }
        let Self { algorithm, file, generation } = self;
        Ok(bench.command("bgolly", &format!("-a {algorithm} -m {generation} {options} {file}")))
    }

    /// The population that it reaches. Its last line is like `16,384: 2,081`.
    pub(crate) fn population(self, bench: &Bench) -> Result<u64> {
        let output = String::from_utf8(self.with_options(bench, "")?.output()?.stdout)?;
        let (_, population) = output.rsplit_once(": ").ok_or("bgolly printed no population")?;
        Ok(population.trim().replace(',', "").parse()?)
    }

    /// Fails unless `life` reaches the same cells.
    pub(crate) fn check(self, bench: &Bench) -> Result<()> {
        self.check_against(bench, self.file, self.generation)
    }

    /// Fails unless `life` reaches the same cells from this `file` at this `generation`.
    pub(crate) fn check_against(self, bench: &Bench, file: &str, generation: u64) -> Result<()> {
        if !*IS_INSTALLED {
            bench.note("Without `bgolly`, the cells that `life` reached were not checked.");
            return Ok(());
        }
        process::run(&mut self.with_options(bench, "-q -q -o golly.rle")?)?;
        process::run(&mut bench.life(&format!("run {file} {generation} -o life.rle")))?;
        let (ours, theirs) = (take_cells(bench, "life.rle")?, take_cells(bench, "golly.rle")?);
        if ours != theirs {
            return Err(format!("life reached {ours:?}, but bgolly {theirs:?}").into());
        }
        Ok(())
    }
}

/// Removes the file, so that a program that writes nothing cannot pass on an earlier result.
fn take_cells(bench: &Bench, file: &str) -> Result<Fingerprint> {
    let cells = Fingerprint::of(&bench.path(file))?;
    fs::remove_file(bench.path(file))?;
    Ok(cells)
}

/// A file or a folder among the patterns that come with Golly.
pub(crate) fn in_patterns(path: &str) -> Result<PathBuf> {
    let folder = env::var_os("GOLLY_PATTERNS");
    let source = PathBuf::from(folder.unwrap_or("/usr/share/golly/Patterns".into())).join(path);
    if !source.exists() {
        let advice = "set `GOLLY_PATTERNS` to Golly's `Patterns` folder";
        return Err(Missing(format!("there is no {}; {advice}", source.display())).into());
    }
    Ok(source)
}

/// Copies one of those patterns to the working folder, and returns its name.
pub(crate) fn pattern<'a>(bench: &Bench, path: &'a str) -> Result<&'a str> {
    let name = path.rsplit_once('/').map_or(path, |(_, name)| name);
    fs::copy(in_patterns(path)?, bench.path(name))?;
    Ok(name)
}
