//! Finds the students in what `--each` names: their own folders, zips and source files, or a whole
//! export from Canvas or Moodle.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use super::{
    CheckError,
    program::{entry_names, is_submission, is_zip},
};
use crate::{terminal, text::printable_path};

#[derive(Debug)]
pub(super) struct Student {
    pub(super) name: String,
    pub(super) parts: Vec<Part>,
    /// Canvas renames a file that is handed in again.
    pub(super) is_from_canvas: bool,
}

impl Student {
    pub(super) fn at(path: &Path) -> Self {
        let part = match path.file_name() {
            Some(name) if !path.is_dir() => Part::File { path: path.into(), name: name.into() },
            _ => Part::Folder(path.into()),
        };
        Self { name: path.to_string_lossy().into(), parts: vec![part], is_from_canvas: false }
    }
}

/// Something that was handed in, with its name in the student's folder.
#[derive(Debug)]
pub(super) enum Part {
    Folder(PathBuf),
    File {
        path: PathBuf,
        name: PathBuf,
    },
    /// By their numbers in the export. Each student's are unpacked apart, so that none can harm another.
    Entries {
        zip: PathBuf,
        entries: Vec<(usize, PathBuf)>,
    },
}

/// A student, as an export names them.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    name: String,
    id: String,
    is_from_canvas: bool,
}

/// Splits the name of an export's file into its owner and its own name. A folder has none.
fn split_name(name: &str) -> Option<(Owner, &str)> {
    split_moodle_name(name).or_else(|| split_canvas_name(name))
}

/// `Full Name_ID_assignsubmission_file`, perhaps with `_File` after it.
fn split_moodle_name(name: &str) -> Option<(Owner, &str)> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = owner.rsplit_once('_')?;
    let file = rest.split_once('_').map_or("", |(_, file)| file);
    Some((Owner { name: name.into(), id: id.into(), is_from_canvas: false }, file))
}

/// `name_USERID_FILEID_File`, perhaps with `_LATE` after the name. Typed text has no FILEID.
fn split_canvas_name(name: &str) -> Option<(Owner, &str)> {
    // The student's name may have underscores too, so it ends at the first number.
    let mut gaps = name.match_indices('_').map(|(at, _)| (&name[..at], &name[at + 1..]));
    let (name, rest) = gaps.find(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()))?;
    let name = name.strip_suffix("_LATE").unwrap_or(name);
    let (id, rest) = rest.split_once('_')?;
    let file = match rest.split_once('_') {
        Some((file_id, file)) if is_number(file_id) => file,
        None if ["text.html", "link.html"].contains(&rest) => rest,
        _ => return None,
    };
    is_number(id).then(|| (Owner { name: name.into(), id: id.into(), is_from_canvas: true }, file))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The owner of an entry of a zipped export, and its path in their folder. The export may have been
/// unpacked into a folder, and zipped again.
fn split_entry_name(name: &str) -> Option<(Owner, PathBuf)> {
    let mut parts = name.split('/');
    let (owner, file) = parts.by_ref().take(2).find_map(split_name)?;
    Some((owner, [file].into_iter().chain(parts).filter(|part| !part.is_empty()).collect()))
}

#[derive(Default)]
struct Class {
    /// Those who are named by a path.
    students: Vec<Student>,
    exported: BTreeMap<Owner, Vec<Part>>,
}

pub(super) fn students(paths: &[PathBuf]) -> Result<Vec<Student>, CheckError> {
    // A zip that stands alone may be the whole export, and then its damage is no student's.
    if let [only] = paths
        && is_zip(only)
        && only.is_file()
    {
        entry_names(only).map_err(|error| CheckError::Unopened(only.clone(), error))?;
    }
    let (mut class, mut others) = (Class::default(), Vec::new());
    for path in paths {
        if !path.exists() {
            return Err(CheckError::NoFolder(path.clone()));
        } else if !class.add_exported(path) && !class.add_export(path) && !class.add_own(path) {
            others.push(CheckError::NoFolder(path.clone()));
        }
    }
    if class.students.is_empty() && class.exported.is_empty() {
        return Err(others.pop().unwrap_or(CheckError::NothingToCheck));
    }
    others.iter().for_each(terminal::warning);
    class.name_those_left_out(paths);
    Ok(class.into_students())
}

