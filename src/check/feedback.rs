//! Writes each student's report to a file of its own.

use std::{collections::HashSet, fs, io, path::Path};

use dialoguer::console::strip_ansi_codes;
use encoding_rs::UTF_8;

use super::{CheckError, Checked, diagnosis};
use crate::{
    files::{self, Consent},
    terminal,
    text::{printable, printable_path},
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
        let written =
            report_as_text(checked, chose_boards).and_then(|text| save(&path, &text, consent));
        // The last error is returned, and so printed last.
        if let Err(error) = written
            && let Some(earlier) = last_error.replace(CheckError::Unwritten(path, error))
        {
            terminal::error(earlier);
        }
    }
    last_error.map_or(Ok(()), Err)
}

fn report_as_text(checked: &Checked, chose_boards: bool) -> io::Result<String> {
    let mut report = Vec::new();
    diagnosis::write(&mut report, checked, chose_boards)?;
    let (name, report) = (printable(&checked.name), String::from_utf8_lossy(&report));
    Ok(format!("What `life check` found in {name}\n\n{}", strip_ansi_codes(&report)))
}

/// A report that has only gained comments is still up to date, so keeping it is no error.
fn save(path: &Path, text: &str, consent: Consent) -> io::Result<()> {
    let written = files::replace(path, consent, |file| file.write_all(text.as_bytes()));
    if written.is_err() && has_every_line(path, text) {
        let path = printable_path(path);
        terminal::notice(format_args!(
            "{path} keeps your comments, and its result has not changed. --force would replace it."
        ));
        return Ok(());
    }
    written
}

fn has_every_line(path: &Path, text: &str) -> bool {
    let bytes = fs::read(path).unwrap_or_default();
    let (old, ..) = UTF_8.decode(&bytes);
    text.lines().all(|line| old.contains(line))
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
