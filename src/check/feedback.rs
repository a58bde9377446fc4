//! Writes each student's report to a file of its own.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, Read},
    path::Path,
};

use dialoguer::console::strip_ansi_codes;

use super::{CheckError, Checked, diagnosis};
use crate::text::printable;

const MAX_NAME_CHARS: usize = 50;

/// A file is named after the submission. One that is there is replaced only if it is the report for
/// the same submission, as its first line says.
pub(crate) fn write_feedback(
    folder: &Path,
    results: &[Checked],
    chose_boards: bool,
) -> Result<(), CheckError> {
    let mut written = HashSet::new();
    for checked in results {
        let title = format!("What `life check` found in {}\n\n", printable(&checked.name));
        let name =
            Path::new(&checked.name).file_stem().unwrap_or("report".as_ref()).to_string_lossy();
        let is_safe = |c: char| c.is_alphanumeric() || "-_".contains(c);
        let name = String::from_iter(
            name.chars().take(MAX_NAME_CHARS).map(|c| if is_safe(c) { c } else { '_' }),
        );
        let is_free = |path: &Path| match path.symlink_metadata() {
            Ok(file) => {
                let start = |file: File| io::read_to_string(file.take(title.len() as u64));
                file.is_file() && File::open(path).and_then(start).is_ok_and(|start| start == title)
            }
            Err(_) => true,
        };
        let paths = (1..).map(|n| {
            folder.join(if n == 1 { format!("{name}.txt") } else { format!("{name}-{n}.txt") })
        });
        let Some(path) =
            paths.into_iter().find(|path| is_free(path) && written.insert(path.clone()))
        else {
            continue;
        };
        let mut text = title.clone().into_bytes();
        diagnosis::write(&mut text, checked, chose_boards)
            .and_then(|()| fs::write(&path, &*strip_ansi_codes(&String::from_utf8_lossy(&text))))
            .map_err(|error| CheckError::Unwritten(path, error))?;
    }
    Ok(())
}