impl Class {
    /// Two who share a name are told apart by their IDs.
    fn into_students(mut self) -> Vec<Student> {
        let names: Vec<String> = self.exported.keys().map(|owner| owner.name.clone()).collect();
        for (Owner { mut name, id, is_from_canvas }, parts) in self.exported {
            if names.iter().filter(|&other| *other == name).count() > 1 {
                name = format!("{name} {id}");
            }
            self.students.push(Student { name, parts, is_from_canvas });
        }
        self.students
    }

    /// Adds `path` if it is a folder, a zip or a source file.
    fn add_own(&mut self, path: &Path) -> bool {
        if !is_submission(path) {
            return false;
        }
        self.students.push(Student::at(path));
        true
    }

    /// Adds `path` if it is named as a file or folder of an export.
    fn add_exported(&mut self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let Some((owner, file)) = split_name(&name) else { return false };
        let part = if path.is_dir() {
            Part::Folder(path.into())
        } else {
            Part::File { path: path.into(), name: file.into() }
        };
        self.exported.entry(owner).or_default().push(part);
        true
    }

    /// Adds everyone in `path` if it is a whole export.
    fn add_export(&mut self, path: &Path) -> bool {
        if is_zip(path) && path.is_file() {
            return self.add_zipped_export(path);
        }
        let entries = entries_of(path);
        if !entries.iter().any(|entry| owner_of(entry).is_some()) {
            return false;
        }
        for entry in entries {
            if !self.add_exported(&entry) && !self.add_own(&entry) {
                warn_of_stray(&entry);
            }
        }
        true
    }

    fn add_zipped_export(&mut self, path: &Path) -> bool {
        let mut found: BTreeMap<Owner, Vec<(usize, PathBuf)>> = BTreeMap::new();
        let mut strays: Vec<PathBuf> = Vec::new();
        for (index, name) in entry_names(path).unwrap_or_default().iter().enumerate() {
            if name.split('/').any(|part| part == "__MACOSX" || part == ".DS_Store") {
                continue;
            }
            match split_entry_name(name) {
                Some((owner, inside)) => found.entry(owner).or_default().push((index, inside)),
                None if name.ends_with('/') => {}
                None => strays.push(name.into()),
            }
        }
        // One student's zip may hold a file with such a name by chance.
        let fewest_students = if strays.is_empty() { 1 } else { 2 };
        if found.len() < fewest_students {
            return false;
        }
        for stray in strays {
            warn_of_stray(&stray);
        }
        for (owner, entries) in found {
            let part = Part::Entries { zip: path.into(), entries };
            self.exported.entry(owner).or_default().push(part);
        }
        true
    }

    /// A pattern such as `*.zip` misses what was handed in loose. Those students are named.
    fn name_those_left_out(&self, paths: &[PathBuf]) {
        let first = paths.iter().find(|path| owner_of(path).is_some());
        let Some(first) = first.filter(|_| paths.len() > 1) else { return };
        let folder = Path::new(".").join(first.parent().unwrap_or(first));
        let owners = entries_of(&folder).into_iter().filter_map(|entry| owner_of(&entry));
        let left_out = owners.filter(|owner| !self.exported.contains_key(owner));
        let mut names: Vec<String> = left_out.map(|owner| owner.name).collect();
        names.dedup();
        if !names.is_empty() {
            let names = names.join(", ");
            terminal::warning(format_args!(
                "this leaves out {names}. For everyone, give --each the whole folder"
            ));
        }
    }
}

fn warn_of_stray(path: &Path) {
    terminal::warning(format_args!("{} is no student's", printable_path(path)));
}

fn owner_of(path: &Path) -> Option<Owner> {
    split_name(&path.file_name()?.to_string_lossy()).map(|(owner, _)| owner)
}

/// In order, and without the hidden ones. A file has none.
fn entries_of(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown =
        entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '_']));
    let mut paths: Vec<PathBuf> = shown.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}
