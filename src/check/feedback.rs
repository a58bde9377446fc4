//! Writes each student's report to a file of its own.

use std::{collections::HashSet, path::Path};

use dialoguer::console::strip_ansi_codes;

use super::{CheckError, Checked, diagnosis};
use crate::{
    files::{self, Consent},
    terminal,
    text::printable,
};

const MAX_NAME_CHARS: usize = 50;

/// Writes every report that it can. One that would change a file needs `consent`.
pub(crate) fn write_feedback(
    folder: &Path,
    results: &[Checked],
    chose_boards: bool,
    consent: Consent,
) -> Result<(), CheckError> {
    let (mut taken, mut last_error) = (HashSet::new(), None);
    for checked in results {
        let path = folder.join(file_name(&checked.name, &mut taken));
        let written = files::replace(&path, consent, |file| {
            let mut report = Vec::new();
            diagnosis::write(&mut report, checked, chose_boards)?;
            let report = String::from_utf8_lossy(&report);
            let name = printable(&checked.name);
            write!(file, "What `life check` found in {name}\n\n{}", strip_ansi_codes(&report))
        });
        if let Err(error) = written {
            last_error
                .replace(CheckError::Unwritten(path, error))
                .inspect(|it| terminal::error(it));
        }
    }
    last_error.map_or(Ok(()), Err)
}

/// A name that is safe on every system, and not yet `taken` in either case.
fn file_name(submission: &str, taken: &mut HashSet<String>) -> String {
    // The name of a student in an export is no path, and may have a dot in it.
    let path = Path::new(submission);
    let stem = if path.exists() { path.file_stem() } else { path.file_name() };
    let stem = stem.unwrap_or("report".as_ref()).to_string_lossy();
    let safe = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = stem.chars().take(MAX_NAME_CHARS).map(safe).collect();
    let (mut name, mut number) = (format!("{stem}.txt"), 1);
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem}-{number}.txt");
    }
    name
}
